// Products and squares, reduced to one column for each limb.
#pragma once

#include "limbwise/plan/carry.hpp"
#include "limbwise/plan/karatsuba.hpp"
#include "limbwise/plan/montgomery.hpp"

namespace limbwise::detail {

// a * b / 2^weight(b.size), for a format that does not fold.
constexpr Regs montgomery_product(const Planner& planner, const Regs& a, const Regs& b) {
  const Format& format = planner.format;
  if (format.karatsuba > 1 && b.size == a.size)
    return montgomery_reduce(planner, karatsuba(planner, a, b), b.size,
                             [](Columns& /*columns*/, int, int) {});
  Regs lowered = b;
  for (int j = 0; j < b.size && format.floating(); ++j)
    lowered[j] = planner.add_multiple(kZero, b[j], 1, -format.weight(b.size));
  return montgomery_reduce(planner, {}, b.size, Schoolbook(planner, a, lowered, a[0] == b[0]));
}

constexpr Regs multiply(const Planner& planner, const Regs& a, const Regs& b) {
  if (planner.format.montgomery()) return carry_unless_roomy(planner, montgomery_product(planner, a, b));
  if (planner.format.halved())
    return carry_unless_roomy(planner, fold(planner, schoolbook_on_halves(planner, a, b)));
  const Regs columns = planner.format.karatsuba > 1 ? karatsuba(planner, a, b) : schoolbook(planner, a, b);
  return carry_unless_roomy(planner, fold(planner, columns));
}

// A full product, for a format that does not fold.
constexpr Regs multiply_constant(const Planner& planner, const Regs& a, const Integer& value) {
  Planner plain = planner;
  plain.format.karatsuba = 1;
  const Integer prime = plain.format.prime.value();
  return multiply(plain, a,
                  plain.constants(value * power_of_two_modulo(plain.format.scale(), prime) % prime));
}

constexpr bool all_have_room(const Planner& planner, const Regs& a, double factor) {
  for (int i = 0; i < a.size; ++i) {
    if (!planner.has_room(a[i], planner.format.weight(i), factor)) return false;
  }
  return true;
}

// For a format that folds, and a factor of one limb.
constexpr Regs multiply_by_limb(const Planner& planner, const Regs& a, Reg factor) {
  Columns columns(planner);
  for (int i = 0; i < a.size; ++i) columns.add_product(i, a[i], factor);
  return carry_unless_roomy(planner, fold(planner, columns.sum()));
}

// A register with one constant in each of four lanes.
constexpr Reg lane_constants(const Planner& planner, const Word (&values)[4]) {
  Reg all = planner.constant(values[0]);
  for (int lane = 1; lane < 4; ++lane) {
    int first = 0;
    while (values[first] != values[lane]) ++first;
    if (first < lane) continue;
    const auto same = [&](int other) { return values[other] == values[lane] ? 1 : 0; };
    all = planner.program.emit_op(Op::blend, all, planner.constant(values[lane]), kZero, 0,
                                  lane_digits(0, same(1), same(2), same(3)));
  }
  return all;
}

constexpr Regs multiply_small(const Planner& planner, Regs a, Word factor) {
  if (planner.format.montgomery()) {
    // Without a fold, no limb may pass on a high half. 128-bit registers hold it, up to what reduce_top can
    // cut.
    const int top = a.size - 1;
    if (planner.format.multiplier == Multiplier::int64
            ? planner.size(a[top], 0) * static_cast<double>(factor) >= 0x1p93
            : !all_have_room(planner, a, static_cast<double>(factor)))
      return multiply_constant(planner, a, Integer(factor));
    for (int i = 0; i < a.size; ++i) a[i] = planner.add_multiple(kZero, a[i], factor, 0);
    return carry_unless_roomy(planner, a);
  }
  return multiply_by_limb(planner, a, planner.constant(factor));
}

// From settled limbs to settled limbs. The exponent is 0 unless the format takes Montgomery's reduction.
constexpr Regs times_power_of_two(const Planner& planner, Regs a, int exponent) {
  if (exponent == 0) return a;
  const Format& format = planner.format;
  int room = 0;
  while (room < kWordBits - 1 && all_have_room(planner, a, pow2(room + 1))) ++room;
  if (exponent > 0 && exponent <= 3 * room) {
    const int step = exponent < room ? exponent : room;
    return times_power_of_two(planner, carry(planner, multiply_small(planner, a, Word{1} << step)),
                              exponent - step);
  }
  int rows = 1;
  while (format.weight(rows) + exponent < 0) ++rows;
  // Fewer rows move the columns down onto the limbs only if all are equally wide.
  if (exponent > 0 || rows >= format.limbs || format.radix_numerator % format.radix_denominator != 0)
    return carry(planner, multiply_constant(planner, a, power_of_two_modulo(exponent, format.prime.value())));
  Regs factor = planner.constants(Integer::power_of_two(format.weight(rows) + exponent));
  factor.size = rows;
  return carry(planner, montgomery_product(planner, a, factor));
}

}  // namespace limbwise::detail
