// Limb-wise sums and differences, which never carry.
#pragma once

#include "limbwise/plan/carry.hpp"

namespace limbwise::detail {

// Constants that add up to a multiple of p, each no smaller than that limb of `limbs` can be, and less than
// one digit larger.
constexpr Regs bias_above(const Planner& planner, const Regs& limbs) {
  const Format& format = planner.format;
  if (format.halved()) {
    Regs both = limbs;
    for (const Reg limb : limbs) both.push(rescale(planner, limb, half_bits(format)));
    return to_halves(planner, bias_above(whole_planner(planner), both));
  }
  List<Word, kMaxLimbs> least;
  Integer total;
  for (const double bound : bounds_of(planner, limbs)) {
    if (bound > 0x1.cp63) planner.program.refuse();
    if (!planner.program.proved) return limbs;
    least.push(static_cast<Word>(bound * (1 + 0x1p-40)));
    total = total - (Integer(least[least.size - 1]) << format.weight(least.size - 1));
  }
  const Integer rest = total % format.prime.value();
  Regs constants;
  for (int i = 0; i < format.limbs; ++i)
    constants.push(planner.constant(least[i] + digit_of(format, rest, i), format.weight(i)));
  return constants;
}

constexpr Regs add(const Planner& planner, Regs a, const Regs& b) {
  for (int i = 0; i < a.size; ++i) a[i] = planner.add(a[i], b[i]);
  return a;
}

constexpr Regs subtract(const Planner& planner, Regs a, const Regs& b) {
  const bool floating = planner.format.floating();
  if (!floating) a = add(planner, a, bias_above(planner, b));
  for (int i = 0; i < a.size; ++i)
    a[i] = planner.program.emit_op(floating ? Op::float_sub : Op::sub, a[i], b[i]);
  return a;
}

// One instruction on every limb.
constexpr Regs each_limb(const Planner& planner, Op op, Regs a, const Regs& b, Reg mask, Word digits) {
  for (int i = 0; i < a.size; ++i) a[i] = planner.program.emit_op(op, a[i], b[i], mask, 0, digits);
  return a;
}

// sum + a * factor in each of four lanes, for factors from -1 to 2. `sum` may be empty.
constexpr Regs add_lane_multiples(const Planner& planner, const Regs& sum, Regs a, Word factors) {
  if (planner.format.floating()) {
    for (int i = 0; i < a.size; ++i)
      a[i] = planner.program.emit_op(Op::float_scale_lanes, a[i], kZero, sum[i], 0, factors);
    return a;
  }
  Word negated = 0;
  Word magnitudes = 0;
  for (int lane = 0; lane < 4; ++lane) {
    const int factor = lane_digit(factors, lane);
    negated |= static_cast<Word>(factor < 0) << (4 * lane);
    magnitudes |= static_cast<Word>(factor < 0 ? -factor : factor) << (4 * lane);
  }
  if (magnitudes != lane_digits(1, 1, 1, 1))
    a = each_limb(planner, Op::scale_lanes, a, {}, kZero, magnitudes);
  if (negated != 0) a = each_limb(planner, Op::negate_lanes, a, bias_above(planner, a), kZero, negated);
  return add(planner, a, sum);
}

}  // namespace limbwise::detail
