// Shrinks the top limb of a prime that does not fold, by a multiple of p that is estimated from that limb.
#pragma once

#include "limbwise/plan/columns.hpp"

namespace limbwise::detail {

struct Division {
  Reg quotient;
  Reg remainder;
};

// Divides x, in units of 2^weight, by a divisor of at most 18 bits. The remainder may be a little too large.
constexpr Division divide_roughly(const Planner& planner, Reg x, int weight, Word divisor) {
  Program& program = planner.program;
  const int precision = 30 + bit_length(divisor);
  const Reg reciprocal = planner.constant((Word{1} << precision) / divisor, -precision - weight);
  if (planner.format.floating()) {
    const Reg rounder = planner.rounder(0);
    const Reg quotient = program.emit_op(
        Op::float_sub, program.emit_op(Op::float_round_mul_add, x, reciprocal, rounder), rounder);
    const Reg multiple = program.emit_op(Op::float_mul, quotient, planner.constant(divisor, weight));
    return {.quotient = quotient, .remainder = program.emit_op(Op::float_sub_multiple, x, multiple)};
  }
  const Reg quotient = program.emit_op(Op::shift_right, program.emit_op(Op::mul32_add, x, reciprocal), kZero,
                                       kZero, precision);
  const Reg multiple = program.emit_op(Op::mul32_add, quotient, planner.constant(divisor));
  return {.quotient = quotient, .remainder = program.emit_op(Op::sub_multiple, x, multiple)};
}

// Takes up to 14 bits off. A multiple of p is written as d 2^cut - rest, with a short d. So whatever holds d
// q times at that position gives way to q times the rest, and nothing is subtracted from the lower limbs.
constexpr Regs reduce_top(const Planner& planner, Regs limbs) {
  constexpr int kQuotientBits = 14;
  constexpr int kDivisorBits = 17;
  Program& program = planner.program;
  const Format& format = planner.format;
  const int top = format.limbs - 1;
  const int weight = format.weight(top);
  int length = format.prime.bits - weight;
  while (planner.size(limbs[top], weight) >= pow2(length + kQuotientBits)) ++length;
  const Integer multiple = format.prime.value() << (weight + length - format.prime.bits);
  const int cut = length > kDivisorBits ? length - kDivisorBits : 0;
  const Word divisor = (multiple - Integer(1)).slice(weight + cut, kWordBits) + 1;
  const Integer rest = (Integer(divisor) << (weight + cut)) - multiple;

  // A double's remainder keeps its low bits by itself.
  const Halves parts = format.floating() || cut == 0 ? Halves{.low = kZero, .high = limbs[top]}
                                                     : planner.split(limbs[top], weight, cut);
  const Division division = divide_roughly(planner, parts.high, weight + cut, divisor);
  limbs[top] = format.floating() ? division.remainder
                                 : program.add(parts.low, program.shift_left(division.remainder, cut));

  Columns columns(planner, limbs);
  const Regs digits = planner.constants(rest);
  for (int i = 0; i < top; ++i)
    columns.add_multiple(i, division.quotient, digits[i], digit_of(format, rest, i), format.weight(i));
  limbs = columns.sum();
  if (digits[top] != kZero)
    limbs[top] = planner.add_multiple(limbs[top], division.quotient, digit_of(format, rest, top), weight);
  return limbs;
}

}  // namespace limbwise::detail
