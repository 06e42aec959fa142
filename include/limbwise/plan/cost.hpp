// Estimates a product's time from its counts of operations, to rank formats before any is proved.
// docs/performance.md compares it with measurements.
#pragma once

#include "limbwise/plan/product.hpp"

namespace limbwise::detail {

// In units of one addition of limbs.
struct Prices {
  double product;     // of two limbs, with adding it to its column
  double column_sum;  // of two columns
  double carry;
};

constexpr Prices prices_of(Multiplier multiplier) {
#ifdef __x86_64__
  constexpr Prices kInt64{.product = 4, .column_sum = 3, .carry = 6};
  constexpr Prices kInt32{.product = 2, .column_sum = 1.5, .carry = 3};
#else
  // Two multiplications make a 128-bit product, and fewer pipes multiply than add.
  constexpr Prices kInt64{.product = 7, .column_sum = 2, .carry = 5};
  constexpr Prices kInt32{.product = 2, .column_sum = 1, .carry = 3};
#endif
  if (multiplier == Multiplier::int64) return kInt64;
  return multiplier == Multiplier::int32 ? kInt32 : Prices{.product = 4, .column_sum = 1, .carry = 4};
}

constexpr double product_cost(const Format& format, const Prices& price) {
  if (format.toeplitz()) {
    const int half = format.limbs / 2;
    // Squares gain nothing, so half of the saving counts.
    return (price.product * format.limbs * format.limbs) -
           (((price.product * half * half) - (7 * half) - 2) / 2);
  }
  const int blocks = format.karatsuba;
  const int length = format.limbs / blocks;
  const int pairs = blocks * (blocks - 1) / 2;
  const int column_sums = blocks == 1 ? 0 : (is_golden(format) ? 3 : (7 * blocks) - 11) * ((2 * length) - 1);
  // Each sum of blocks is another value to keep, which costs about as much as making it.
  return (price.product * (blocks + pairs) * length * length) + (3 * pairs * length) +
         (price.column_sum * column_sums);
}

constexpr double reduction_cost(const Format& format, const Prices& price) {
  const int limbs = format.limbs;
  if (format.montgomery()) {
    double row = price.product + price.carry;
    for (const SignedDigit& digit : signed_digits(format))
      row += digit.magnitude > 1 ? price.product : static_cast<double>(digit.magnitude);
    const int waiting = limbs - rows_apart(format, limbs);
    return (limbs * row) + (format.floating() ? 40 * waiting : 0);
  }
  if (format.prime.middle != 0) {
    const bool aligned = format.prime.middle * limbs % format.prime.bits == 0;
    return limbs * ((2 * price.column_sum) + (aligned ? 0 : 2 * price.carry));
  }
  if (format.merged_fold) return limbs;
  // These two multipliers first carry the upper columns, in a chain that leaves the pipes idle.
  const bool waits = format.multiplier == Multiplier::int32 || format.floating();
  return limbs * (price.product + ((waits ? 2 : 1) * price.carry));
}

constexpr double estimated_cost(const Format& format) {
  const Prices price = prices_of(format.multiplier);
  // Each step loads and stores its block, and on FMA converts its factors.
  if (format.block != 0)
    return format.limbs * format.limbs *
           ((2 * price.product) + ((format.floating() ? 30.0 : 6.0) / format.block));
  // Doubles wait longest where the upper columns are carried before their fold.
  const double unmerged_latency = format.prime.c != 0 ? 115 : 35;
  const double float_latency = format.merged_fold ? 20 : unmerged_latency;
  const double latency = format.floating() ? float_latency : 0;
  return latency + product_cost(format, price) + reduction_cost(format, price) + (price.carry * format.limbs);
}

}  // namespace limbwise::detail
