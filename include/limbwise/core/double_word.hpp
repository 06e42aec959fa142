// 128-bit integers: the compiler's own, or a pair of words where it has none.
#pragma once

#include <concepts>
#include <cstdint>

#include "limbwise/core/linkage.hpp"

namespace limbwise::detail {

// No operation compares its operands, since 32-bit compilers turn a 64-bit comparison into branches.
template <bool Signed>
class WordPair {
  using Word = std::uint64_t;

 public:
  WordPair() = default;
  template <std::integral Narrow>
  LIMBWISE_INLINE constexpr WordPair(Narrow value)  // NOLINT(google-explicit-constructor)
      : low_(static_cast<Word>(value)), high_(std::signed_integral<Narrow> ? 0 - (low_ >> 63) : 0) {}

  template <std::integral Narrow>
  LIMBWISE_INLINE constexpr explicit operator Narrow() const {
    return static_cast<Narrow>(low_);
  }

  LIMBWISE_INLINE friend constexpr WordPair operator+(WordPair x, WordPair y) {
    const Word low = x.low_ + y.low_;
    return {low, x.high_ + y.high_ + (((x.low_ & y.low_) | ((x.low_ | y.low_) & ~low)) >> 63)};
  }
  LIMBWISE_INLINE friend constexpr WordPair operator-(WordPair x, WordPair y) {
    const Word low = x.low_ - y.low_;
    return {low, x.high_ - y.high_ - (((~x.low_ & y.low_) | ((~x.low_ | y.low_) & low)) >> 63)};
  }
  LIMBWISE_INLINE friend constexpr WordPair operator*(WordPair x, WordPair y) {
    constexpr Word kHalf = 0xffffffff;
    const Word lowest = (x.low_ & kHalf) * (y.low_ & kHalf);
    const Word first = ((x.low_ >> 32) * (y.low_ & kHalf)) + (lowest >> 32);
    const Word second = ((x.low_ & kHalf) * (y.low_ >> 32)) + (first & kHalf);
    const Word high = ((x.low_ >> 32) * (y.low_ >> 32)) + (first >> 32) + (second >> 32);
    return {second << 32 | (lowest & kHalf), high + (x.low_ * y.high_) + (x.high_ * y.low_)};
  }
  LIMBWISE_INLINE friend constexpr WordPair operator|(WordPair x, WordPair y) {
    return {x.low_ | y.low_, x.high_ | y.high_};
  }
  LIMBWISE_INLINE friend constexpr WordPair operator&(WordPair x, WordPair y) {
    return {x.low_ & y.low_, x.high_ & y.high_};
  }

  // Shift counts are public.
  LIMBWISE_INLINE friend constexpr WordPair operator<<(WordPair x, int bits) {
    if (bits >= 64) return {0, x.low_ << (bits - 64)};
    return bits == 0 ? x : WordPair{x.low_ << bits, x.high_ << bits | x.low_ >> (64 - bits)};
  }
  LIMBWISE_INLINE friend constexpr WordPair operator>>(WordPair x, int bits) {
    if (bits >= 64) x = {x.high_, Signed ? 0 - (x.high_ >> 63) : 0};
    bits %= 64;
    const Word high =
        Signed ? static_cast<Word>(static_cast<std::int64_t>(x.high_) >> bits) : x.high_ >> bits;
    return bits == 0 ? x : WordPair{x.low_ >> bits | x.high_ << (64 - bits), high};
  }

  LIMBWISE_INLINE constexpr WordPair& operator+=(WordPair other) { return *this = *this + other; }
  LIMBWISE_INLINE constexpr WordPair& operator>>=(int bits) { return *this = *this >> bits; }

 private:
  LIMBWISE_INLINE constexpr WordPair(Word low, Word high) : low_(low), high_(high) {}

  Word low_;
  Word high_;
};

#ifdef __SIZEOF_INT128__
__extension__ using DoubleWord = unsigned __int128;
__extension__ using SignedDoubleWord = __int128;
#else
using DoubleWord = WordPair<false>;
using SignedDoubleWord = WordPair<true>;
#endif

}  // namespace limbwise::detail
