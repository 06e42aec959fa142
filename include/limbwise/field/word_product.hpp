// Products of integers in whole words, row by row.
#pragma once

#include <utility>

#include "limbwise/field/multiword.hpp"
#include "limbwise/lanes/word_row.hpp"

namespace limbwise::detail {
namespace {

// Longer products loop over their rows.
inline constexpr int kMaxUnrolledWords = 12;

// add_row, for a length that is public but not constant.
template <bool UseAdx, int Step = 16>
LIMBWISE_FLAT constexpr Word add_long_row(Word* t, Word x, const Word* y, int count, Word carry = 0) {
  for (; count >= Step; count -= Step, t += Step, y += Step) {
    carry = add_row_in_memory<UseAdx, Step>(t, x, y, carry);
  }
  if constexpr (Step > 1) return add_long_row<UseAdx, Step / 2>(t, x, y, count, carry);
  return carry;
}

// For each row i, adds (x[i] * multiplier) * y[Skip + Slope * i ...] to t[i + Skip + Slope * i ...], where y
// has Count words, and stores the carry as t[i + Count]. FromZero says that t starts as zero.
template <bool UseAdx, int Count, int Skip, int Slope, bool FromZero = true, int... Row>
LIMBWISE_FLAT constexpr void add_rows(Word* t, const Word* y, const Word* x, Word multiplier,
                                      std::integer_sequence<int, Row...> /*rows*/) {
  if constexpr (Count <= kMaxUnrolledWords) {
    ((t[Row + Count] =
          FromZero && Row == 0
              ? first_row<UseAdx, Count - Skip>(t + Skip, x[0] * multiplier, y + Skip)
              : add_row<UseAdx, Count - Skip - (Slope * Row)>(t + Row + Skip + (Slope * Row),
                                                              x[Row] * multiplier, y + Skip + (Slope * Row))),
     ...);
  } else if constexpr (Slope == 0) {
#pragma GCC unroll 1
    for (int row = 0; row < Count; ++row)
      t[row + Count] = add_row_in_memory<UseAdx, Count - Skip>(t + row + Skip, x[row] * multiplier, y + Skip);
  } else {
#pragma GCC unroll 1
    for (int row = 0; row < Count; ++row) {
      const int first = Skip + (Slope * row);
      t[row + Count] = add_long_row<UseAdx>(t + row + first, x[row] * multiplier, y + first, Count - first);
    }
  }
}

template <bool UseAdx, int Bits, int Count = words_for(Bits)>
LIMBWISE_FLAT constexpr WholeWords<2 * Count> full_product(const Words<Bits>& x, const Words<Bits>& y) {
  WholeWords<2 * Count> t{};
  add_rows<UseAdx, Count, 0, 0>(t.word, y.word, x.word, Word{1}, std::make_integer_sequence<int, Count>{});
  return t;
}

template <bool UseAdx, int Bits, int Count = words_for(Bits)>
LIMBWISE_FLAT constexpr WholeWords<2 * Count> full_square(const Words<Bits>& x) {
  WholeWords<2 * Count> t{};
  add_rows<UseAdx, Count, 1, 1>(t.word, x.word, x.word, Word{1}, std::make_integer_sequence<int, Count>{});
  double_and_add_squares<UseAdx, Count>(t.word, x.word);
  return t;
}

// Montgomery's rows: `quotient` becomes t, plus the multiple of the modulus that clears its lower half, over
// that half's weight. Returns the bit above. `digits` is the modulus, or that plus one if Skip words of it
// are zero.
template <bool UseAdx, int Skip, int Bits, int Count = words_for(Bits)>
LIMBWISE_FLAT constexpr Word divide_by_rows(Words<Bits>& quotient, const WholeWords<2 * Count>& t,
                                            const Words<Bits>& digits, Word minus_inverse) {
  auto lower = resized<2 * Count>(resized<Count>(t));
  add_rows<UseAdx, Count, Skip, 0, false>(lower.word, digits.word, lower.word, minus_inverse,
                                          std::make_integer_sequence<int, Count>{});
  quotient = __builtin_bit_cast(Words<Bits>, slice<Count * kWordBits, Count * kWordBits>(lower));
  return add_to(quotient, slice<Count * kWordBits, Count * kWordBits>(t));
}

// One row of x * y, for a caller that works between the rows. t starts at the row's weight.
template <bool UseAdx, int Row, int Bits, int Count = words_for(Bits)>
LIMBWISE_FLAT constexpr void add_product_row(Word* t, const Words<Bits>& x, const Words<Bits>& y) {
  t[Count] = Row == 0 ? first_row<UseAdx, Count>(t, x.word[0], y.word)
                      : add_row<UseAdx, Count>(t, x.word[Row], y.word);
}

// The same for x * x: a word times itself and twice the words above it. `twice` starts as 2x, which must fit.
template <bool UseAdx, int Row, int Bits, int Count = words_for(Bits)>
LIMBWISE_FLAT constexpr void add_square_row(Word* t, const Words<Bits>& x, Words<Bits>& twice) {
  twice.word[Row] = opaque(x.word[Row]);
  if constexpr (Row + 1 < Count) twice.word[Row + 1] &= ~Word{1};
  t[Count] = Row == 0 ? first_row<UseAdx, Count>(t, x.word[0], twice.word)
                      : add_row<UseAdx, Count - Row>(t + Row, x.word[Row], twice.word + Row);
}

}  // namespace
}  // namespace limbwise::detail
