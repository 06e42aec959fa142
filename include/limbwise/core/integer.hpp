// Signed big integers for compile-time constants. Not constant-time.
#pragma once

#include <bit>

#include "limbwise/core/word.hpp"

namespace limbwise::detail {
namespace {

class Integer {
 public:
  static constexpr int kMaxWords = 130;

  constexpr Integer() = default;
  constexpr explicit Integer(Word value) : word_{value}, size_(value == 0 ? 0 : 1) {}
  constexpr Integer(const Word* words, int count) {
    for (int i = 0; i < count; ++i) word_[i] = words[i];
    trim(count, false);
  }

  static constexpr Integer power_of_two(int exponent) { return Integer(1) << exponent; }

  // Set by any operation whose result, or operand, did not fit.
  [[nodiscard]] constexpr bool overflowed() const { return overflowed_; }
  [[nodiscard]] constexpr bool negative() const { return negative_; }
  [[nodiscard]] constexpr int size() const { return size_; }

  // These describe the magnitude.
  [[nodiscard]] constexpr Word word(int index) const { return index < size_ ? word_[index] : 0; }
  [[nodiscard]] constexpr int bits() const {
    return size_ == 0 ? 0 : (size_ * kWordBits) - __builtin_clzll(word_[size_ - 1]);
  }
  [[nodiscard]] constexpr Word slice(int from, int count) const {
    return bits_of(word_, size_, from) & low_mask(count);
  }
  // The value is not zero.
  [[nodiscard]] constexpr int trailing_zeros() const {
    int i = 0;
    while (word_[i] == 0) ++i;
    return (i * kWordBits) + __builtin_ctzll(word_[i]);
  }
  // For a divisor below 2^32.
  [[nodiscard]] constexpr Word remainder(Word divisor) const {
    Word rest = 0;
    for (int i = size_ - 1; i >= 0; --i)
      rest = ((((rest << 32) | (word_[i] >> 32)) % divisor << 32) | (word_[i] & 0xffffffff)) % divisor;
    return rest;
  }
  // The same. Rounds the magnitude down.
  [[nodiscard]] constexpr Integer quotient(Word divisor) const {
    Integer result;
    Word rest = 0;
    for (int half = (2 * size_) - 1; half >= 0; --half) {
      rest = (rest << 32) | slice(32 * half, 32);
      result.word_[half / 2] |= rest / divisor << (32 * (half % 2));
      rest %= divisor;
    }
    result.trim(size_, negative_);
    return result;
  }

  friend constexpr bool operator<(const Integer& left, const Integer& right) {
    return (left - right).negative_;
  }
  friend constexpr bool operator==(const Integer& left, const Integer& right) {
    return (left - right).size_ == 0;
  }

  friend constexpr Integer operator-(Integer value) {
    value.negative_ = !value.negative_ && value.size_ != 0;
    return value;
  }

  friend constexpr Integer operator+(const Integer& left, const Integer& right) {
    if (left.magnitude_below(right)) return right + left;
    if (left.overflowed_ || right.overflowed_ || left.size_ == kMaxWords) return overflow();
    Integer sum;
    const bool adds = left.negative_ == right.negative_;
    SignedDoubleWord carry = 0;
    for (int i = 0; i <= left.size_; ++i) {
      carry = (carry >> kWordBits) + left.word_[i];
      sum.word_[i] = static_cast<Word>(carry = adds ? carry + right.word_[i] : carry - right.word_[i]);
    }
    sum.trim(left.size_ + 1, left.negative_);
    return sum;
  }

  friend constexpr Integer operator-(const Integer& left, const Integer& right) { return left + -right; }

