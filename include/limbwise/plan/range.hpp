// Interval arithmetic. Ends are doubles: exact below 2^53, and moved outward above it.
#pragma once

#include <bit>

#include "limbwise/plan/instruction.hpp"

namespace limbwise::detail {

inline constexpr double kExactLimit = 0x1p53;

LIMBWISE_INLINE constexpr double pow2(int exponent) {
  return __builtin_bit_cast(double, static_cast<Word>(1023 + exponent) << 52);
}

// Moves each end outward by more than one rounding can have moved it inward.
constexpr Range outward(double low, double high, int scale) {
  constexpr double kGrow = 1 + 0x1p-50;
  constexpr double kShrink = 1 - 0x1p-50;
  if (high >= kExactLimit || high <= -kExactLimit) high *= high > 0 ? kGrow : kShrink;
  if (low >= kExactLimit || low <= -kExactLimit) low *= low > 0 ? kShrink : kGrow;
  return {.low = low, .high = high, .scale = scale};
}

constexpr Range exactly(Word value, int scale = 0) {
  return outward(static_cast<double>(value), static_cast<double>(value), scale);
}

constexpr double magnitude(const Range& range) { return range.high > -range.low ? range.high : -range.low; }

// For a value that is not negative.
constexpr double whole_part(double value) {
  return value < kExactLimit ? static_cast<double>(static_cast<Word>(value)) : value;
}

// The same values, counted in another unit.
constexpr Range rescaled(const Range& range, int scale) {
  if (range.high == 0 && range.low == 0) return {.low = 0, .high = 0, .scale = scale};
  const double factor = pow2(range.scale - scale);
  return {.low = range.low * factor, .high = range.high * factor, .scale = scale};
}

constexpr Range operator-(const Range& range) {
  return {.low = -range.high, .high = -range.low, .scale = range.scale};
}

constexpr Range operator+(const Range& left, const Range& right) {
  if (left.scale == right.scale) return outward(left.low + right.low, left.high + right.high, left.scale);
  if (magnitude(left) == 0) return right;
  if (magnitude(right) == 0) return left;
  return left.scale < right.scale ? left + rescaled(right, left.scale) : rescaled(left, right.scale) + right;
}

constexpr Range operator*(const Range& left, const Range& right) {
  const int scale = left.scale + right.scale;
  if (left.low >= 0 && right.low >= 0) return outward(left.low * right.low, left.high * right.high, scale);
  const double largest = magnitude(left) * magnitude(right);
  return outward(-largest, largest, scale);
}

constexpr Range either(const Range& left, const Range& right) {
  const bool left_is_finer = magnitude(right) == 0 || (left.scale < right.scale && magnitude(left) != 0);
  const int scale = left_is_finer ? left.scale : right.scale;
  const Range a = rescaled(left, scale);
  const Range b = rescaled(right, scale);
  return {.low = a.low < b.low ? a.low : b.low, .high = a.high > b.high ? a.high : b.high, .scale = scale};
}

// For ranges that are not negative.
constexpr Range shifted_right(const Range& range, int bits) {
  const double factor = pow2(-bits);
  return {.low = whole_part(range.low * factor), .high = whole_part(range.high * factor), .scale = 0};
}
constexpr Range truncated(const Range& range, int bits) {
  if (range.high < pow2(bits)) return range;
  return {.low = 0, .high = bits <= 53 ? pow2(bits) - 1 : pow2(bits), .scale = 0};
}

}  // namespace limbwise::detail
