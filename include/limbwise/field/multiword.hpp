// Constant-time integers in whole words. Each type names the bits that its value can reach.
#pragma once

#include "limbwise/core/bytes.hpp"
#include "limbwise/lanes/word_chain.hpp"

namespace limbwise::detail {
namespace {

// Count bits of x, from position From up.
template <int From, int Count, int Bits>
LIMBWISE_FLAT constexpr Words<Count> slice(const Words<Bits>& x) {
  Words<Count> result;
#pragma GCC unroll 32
  for (int i = 0; i < result.kCount; ++i) result.word[i] = bits_of(x.word, x.kCount, From + (i * kWordBits));
  if constexpr (From + Count < Bits)
    result.word[result.kCount - 1] &= low_mask(((Count - 1) % kWordBits) + 1);
  return result;
}

template <int Shift, int Bits>
LIMBWISE_FLAT constexpr Words<Bits + Shift> shifted_left(const Words<Bits>& x) {
  Words<Bits + Shift> result{};
  result.word[Shift / kWordBits] = x.word[0] << (Shift % kWordBits);
#pragma GCC unroll 32
  for (int i = (Shift / kWordBits) + 1; i < result.kCount; ++i)
    result.word[i] = bits_of(x.word, x.kCount, (i * kWordBits) - Shift);
  return result;
}

// A copy that the compiler cannot make with vector loads, which would wait for the narrow stores before them.
template <int Bits>
LIMBWISE_INLINE constexpr Words<Bits> word_by_word(const Words<Bits>& x) {
  Words<Bits> copy;
#pragma GCC unroll 32
  for (int i = 0; i < copy.kCount; ++i) copy.word[i] = opaque(x.word[i]);
  return copy;
}

// Keeps g++ from gathering the words into vectors, which takes longer than storing them.
template <int Bits>
LIMBWISE_FLAT constexpr void store_by_words(Words<Bits>& to, const Words<Bits>& from) {
#pragma GCC unroll 32
  for (int i = 0; i < to.kCount; ++i) {
    to.word[i] = from.word[i];
    if (!at_compile_time()) asm("" : "+m"(to.word[i]));
  }
}

// The words of x, cut off or filled up to Count.
template <int Count, int Bits>
LIMBWISE_FLAT constexpr Words<Count * kWordBits> resized(const Words<Bits>& x) {
  return slice<0, Count * kWordBits>(x);
}

// x += y. Returns the carry out of x's words.
template <int Bits, int Other>
LIMBWISE_FLAT constexpr CarryBit add_to(Words<Bits>& x, const Words<Other>& y) {
  return carry_chain<false, words_for(Bits)>(x.word, resized<words_for(Bits)>(y).word);
}

// x -= y. Returns the borrow.
template <int Bits, int Other>
LIMBWISE_FLAT constexpr CarryBit subtract_from(Words<Bits>& x, const Words<Other>& y) {
  return carry_chain<true, words_for(Bits)>(x.word, resized<words_for(Bits)>(y).word);
}

template <int Bits>
LIMBWISE_FLAT constexpr Words<Bits> select_words(Word mask, const Words<Bits>& if_set, Words<Bits> if_clear) {
  record_frame_if_long<sizeof if_clear>();
#pragma GCC unroll 32
  for (int i = 0; i < if_clear.kCount; ++i)
    if_clear.word[i] = select_on_bits(mask, mask, if_set.word[i], if_clear.word[i]);
  return if_clear;
}

// Takes the modulus off x if it fits. `carry` is a bit above x's words.
template <int Bits>
LIMBWISE_FLAT constexpr Words<Bits> subtract_once(const Words<Bits>& x, const Words<Bits>& modulus,
                                                  Word carry = 0) {
  constexpr int kCount = words_for(Bits);
  auto less = resized<kCount + 1>(x);
  less.word[kCount] = opaque(carry);
  subtract_from(less, modulus);
  return select_words(less.word[kCount], x, __builtin_bit_cast(Words<Bits>, resized<kCount>(less)));
}

// The same in place, for words that stay in memory.
template <int Bits>
LIMBWISE_FLAT void subtract_if_fits(Words<Bits>& x, const Words<Bits>& modulus) {
  Words<Bits> less;
  const Word mask = mask_from_bit(long_chain<true, less.kCount>(less.word, x.word, modulus.word, 0));
  for (int i = 0; i < less.kCount; ++i) x.word[i] = select_on_bits(mask, mask, x.word[i], less.word[i]);
  wipe(less);
}

template <int Bits>
LIMBWISE_FLAT constexpr void add_if_borrowed(Words<Bits>& x, Words<Bits> modulus, CarryBit borrow) {
  const Word mask = opaque(0 - Word{borrow});
#pragma GCC unroll 32
  for (Word& word : modulus.word) word = opaque(word & mask);
  add_to(x, modulus);
}

template <int Count>
using WholeWords = Words<Count * kWordBits>;

}  // namespace
}  // namespace limbwise::detail
