// What a prime's value says about how to reduce by it.
#pragma once

#include "limbwise/core/bytes.hpp"
#include "limbwise/core/integer.hpp"

namespace limbwise::detail {

// A prime 2^bits - c or 2^bits - 2^middle - 1 is reduced by folding. Any other takes Montgomery's reduction.
struct Shape {
  static constexpr int kMaxFoldBits = 56;

  const Word* words;
  int bits;
  Word c;      // or 0
  int middle;  // or 0

  [[nodiscard]] LIMBWISE_INLINE constexpr bool folds() const { return c != 0 || middle != 0; }
  [[nodiscard]] constexpr Integer value() const { return {words, words_for(bits)}; }

  // A single element is stored as its value times 2^stored_scale().
  [[nodiscard]] LIMBWISE_INLINE constexpr int stored_scale() const {
    return folds() ? 0 : words_for(bits) * kWordBits;
  }
  // Where the words have room, it is only kept below 2p, which spares a product its last subtraction.
  [[nodiscard]] LIMBWISE_INLINE constexpr bool stored_loosely() const {
    return (words_for(bits) * kWordBits) - bits >= (folds() ? 1 : 2);
  }
  [[nodiscard]] LIMBWISE_INLINE constexpr int stored_bits() const {
    return bits + (stored_loosely() ? 1 : 0);
  }
};

constexpr Shape shape_of(const Word* words, int count) {
  const Integer prime(words, count);
  Shape shape{.words = words, .bits = prime.bits(), .c = 0, .middle = 0};
  const Integer c = Integer::power_of_two(shape.bits) - prime;
  const int top = c.bits() - 1;
  if (c.bits() <= Shape::kMaxFoldBits && (2 * c.bits()) + 2 <= shape.bits) {
    shape.c = c.word(0);
  } else if (c.bits() > Shape::kMaxFoldBits && 2 * top <= shape.bits &&
             c == Integer::power_of_two(top) + Integer(1)) {
    // A higher middle term would need many folds, and gives Montgomery's reduction few digits.
    shape.middle = top;
  }
  return shape;
}

// 2^exponent modulo an odd number, for an exponent of either sign.
constexpr Integer power_of_two_modulo(int exponent, const Integer& odd) {
  Integer value(1);
  for (int step = 0; exponent > 0; exponent -= step) {
    step = exponent < 4096 ? exponent : 4096;
    value = (value << step) % odd;
  }
  for (int step = 0; exponent < 0; exponent += step) {
    step = -exponent < kWordBits ? -exponent : kWordBits;
    const Word quotient = (0 - (value.word(0) * word_inverse(odd.word(0)))) & low_mask(step);
    value = (value + (Integer(quotient) * odd)) >> step;
  }
  return value;
}

template <int Bits>
constexpr Words<Bits> words_of(const Integer& value) {
  Words<Bits> words{};
  for (int i = 0; i < Words<Bits>::kCount; ++i) words.word[i] = value.word(i);
  return words;
}

}  // namespace limbwise::detail