  friend constexpr Integer operator*(const Integer& left, const Integer& right) {
    if (left.overflowed_ || right.overflowed_ || left.size_ + right.size_ > kMaxWords) return overflow();
    Integer product;
    for (int i = 0; i < left.size_; ++i) {
      DoubleWord carry = 0;
      for (int j = 0; j <= right.size_; ++j) {
        product.word_[i + j] =
            static_cast<Word>(carry = (carry >> kWordBits) + (DoubleWord{left.word_[i]} * right.word_[j]) +
                                      product.word_[i + j]);
      }
    }
    product.trim(left.size_ + right.size_, left.negative_ != right.negative_);
    return product;
  }

  // Shifts move the magnitude.
  friend constexpr Integer operator<<(const Integer& value, int bits) {
    const int skipped = bits / kWordBits;
    if (value.overflowed_ || value.size_ + skipped >= kMaxWords) return overflow();
    Integer result;
    for (int i = 0; i < value.size_; ++i) {
      result.word_[skipped + i] |= value.word_[i] << (bits % kWordBits);
      result.word_[skipped + i + 1] = value.word_[i] >> 1 >> (kWordBits - 1 - (bits % kWordBits));
    }
    result.trim(value.size_ + skipped + 1, value.negative_);
    return result;
  }
  friend constexpr Integer operator>>(const Integer& value, int bits) {
    Integer result;
    for (int i = 0; i < value.size_; ++i) result.word_[i] = value.slice(bits + (i * kWordBits), kWordBits);
    result.trim(value.size_, value.negative_);
    return result;
  }

  // From 0 to modulus - 1. Each pass takes off about 31 bits, with a quotient that is never too large.
  friend constexpr Integer operator%(Integer value, const Integer& modulus) {
    const int dropped = modulus.bits() > 32 ? modulus.bits() - 32 : 0;
    const Word divisor = modulus.slice(dropped, 32) + (dropped > 0 ? 1 : 0);
    const bool negative = value.negative_;
    while (!value.magnitude_below(modulus)) {
      const int excess = value.bits() - dropped - kWordBits;
      const int shift = excess > 0 ? excess : 0;
      const Word quotient = value.slice(dropped + shift, kWordBits) / divisor;
      value.take_multiple(modulus, quotient == 0 ? 1 : quotient, shift);
    }
    value.negative_ = false;
    return negative && value.size_ != 0 ? modulus - value : value;
  }

  // `exponent` is not negative.
  friend constexpr Integer power(const Integer& base, const Integer& exponent) {
    if (exponent.overflowed_ || exponent.size_ > 1) return overflow();
    Integer result(1);
    for (int bit = exponent.bits() - 1; bit >= 0; --bit) {
      result = result * result;
      if (((exponent.word_[0] >> bit) & 1) != 0) result = result * base;
    }
    return result;
  }

 private:
  static constexpr Integer overflow() {
    Integer result;
    result.overflowed_ = true;
    return result;
  }

  [[nodiscard]] constexpr bool magnitude_below(const Integer& other) const {
    int i = (size_ > other.size_ ? size_ : other.size_) - 1;
    while (i >= 0 && word_[i] == other.word_[i]) --i;
    return i >= 0 && word_[i] < other.word_[i];
  }

  // Takes x * factor * 2^shift off the magnitude, which is at least that.
  constexpr void take_multiple(const Integer& x, Word factor, int shift) {
    const Integer multiple = (Integer(factor) << (shift % kWordBits)) * x;
    Word* const row = word_ + (shift / kWordBits);
    SignedDoubleWord borrow = 0;
    for (int i = 0; row + i < word_ + size_; ++i)
      row[i] = static_cast<Word>(borrow = (borrow >> kWordBits) + row[i] - multiple.word_[i]);
    trim(size_, negative_);
  }

  constexpr void trim(int size, bool negative) {
    size_ = size;
    while (size_ > 0 && word_[size_ - 1] == 0) --size_;
    negative_ = negative && size_ != 0;
  }

  Word word_[kMaxWords]{};
  int size_ = 0;
  bool negative_ = false;
  bool overflowed_ = false;
};

}  // namespace
}  // namespace limbwise::detail
