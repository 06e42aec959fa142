// Signed digits of a scalar.
#pragma once

#include "limbwise/core/bytes.hpp"

namespace limbwise::detail {
namespace {

struct BoothDigit {
  Word magnitude;
  Word negative;  // 0 or 1
};

// Booth's recoding, in constant time, from a digit's `width` bits and the one below them. The magnitude is at
// most 2^(width - 1), and the top digit must start with a zero.
LIMBWISE_HOT BoothDigit booth_digit(Word bits, int width) {
  const Word negative = (bits >> width) & 1;
  return {.magnitude = (((bits ^ mask_from_bit(negative)) & low_mask(width)) + 1) >> 1, .negative = negative};
}

template <int Bits>
LIMBWISE_HOT BoothDigit booth_digit(const Words<Bits>& scalar, int position, int width) {
  return booth_digit(
      position == 0 ? scalar.word[0] << 1 : bits_of(scalar.word, scalar.kCount, (position * width) - 1),
      width);
}

template <int Bits>
LIMBWISE_HOT int bit_length_vartime(const Words<Bits>& x) {
  for (int i = x.kCount - 1; i >= 0; --i) {
    if (x.word[i] != 0) return ((i + 1) * kWordBits) - __builtin_clzll(x.word[i]);
  }
  return 0;
}

// The non-adjacent form: calls take(position, digit) for odd digits below 2^(width - 1) in magnitude, at
// least `width` apart, from the lowest up. The last position is at most Bits.
template <int Bits, class Take>
LIMBWISE_HOT void each_odd_digit_vartime(const Words<Bits>& scalar, int width, const Take& take) {
  const int length = bit_length_vartime(scalar);
  Word carry = 0;
  for (int position = 0; position <= length;) {
    // Half a word at most is skipped, so the rest holds a digit.
    const Word bits = bits_of(scalar.word, scalar.kCount, position);
    const int skipped = __builtin_ctzll((bits ^ (0 - carry)) | (Word{1} << 32));
    position += skipped;
    if (skipped == 32) continue;
    const Word digit = ((bits >> skipped) & low_mask(width)) + carry;
    carry = digit >> (width - 1);
    take(position, static_cast<int>(digit) - static_cast<int>(carry << width));
    position += width;
  }
}

}  // namespace
}  // namespace limbwise::detail
