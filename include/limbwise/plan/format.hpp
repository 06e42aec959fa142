// The decisions that fix a field's arithmetic on one multiplier. Programs are generated from these alone.
#pragma once

#include <cstdint>

#include "limbwise/core/list.hpp"
#include "limbwise/plan/prime.hpp"

namespace limbwise {

/// The instruction that multiplies two limbs.
enum class Multiplier : std::uint8_t {
  int64,  ///< 64 x 64 -> 128 bits, scalar only.
  int32,  ///< 32 x 32 -> 64 bits.
  ifma,   ///< 52 x 52 -> two halves of 52 bits.
  fma,    ///< Double-precision fused multiply-add.
};

namespace detail {

inline constexpr int kMaxLimbs = 48;

// Whether other work can overlap a result's dependency chain.
// `compact` is throughput for a long formula, which calls its products.
enum class Goal : std::uint8_t { throughput, latency, compact };

// How an element's limbs lie in registers.
enum class Layout : std::uint8_t {
  plain,
  dense,   // two limbs share a lane during linear steps: see dense.hpp
  halves,  // a vector's upper half holds the upper limbs, and `limbs` counts one half's: see halves.hpp
};

struct Format {
  Shape prime;
  Multiplier multiplier;
  int limbs;
  int radix_numerator;
  int radix_denominator;
  bool merged_fold = true;  // one factor is multiplied by c beforehand, so a product has no upper half
  int karatsuba = 1;        // blocks; one for each limb gives the arbitrary-degree form
  int block = 0;            // limbs in each step of a loop, or 0 if programs are unrolled
  int carry_chains = 1;
  Goal goal = Goal::throughput;
  Layout layout = Layout::plain;

  [[nodiscard]] constexpr bool halved() const { return layout == Layout::halves; }

  // FMA limbs are signed doubles, stored already multiplied by their weight.
  [[nodiscard]] constexpr bool floating() const { return multiplier == Multiplier::fma; }

  [[nodiscard]] constexpr bool montgomery() const { return !prime.folds() || block != 0; }

  // How doubles take Karatsuba's method: see toeplitz.hpp.
  [[nodiscard]] constexpr bool toeplitz() const { return floating() && karatsuba == 2 && prime.c != 0; }

  // Limbs hold an element's value times 2^scale().
  [[nodiscard]] constexpr int scale() const { return montgomery() ? weight(limbs) : 0; }

  // The bit position of a column. Those from `limbs` up repeat the spacing of the limbs, so that each folds
  // or moves onto one limb.
  [[nodiscard]] constexpr int weight(int column) const {
    return (column / limbs * (limbs * radix_numerator / radix_denominator)) +
           ((column % limbs * radix_numerator + radix_denominator - 1) / radix_denominator);
  }
  [[nodiscard]] constexpr int spacing(int column) const { return weight(column + 1) - weight(column); }

  // The top limb ends at the prime's length, so that its carry folds by c itself. Montgomery's reduction
  // leaves one more bit.
  [[nodiscard]] constexpr int width(int limb) const {
    return limb + 1 < limbs || halved() ? spacing(limb) : prime.bits + (montgomery() ? 1 : 0) - weight(limb);
  }

  // Column `limbs` folds onto column 0 times c << excess().
  [[nodiscard]] constexpr int excess() const { return weight(limbs) - prime.bits; }
};

// With x^2 = x + 1, the product of two halves' sums is short of only one of their own products.
constexpr bool is_golden(const Format& format) {
  return format.karatsuba == 2 && 2 * format.prime.middle == format.prime.bits && format.excess() == 0;
}

// Limb i of an integer that is not negative. The top limb takes all that is left, up to a word.
constexpr Word digit_of(const Format& format, const Integer& value, int limb) {
  return value.slice(format.weight(limb), limb + 1 < format.limbs ? format.spacing(limb) : kWordBits);
}

// The largest magnitude of each limb.
using Bounds = List<double, kMaxLimbs>;

constexpr bool within(const Bounds& inner, const Bounds& outer) {
  for (int i = 0; i < inner.size; ++i) {
    if (inner[i] > outer[i]) return false;
  }
  return true;
}

}  // namespace detail
}  // namespace limbwise
