// An element as lower + upper * h, with the two in the halves of one vector: the 4x2 layout of Hisil, Egrice
// and Yassi. Since h^2 is c, 2c or h + 1, the usual programs run on half as many limbs, with another fold.
#pragma once

#include "limbwise/plan/planner.hpp"

namespace limbwise::detail {

// Short primes leave a half no room for its carries.
constexpr bool has_halves(const Shape& prime) {
  return prime.bits > kWordBits && (prime.c != 0 || 2 * prime.middle == prime.bits);
}

// h is 2 to this power.
constexpr int half_bits(const Format& format) { return format.weight(format.limbs); }

// For the same limbs, each in a register of its own.
constexpr Planner whole_planner(Planner planner) {
  planner.format.limbs *= 2;
  planner.format.layout = Layout::plain;
  return planner;
}

enum class Half : std::uint8_t { lower, upper };

constexpr Reg join(const Planner& planner, Reg a, Half of_a, Reg b, Half of_b) {
  return planner.program.emit_op(Op::join, a, b, kZero, 0,
                                 static_cast<Word>(of_a) + (2 * static_cast<Word>(of_b)));
}

// Moves a limb to a weight that is higher by `scale`, which only an FMA limb includes.
constexpr Reg rescale(const Planner& planner, Reg x, int scale) {
  return planner.format.floating() && scale != 0 ? planner.add_multiple(kZero, x, 1, scale) : x;
}

// For a prime 2^k - c.
constexpr Word half_squared(const Format& format) {
  return format.prime.c << ((2 * half_bits(format)) - format.prime.bits);
}

// x * h, rescaled.
constexpr Reg times_half(const Planner& planner, Reg x, int scale) {
  const Reg same = rescale(planner, x, scale);
  if (planner.format.prime.c == 0)
    return planner.add(join(planner, same, Half::upper, same, Half::lower),
                       join(planner, kZero, Half::lower, same, Half::upper));
  return join(planner, planner.add_multiple(kZero, x, half_squared(planner.format), scale), Half::upper, same,
              Half::lower);
}

// x * h^2, rescaled. Taking times_half twice would loosen the bounds, which do not tell the halves apart.
constexpr Reg times_half_squared(const Planner& planner, Reg x, Reg x_times_half, int scale) {
  if (planner.format.prime.c == 0) return rescale(planner, planner.add(x_times_half, x), scale);
  return planner.add_multiple(kZero, x, half_squared(planner.format), scale);
}

// From limbs whose halves are equal.
constexpr Regs to_halves(const Planner& planner, const Regs& whole) {
  const int count = planner.format.limbs;
  Regs limbs;
  for (int i = 0; i < count; ++i) {
    const Reg upper = rescale(planner, whole[count + i], -half_bits(planner.format));
    limbs.push(join(planner, whole[i], Half::lower, upper, Half::upper));
  }
  return limbs;
}

// The lower half of each register then holds a whole element's limb.
constexpr Regs from_halves(const Planner& planner, const Regs& limbs) {
  Regs whole = limbs;
  for (const Reg limb : limbs)
    whole.push(
        rescale(planner, join(planner, limb, Half::upper, limb, Half::upper), half_bits(planner.format)));
  return whole;
}

}  // namespace limbwise::detail
