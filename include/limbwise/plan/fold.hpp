// Reduction by folding: what stands above the prime's length comes back multiplied by c, or by 2^middle + 1.
#pragma once

#include <utility>

#include "limbwise/plan/columns.hpp"
#include "limbwise/plan/halves.hpp"

namespace limbwise::detail {

// sum + x * c * 2^offset, for an x that stands `offset` bits above the prime's length.
constexpr Reg add_folded(const Planner& planner, Reg sum, Reg x, int offset) {
  const Shape& prime = planner.format.prime;
  if (planner.format.halved()) return planner.add(sum, times_half(planner, x, -half_bits(planner.format)));
  if (bit_length(prime.c) + offset > kWordBits) return planner.program.refuse();
  return planner.add_multiple(sum, x, prime.c << offset, -prime.bits - offset);
}

// Whether add_folded would stay within a register. `sum` is the given column.
constexpr bool folds_at_once(const Planner& planner, Reg sum, int column, Reg x, int offset) {
  const Format& format = planner.format;
  if (bit_length(format.prime.c) + offset > (format.floating() ? 53 : kWordBits)) return false;
  const int weight = format.weight(column);
  const double folded = planner.size(x, format.prime.bits + offset + weight) *
                        static_cast<double>(format.prime.c) * pow2(offset);
  return planner.size(sum, weight) + folded <
         0.9 * (format.floating() ? kExactLimit : planner.program.register_limit());
}

// Moves the columns from `limbs` up into the result.
constexpr Regs take_upper(Regs& columns, int limbs) {
  Regs upper;
  for (int k = limbs; k < columns.size; ++k) upper.push(std::exchange(columns[k], kZero));
  columns.size = limbs;
  return upper;
}

// Works for any c: cuts `upper` and c into digits, and adds their products to `lower`. Some may again reach
// above the prime's length. upper[0] stands `offset` bits above it.
constexpr Regs add_folded_digits(const Planner& planner, const Regs& lower, const Regs& upper, int offset) {
  const Format& format = planner.format;
  const int base = format.prime.bits + offset;
  const Integer c = Integer(format.prime.c) << offset;
  Regs factors;
  for (int j = 0; format.weight(j) < c.bits(); ++j)
    factors.push(planner.constant(c.slice(format.weight(j), format.spacing(j)), format.weight(j) - base));

  Columns columns(planner, lower);
  Reg carry = kZero;
  for (int k = 0; (k < upper.size || carry != kZero) && planner.program.proved; ++k) {
    const int weight = format.weight(k);
    Halves digit{.low = planner.add(k < upper.size ? upper[k] : kZero, carry), .high = kZero};
    if (planner.size(digit.low, base + weight) > pow2(format.spacing(k)))
      digit = planner.split(digit.low, base + weight, format.spacing(k));
    carry = digit.high;
    for (int j = 0; j < factors.size && digit.low != kZero; ++j)
      columns.add_product(k + j, digit.low, factors[j], weight + format.weight(j) - format.weight(k + j));
  }
  return columns.sum();
}

// Adds x, which stands at `from`, as if it stood at `to`. Off a column's weight it may have to be cut in two.
constexpr void add_moved(const Planner& planner, Regs& columns, Reg x, int from, int to) {
  const Format& format = planner.format;
  int column = 0;
  while (format.weight(column + 1) <= to) ++column;
  const int shift = to - format.weight(column);
  if (shift > 0 && planner.size(x, from) * pow2(shift) > planner.storage_limit() / 16) {
    const Halves cut = planner.split(x, from, format.spacing(column) - shift);
    columns[column + 1] = planner.add_multiple(columns[column + 1], cut.high, 1, to - from);
    x = cut.low;
  }
  columns[column] =
      planner.add_multiple(columns[column], x, format.floating() ? 1 : Word{1} << shift, to - from);
}

// From the top, since the middle term may land above the prime's length again.
constexpr Regs fold_trinomial(const Planner& planner, Regs columns, const Regs& upper, int offset) {
  const Format& format = planner.format;
  for (int k = 0; k < upper.size; ++k) columns[format.limbs + k] = upper[k];
  for (int k = upper.size - 1; k >= 0; --k) {
    const int position = offset + format.weight(k);
    while (const Reg x = std::exchange(columns[format.limbs + k], kZero)) {
      for (const int term : {format.prime.middle, 0})
        add_moved(planner, columns, x, format.prime.bits + position, position + term);
    }
  }
  return columns;
}

// Folds `upper`, whose first column stands `offset` bits above the prime's length, into one column for each
// limb.
constexpr Regs fold(const Planner& planner, Regs lower, Regs upper, int offset) {
  const bool halved = planner.format.halved();
  if (planner.format.prime.middle != 0 && !halved) return fold_trinomial(planner, lower, upper, offset);
  constexpr int kMaxPasses = 6;
  const auto all_fold_at_once = [&] {
    for (int k = 0; k < upper.size; ++k) {
      if (k == lower.size || !folds_at_once(planner, lower[k], k, upper[k], offset)) return false;
    }
    return true;
  };
  for (int pass = 0; !halved && !all_fold_at_once(); ++pass) {
    if (pass == kMaxPasses) planner.program.refuse();
    if (!planner.program.proved) return lower;
    lower = add_folded_digits(planner, lower, upper, offset);
    upper = take_upper(lower, planner.format.limbs);
    offset = planner.format.excess();
  }
  for (int k = 0; k < upper.size; ++k) lower[k] = add_folded(planner, lower[k], upper[k], offset);
  return lower;
}

constexpr Regs fold(const Planner& planner, Regs columns) {
  const Regs upper = take_upper(columns, planner.format.limbs);
  return fold(planner, columns, upper, planner.format.excess());
}

}  // namespace limbwise::detail
