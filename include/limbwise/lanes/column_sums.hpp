// What the products of large integers across lanes work on.
#pragma once

#include <bit>

#include "limbwise/plan/format.hpp"

namespace limbwise::detail {

// How many integers share the lanes. Their limbs alternate, as in equation 5 of Ren, Suda and
// Suppakitpaisarn.
enum class Packing : std::uint8_t { one, two, whole_vector };

// Column j is low[j] + high[j - 1], each with a word for every integer. A 32-bit multiplier leaves `high`
// alone.
struct ColumnSums {
  Word* low;
  Word* high;
};

// The most words that a product sums at once. It reads as many zeros on either side of its second factor, and
// may write as many past its last column.
inline constexpr int kBlockWords = 32;

// The most limbs of 52 bits.
inline constexpr int kMaxSplitLimbs = 160;

namespace {

alignas(64) constexpr auto kZerosThenOnes = [] {
  struct {
    Word word[2 * kBlockWords];
  } masks{};
  for (int i = kBlockWords; i < 2 * kBlockWords; ++i) masks.word[i] = ~Word{0};
  return masks;
}();

// Besides itself, a product on FMA adds the exponents of two doubles to its low and its high sum. These
// cancel that, for any number of products in a column.
constexpr auto kMinusBiases = [] {
  struct {
    Word word[kMaxSplitLimbs + 1][2];
  } biases{};
  for (Word i = 0; i <= kMaxSplitLimbs; ++i) {
    biases.word[i][0] = 0 - (i * std::bit_cast<Word>(0x1p52));
    biases.word[i][1] = 0 - (i * std::bit_cast<Word>(0x1p104));
  }
  return biases;
}();

// A digit as a multiplier wants it.
template <Multiplier Unit>
LIMBWISE_HOT Word to_factor(Word digit) {
  if constexpr (Unit == Multiplier::fma)
    return __builtin_bit_cast(Word, static_cast<double>(static_cast<SignedWord>(digit)));
  return digit;
}

template <Multiplier Unit>
LIMBWISE_HOT Word from_factor(Word factor) {
  if constexpr (Unit == Multiplier::fma)
    return static_cast<Word>(static_cast<SignedWord>(__builtin_bit_cast(double, factor)));
  return factor;
}

}  // namespace
}  // namespace limbwise::detail
