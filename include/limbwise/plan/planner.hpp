// Steps on single limbs, in the instructions of one format's multiplier.
#pragma once

#include <bit>

#include "limbwise/plan/program.hpp"

namespace limbwise::detail {

// What a carry chain must reach. The slack lets a chain stop before every last carry has died out.
constexpr Bounds settled_bounds(const Format& format) {
  const bool folds_onto_itself = format.limbs == 1 && !format.montgomery();
  const double last_carry =
      (format.floating() ? 4 : 1) * (folds_onto_itself ? static_cast<double>(format.prime.c) : 1);
  Bounds bounds;
  for (int i = 0; i < format.limbs; ++i) {
    const double full = pow2(format.width(i));
    const double slack = full / 128 > last_carry ? full / 128 : last_carry;
    const bool fills_factor = format.multiplier == Multiplier::ifma && full == 0x1p52;
    bounds.push((format.floating() ? full / 2 : full - 1) + (fills_factor ? 0 : slack));
  }
  return bounds;
}

struct Halves {
  Reg low;
  Reg high;
};

class Planner {
 public:
  constexpr Planner(Program& target, const Format& chosen) : program(target), format(chosen) {}

  // The largest magnitude of a register that stands at bit position `weight`.
  [[nodiscard]] constexpr double size(Reg reg, int weight) const {
    return magnitude(format.floating() ? rescaled(program.range(reg), weight) : program.range(reg));
  }

  // Limbs kept between programs leave room for a carry chain to add to them. A parallel one cuts them first.
  [[nodiscard]] constexpr double storage_limit() const {
    if (!format.floating()) return 0x1.8p63;
    return format.toeplitz() && format.carry_chains == format.limbs ? kExactLimit : 0x1p52;
  }

  [[nodiscard]] constexpr double factor_limit() const {
    if (format.multiplier == Multiplier::int32) return 0x1p32;
    return format.multiplier == Multiplier::int64 ? 0x1p64 : 0x1p52;
  }

  // An integer multiply-add that keeps the whole product, or on IFMA its low half.
  [[nodiscard]] constexpr Op multiply_op() const {
    if (format.multiplier == Multiplier::int32) return Op::mul32_add;
    return format.multiplier == Multiplier::int64 ? Op::mul64_add : Op::mul52_low_add;
  }

  // Whether multiply_op() gives all of x * y.
  [[nodiscard]] constexpr bool one_multiply(const Range& x, const Range& y) const {
    return x.high < factor_limit() && y.high < factor_limit() &&
           (format.multiplier != Multiplier::ifma || (x * y).high < 0x1p52);
  }

  [[nodiscard]] constexpr Reg add(Reg x, Reg y) const {
    return program.add(x, y, format.floating() ? Op::float_add : Op::add);
  }

  // FMA products load the adders more than the multipliers, so where latency is hidden, carries take those.
  [[nodiscard]] constexpr Reg add_carry(Reg sum, Reg carry) const {
    const bool balance = format.floating() && format.goal != Goal::latency && sum != kZero;
    return balance ? add_multiple(sum, carry, 1, 0) : add(sum, carry);
  }

  // Integer limbs leave their weight implicit, so only FMA uses `scale`.
  [[nodiscard]] constexpr Reg constant(Word value, int scale = 0) const {
    return format.floating() ? program.float_constant(value, scale) : program.constant(value);
  }

  // sum + x * factor * 2^scale.
  [[nodiscard]] constexpr Reg add_multiple(Reg sum, Reg x, Word factor, int scale) const {
    if (x == kZero) return sum;
    if (format.floating())
      return program.emit_op(sum == kZero ? Op::float_mul : Op::float_mul_add, x, constant(factor, scale),
                             sum);
    if (!std::has_single_bit(factor) && one_multiply(program.range(x), exactly(factor)))
      return program.emit_op(multiply_op(), x, constant(factor), sum);
    Reg shifted = kZero;
    for (Word rest = factor & ~Word{1}; rest != 0; rest &= rest - 1)
      shifted = program.add(shifted, program.shift_left(x, std::countr_zero(rest)));
    return program.add(factor % 2 == 1 ? program.add(sum, x) : sum, shifted);
  }

  // Whether add_multiple would stay within what may be stored. x stands at `weight`.
  [[nodiscard]] constexpr bool has_room(Reg x, int weight, double factor) const {
    return size(x, weight) * factor <= storage_limit() / 2;
  }

  // Adding this to a double rounds away everything below bit position `end`.
  [[nodiscard]] constexpr Reg rounder(int end, bool negated = false) const {
    return program.float_constant(Word{3} << 51, end, negated);
  }

  // Cuts a register that stands at `weight` after `width` bits.
  [[nodiscard]] constexpr Halves split(Reg x, int weight, int width) const {
    if (!format.floating()) {
      const Reg high = program.shift_right(x, width);
      return {.low = program.low_bits(x, width), .high = high};
    }
    const Reg before = rounder(weight + width);
    const Reg after = program.emit_op(Op::float_round_add, x, kZero, before);
    const Reg high = program.emit_op(Op::float_sub, after, before);
    return {.low = program.emit_op(Op::float_rest, x, kZero, high), .high = high};
  }

  // The limbs of an integer that is not negative.
  [[nodiscard]] constexpr Regs constants(const Integer& value, int scale = 0) const {
    Regs limbs;
    for (int i = 0; i < format.limbs; ++i) {
      const Word digit = digit_of(format, value, i);
      limbs.push(digit == 0 ? kZero : constant(digit, format.weight(i) + scale));
    }
    return limbs;
  }

  Program& program;
  Format format;
};

}  // namespace limbwise::detail
