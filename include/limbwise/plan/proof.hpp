// Proves one instruction at a time: from its operands' ranges follow its own range, and whether the hardware
// computes it exactly. Nothing here trusts the code that generated the instruction.
#pragma once

#include "limbwise/core/list.hpp"
#include "limbwise/plan/format.hpp"
#include "limbwise/plan/range.hpp"

namespace limbwise::detail {

struct Verdict {
  Range range;
  bool exact;
};

// Intervals cannot see that Karatsuba's subtractions cancel. So the difference is expanded into products of
// limbs, and bounded from the coefficients that remain.
class ProductExpansion {
 public:
  constexpr explicit ProductExpansion(const Instruction* code) : code_(code) {}

  constexpr Verdict difference(Reg whole, Reg part) {
    expand(whole, kOne, 1);
    expand(part, kOne, -1);
    Verdict verdict{.range = {}, .exact = true};
    for (const Monomial& term : terms_) {
      verdict.exact = verdict.exact && term.coefficient >= 0;
      const Range coefficient{.low = term.coefficient, .high = term.coefficient, .scale = 0};
      verdict.range = verdict.range + coefficient * range_of(term.x) * range_of(term.y);
    }
    return verdict;
  }

 private:
  static constexpr Reg kOne = -1;

  struct Monomial {
    Reg x;
    Reg y;
    double coefficient;
  };

  [[nodiscard]] constexpr Range range_of(Reg reg) const {
    return reg == kOne ? exactly(1) : code_[reg].range;
  }

  // Adds coefficient * x * y. A factor that is no sum is a leaf; once x is one, y is expanded in its place.
  constexpr void expand(Reg x, Reg y, double coefficient, bool y_is_leaf = false) {
    if (x == kZero) return;
    const Instruction& made = code_[x];
    if (made.op == Op::add || made.op == Op::sub_products) {
      expand(made.a, y, coefficient, y_is_leaf);
      expand(made.b, y, made.op == Op::add ? coefficient : -coefficient, y_is_leaf);
    } else if (made.op == Op::shift_left) {
      expand(made.a, y, coefficient * pow2(made.shift), y_is_leaf);
    } else if ((made.op == Op::mul32_add || made.op == Op::mul64_add) && y == kOne) {
      expand(made.a, made.b, coefficient);
      expand(made.c, kOne, coefficient);
    } else if (y != kOne && !y_is_leaf) {
      expand(y, x, coefficient, true);
    } else {
      record(x < y ? x : y, x < y ? y : x, coefficient);
    }
  }

  constexpr void record(Reg x, Reg y, double coefficient) {
    int i = 0;
    while (i < terms_.size && (terms_.item[i].x != x || terms_.item[i].y != y)) ++i;
    if (i == terms_.size) terms_.push({.x = x, .y = y, .coefficient = 0});
    terms_.item[i].coefficient += coefficient;
  }

