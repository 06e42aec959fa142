// The multiples of one Edwards point that each signed digit of a scalar can name.
#pragma once

#include "limbwise/curve/edwards.hpp"
#include "limbwise/plan/look_up.hpp"

namespace limbwise::detail {

// In a single element's words, so that one table serves every engine. Neighbouring positions lie side by
// side, where the lanes of a vector read them together.
template <class F, int Positions>
struct BaseTable {
  static constexpr int kWords = words_for(F::kBits);
  static constexpr int kColumns = 8;
  static constexpr int kRows = (Positions + kColumns - 1) / kColumns;
  static constexpr int kCoordinateWords = kWords * kMagnitudes * kColumns;

  // Row, then coordinate of an Addend, word, magnitude and column.
  alignas(64) Word word[kRows * 3 * kCoordinateWords];
  Words<F::kBits> identity[3];
  F scaled_d;

  LIMBWISE_INLINE static constexpr int start_of(int position, int coordinate) {
    return (((position / kColumns * 3) + coordinate) * kCoordinateWords) + (position % kColumns);
  }

  // A table overflows the first-level cache. This fetches as much of it as `count` positions take.
  LIMBWISE_INLINE void prefetch(int position, int count) const {
    constexpr int kShare = 3 * kCoordinateWords / kColumns;
    if (position >= kRows * kColumns) return;
    const Word* next = word + (position * kShare);
    for (int i = 0; i < count; ++i, next += kShare) {
#pragma GCC unroll 16
      for (int at = 0; at < kShare; at += 8) __builtin_prefetch(next + at);
    }
  }
};

namespace {

// `point` has odd order.
template <int A, class F, int Positions>
void fill(BaseTable<F, Positions>& table, Extended<F> point, const F& d) {
  using Table = BaseTable<F, Positions>;
  using Value = typename SingleOf<F>::Value;
  using Curve = Edwards<A>;
  table.scaled_d = times<Curve::kScale>(d);
  // Takes 1 / (k Z).
  const auto addend_words = [&](const Extended<F>& multiple, const F& factor) {
    const auto [first, second, t] = Curve::addend_of(multiple, factor, table.scaled_d);
    const auto words = [](const F& x) { return SingleOf<F>::canonical(Access::stored(x)); };
    return std::array{words(first), words(second), words(t)};
  };
  const auto identity = addend_words(Curve::from_affine(F(), F::one()), inverse(F(Curve::kScale)));
  for (std::size_t coordinate = 0; coordinate < 3; ++coordinate)
    table.identity[coordinate] = identity[coordinate];

  for (int position = 0; position < Table::kRows * Table::kColumns; ++position) {
    Extended<F> multiples[kMagnitudes] = {point};
    Value factors[kMagnitudes];
    for (int k = 0; k < kMagnitudes; ++k) {
      if (k > 0) Curve::template add<F>(multiples[k] = multiples[k - 1], point, table.scaled_d);
      const F divisor = times<Curve::kScale>(multiples[k].z);
      factors[k] = Access::stored(divisor);
    }
    Value scratch[kMagnitudes];
    SingleOf<F>::invert_all(factors, scratch, kMagnitudes);
    for (int k = 0; k < kMagnitudes; ++k) {
      for (int coordinate = 0;
           const Value& value : addend_words(multiples[k], Access::from_stored<F>(factors[k]))) {
        Word* const words = table.word + Table::start_of(position, coordinate++);
        for (int i = 0; i < Table::kWords; ++i)
          words[((i * kMagnitudes) + k) * Table::kColumns] = value.word[i];
      }
    }
    Curve::template add<F>(point = multiples[kMagnitudes - 1], multiples[kMagnitudes - 1], table.scaled_d);
  }
}

}  // namespace
}  // namespace limbwise::detail
