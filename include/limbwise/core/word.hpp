// Machine words, and the operations on them that secrets may pass through.
#pragma once

#include <cstddef>
#include <cstdint>

#include "limbwise/core/double_word.hpp"

namespace limbwise::detail {

using Word = std::uint64_t;
using SignedWord = std::int64_t;

inline constexpr int kWordBits = 64;

LIMBWISE_INLINE constexpr int words_for(int bits) { return (bits + kWordBits - 1) / kWordBits; }

// For public numbers. Before version 13, libstdc++'s std::bit_width returns its argument's type.
LIMBWISE_INLINE constexpr int bit_length(Word value) {
  return value == 0 ? 0 : kWordBits - __builtin_clzll(value);
}

LIMBWISE_INLINE constexpr Word low_mask(int bits) {
  return bits >= kWordBits ? ~Word{0} : (Word{1} << bits) - 1;
}

// Quotient and remainder by 1, 2, 4 or 8 lanes. With no division at all in secret code, a scan can show that
// none sees a secret.
template <class Count>
LIMBWISE_INLINE constexpr Count whole_groups(Count count, int lanes) {
  return count >> ((lanes >> 1) - (lanes >> 3));
}
template <class Count>
LIMBWISE_INLINE constexpr Count beyond_groups(Count count, int lanes) {
  return count & static_cast<Count>(lanes - 1);
}

// The 64 bits from position `from` up, of an integer of `count` words.
LIMBWISE_INLINE constexpr Word bits_of(const Word* words, int count, int from) {
  const int index = from / kWordBits;
  const int skipped = from % kWordBits;
  return (index < count ? words[index] >> skipped : 0) |
         (index + 1 < count && skipped != 0 ? words[index + 1] << (kWordBits - skipped) : 0);
}

// Sets bits from position `from` up, where all are clear. The word after that position's must exist.
LIMBWISE_INLINE constexpr void insert_bits(Word* words, int from, Word bits) {
  words[from / kWordBits] |= bits << (from % kWordBits);
  words[(from / kWordBits) + 1] |= bits >> 1 >> (kWordBits - 1 - (from % kWordBits));
}

// std::is_constant_evaluated would be a call in an unoptimised build.
LIMBWISE_INLINE constexpr bool at_compile_time() { return __builtin_is_constant_evaluated(); }

// 1/odd modulo 2^64, by Newton's iteration.
LIMBWISE_INLINE constexpr Word word_inverse(Word odd) {
  Word inverse = odd;
  for (int i = 0; i < 5; ++i) inverse *= 2 - (odd * inverse);
  return inverse;
}

// Hides a value's origin, so that the compiler cannot turn arithmetic on a mask back into a branch.
template <class Integer>
LIMBWISE_INLINE constexpr Integer opaque(Integer value) {
  if (!at_compile_time()) asm("" : "+r"(value));
  return value;
}

// All ones if the lowest bit is set, otherwise zero.
LIMBWISE_INLINE constexpr Word mask_from_bit(Word bit) { return opaque(0 - (opaque(bit) & 1)); }

LIMBWISE_INLINE constexpr Word mask_if_zero(Word value) {
  return mask_from_bit((~value & (value - 1)) >> 63);
}

LIMBWISE_INLINE constexpr Word select_word(Word mask, Word if_set, Word if_clear) {
  return if_clear ^ (mask & (if_set ^ if_clear));
}

// `if_any` where x and y share a set bit, otherwise `if_none`. Half the latency of a mask.
template <class Integer>
LIMBWISE_INLINE constexpr Integer select_on_bits(Integer x, Integer y, Integer if_any, Integer if_none) {
#ifdef __x86_64__
  if (!at_compile_time()) {
    asm("test %2, %1\n\tcmovnz {%3, %0|%0, %3}" : "+r"(if_none) : "r"(x), "r"(y), "r"(if_any) : "cc");
    return if_none;
  }
#elif defined(__aarch64__)
  if (!at_compile_time()) {
    asm("tst %1, %2\n\tcsel %0, %3, %4, ne" : "=r"(x) : "r"(x), "r"(y), "r"(if_any), "r"(if_none) : "cc");
    return x;
  }
#endif
  const Word none = mask_if_zero(static_cast<Word>(x & y));
  return static_cast<Integer>(select_word(none, static_cast<Word>(if_none), static_cast<Word>(if_any)));
}

}  // namespace limbwise::detail