  const Instruction* code_;
  List<Monomial, 8 * kMaxLimbs> terms_;
};

// An integer must stay within its register, and may never be negative.
constexpr Verdict integer_verdict(const Range& range, double limit, bool operands_fit = true) {
  return {.range = range, .exact = operands_fit && range.low >= 0 && range.high < limit};
}

// A double must need no rounding, and be neither subnormal nor infinite.
constexpr Verdict float_verdict(const Range& range, bool operands_fit = true) {
  return {
      .range = range,
      .exact = operands_fit && magnitude(range) <= kExactLimit && range.scale >= -1022 && range.scale < 970};
}

// The sum must stay in the accumulator's binade, so that the place of the rounding is known.
constexpr Verdict rounding_verdict(const Range& addend, const Range& accumulator) {
  const Range units = rescaled(addend, accumulator.scale);
  const Range sum{.low = accumulator.low + units.low - 2,
                  .high = accumulator.high + units.high + 2,
                  .scale = accumulator.scale};
  return float_verdict(sum, sum.low >= 0x1p52 && sum.high < 0x1p53);
}

// With after = round(value + before), the difference value - (after - before) is the rounding error: half a
// last place at most, since kernels run with rounding to nearest.
constexpr Verdict rest_verdict(const Instruction* code, const Instruction& rest, Op rounding, int scale) {
  const Instruction& kept = code[rest.c];
  const bool negated = rest.op == Op::float_mul_rest;  // NEON has no fused a * b - c
  const Instruction& after = code[negated ? kept.b : kept.a];
  const bool is_rest = kept.op == Op::float_sub && after.op == rounding && after.a == rest.a &&
                       after.b == rest.b && after.c == (negated ? kept.a : kept.b);
  if (!is_rest) return {.range = {}, .exact = false};
  const Range error{.low = -0.5, .high = 0.5, .scale = after.range.scale};
  return float_verdict(rescaled(error, scale < error.scale ? scale : error.scale));
}

// With q = floor(a m / 2^s) and m d <= 2^s, the remainder a - q d is from 0 to d + a (1 - m d / 2^s).
constexpr Verdict remainder_verdict(const Instruction* code, const Instruction& step) {
  const Instruction& multiple = code[step.b];
  const Instruction& quotient = code[multiple.a];
  const Instruction& estimate = code[quotient.a];
  const auto by_constant = [&](const Instruction& product) {
    return product.op == Op::mul32_add && product.c == kZero && code[product.b].op == Op::constant;
  };
  if (!by_constant(multiple) || quotient.op != Op::shift_right || !by_constant(estimate) ||
      estimate.a != step.a)
    return {.range = {}, .exact = false};
  const Word divisor = code[multiple.b].immediate;
  const Word unit = Word{1} << quotient.shift;
  const Word reached = divisor * code[estimate.b].immediate;
  const double error = code[step.a].range.high * static_cast<double>(unit - reached) * pow2(-quotient.shift);
  return {.range = {.low = 0, .high = static_cast<double>(divisor) + whole_part(error * 1.001), .scale = 0},
          .exact = reached <= unit};
}

// With q = a m rounded to a whole number, |a - q d| is at most d / 2 + |a| |1 - m d|.
constexpr Verdict float_remainder_verdict(const Instruction* code, const Instruction& step) {
  const Instruction& multiple = code[step.b];
  const Instruction& quotient = code[multiple.a];
  const Instruction& estimate = code[quotient.a];
  const Instruction& divisor = code[multiple.b];
  const Instruction& reciprocal = code[estimate.b];
  if (multiple.op != Op::float_mul || quotient.op != Op::float_sub ||
      estimate.op != Op::float_round_mul_add || estimate.a != step.a || estimate.c != quotient.b ||
      divisor.op != Op::float_constant || reciprocal.op != Op::float_constant ||
      code[estimate.c].op != Op::float_constant || divisor.range.low < 0)
    return {.range = {}, .exact = false};
  const Range& a = code[step.a].range;
  const double miss =
      1 - (divisor.range.high * reciprocal.range.high * pow2(divisor.shift + reciprocal.shift));
  const int scale = a.scale < multiple.range.scale ? a.scale : multiple.range.scale;
  const double bound = (divisor.range.high * pow2(multiple.range.scale - scale) / 2) +
                       (magnitude(rescaled(a, scale)) * ((miss < 0 ? -miss : miss) + 0x1p-50));
  return float_verdict({.low = -whole_part(bound), .high = whole_part(bound), .scale = scale});
}

constexpr Range lane_factors(Word digits) {
  Range factors{};
  for (int lane = 0; lane < 4; ++lane) {
    const double digit = lane_digit(digits, lane);
    factors = either(factors, {.low = digit, .high = digit, .scale = 0});
  }
  return factors;
}

// `code` holds the instructions before this one. Integer registers hold values below `limit`.
constexpr Verdict prove(const Instruction* code, const Instruction& step, double limit) {
  const Range& a = code[step.a].range;
  const Range& b = code[step.b].range;
  const Range& c = code[step.c].range;
  switch (step.op) {
    case Op::input:
    case Op::shared:
      return {.range = step.range, .exact = true};
    case Op::constant:
      return {.range = exactly(step.immediate), .exact = true};
    case Op::add:
      return integer_verdict(a + b, limit);
    case Op::sub:
      return integer_verdict(a + -b, limit);
    case Op::sub_products:
      return ProductExpansion(code).difference(step.a, step.b);
    case Op::sub_multiple:
      return remainder_verdict(code, step);
    case Op::spread:
      return {.range = kAnyWord, .exact = a.high <= 1};
    case Op::shuffle_choice:
      return {.range = kAnyWord, .exact = true};
    case Op::low_product:  // a multiplier may drop the high bits of its factors
      return {.range = truncated(a * b, step.shift), .exact = step.shift <= (limit > 0x1p64 ? 63 : 52)};
    case Op::shift_left:
      return integer_verdict(a * exactly(Word{1} << step.shift), limit);
    case Op::shift_right:
      return {.range = shifted_right(a, step.shift), .exact = step.shift < kWordBits};
    case Op::low_bits:
      return {.range = truncated(a, step.shift), .exact = step.shift < kWordBits};
    case Op::insert:  // both sides are bit fields, so the word's bound is all that matters
      return {.range = kAnyWord, .exact = step.shift < kWordBits};
    case Op::wrapping_add:
    case Op::bit_and:
    case Op::bit_xor:
    case Op::rotate_right:
      return {.range = kAnyWord, .exact = limit == 0x1p64};
    case Op::mul32_add:
      return integer_verdict(a * b + c, limit, a.high < 0x1p32 && b.high < 0x1p32);
    case Op::mul64_add:
      return integer_verdict(a * b + c, limit, a.high < 0x1p64 && b.high < 0x1p64);
    case Op::mul52_low_add:
      return integer_verdict(truncated(a * b, 52) + c, limit, a.high < 0x1p52 && b.high < 0x1p52);
    case Op::mul52_high_add:
      return integer_verdict(shifted_right(a * b, 52) + c, limit, a.high < 0x1p52 && b.high < 0x1p52);
    case Op::float_constant: {
      const Range size = exactly(step.immediate & ~kSignBit, step.shift);
      return float_verdict(step.immediate >= kSignBit ? -size : size);
    }
    case Op::float_add:
      return float_verdict(a + b);
    case Op::float_sub:
      return float_verdict(a + -b);
    case Op::float_sub_multiple:
      return float_remainder_verdict(code, step);
    case Op::float_mul:
      return float_verdict(a * b);
    case Op::float_mul_add:
      return float_verdict(a * b + c);
    case Op::float_round_add:
      return rounding_verdict(a, c);
    case Op::float_round_mul_add:
      return rounding_verdict(a * b, c);
    case Op::float_rest:
      return rest_verdict(code, step, Op::float_round_add, a.scale);
    case Op::float_mul_rest:
      return rest_verdict(code, step, Op::float_round_mul_add, a.scale + b.scale);
    case Op::to_float:
      return float_verdict({.low = a.low, .high = a.high, .scale = step.shift}, a.high < 0x1p52);
    case Op::to_integer: {
      const Range units = rescaled(a, step.shift);
      return integer_verdict({.low = units.low, .high = units.high, .scale = 0}, 0x1p52,
                             a.scale >= step.shift);
    }
    case Op::select:
    case Op::blend:
    case Op::join:
      return {.range = either(a, b), .exact = true};
    case Op::output:
    case Op::shuffle:
    case Op::shuffle_either:
      return {.range = a, .exact = true};
    case Op::negate_lanes:
      return integer_verdict(either(a, b + -a), limit);
    case Op::scale_lanes:
      return integer_verdict(a * lane_factors(step.immediate), limit);
    case Op::float_scale_lanes:
      return float_verdict(a * lane_factors(step.immediate) + c);
  }
  return {.range = {}, .exact = false};
}

}  // namespace limbwise::detail
