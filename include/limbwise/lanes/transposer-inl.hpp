// Moves words between each lane's own address and rows in lane order. Compiled once for each target; no
// include guard.
namespace limbwise::detail {
namespace {
namespace LIMBWISE_TARGET {

// Whole rows are stored, since a vector load would wait for narrower stores.
template <int Lanes, class = std::make_integer_sequence<int, Lanes>>
class Transposer;

template <int Lanes, int... Lane>
class Transposer<Lanes, std::integer_sequence<int, Lane...>> {
 public:
  // Each lane's words are behind a pointer, or anything else that takes an index.
  template <int Count, class... From>
  static inline void gather(Word* rows, From... lane) {
    constexpr int kPaired = Lanes > 1 && (std::is_pointer_v<From> && ...) ? Count & -2 : 0;
    if constexpr (kPaired > 0) {
      const Word* const from[] = {lane...};
#pragma GCC unroll 16
      for (int i = 0; i < kPaired; i += 2) {
        Row<Lanes> even;
        Row<Lanes> odd;
        load_pairs<Lanes>(even, from, i);
        load_pairs<Lanes>(odd, from + 1, i);
        exchange(even, odd);
        __builtin_memcpy(rows + (i * Lanes), &even, sizeof even);
        __builtin_memcpy(rows + ((i + 1) * Lanes), &odd, sizeof odd);
      }
    }
#pragma GCC unroll 16
    for (int i = kPaired; i < Count; ++i) {
      const Row<Lanes> row{lane[i]...};
      __builtin_memcpy(rows + (i * Lanes), &row, sizeof row);
    }
  }

  template <int Count, class... To>
  static inline void scatter(const Word* rows, To*... lane) {
    constexpr int kPaired = Lanes > 1 ? Count & -2 : 0;
    if constexpr (kPaired > 0) {
#pragma GCC unroll 16
      for (int i = 0; i < kPaired; i += 2) {
        Row<Lanes> pairs[2];
        __builtin_memcpy(pairs, rows + (i * Lanes), sizeof pairs[0]);
        __builtin_memcpy(pairs + 1, rows + ((i + 1) * Lanes), sizeof pairs[0]);
        exchange(pairs[0], pairs[1]);
        (store_pair < Lane & -2 > (lane + i, pairs[Lane % 2]), ...);
      }
    }
    for (int i = kPaired; i < Count; ++i) ((lane[i] = rows[(i * Lanes) + Lane]), ...);
  }

 private:
  template <int Count>
  struct RowOf {
    // NOLINTNEXTLINE(modernize-use-using): g++ would drop the size
    typedef Word Type __attribute__((vector_size(sizeof(Word) * Count)));
  };
  template <int Count>
  using Row = typename RowOf<Count>::Type;

  // Two neighbouring words from every other lane.
  template <int Count>
  LIMBWISE_HOT static void load_pairs(Row<Count>& pairs, const Word* const* lanes, int index) {
    if constexpr (Count == 2) {
      __builtin_memcpy(&pairs, *lanes + index, sizeof pairs);
    } else {
      Row<Count / 2> lower;
      Row<Count / 2> upper;
      load_pairs<Count / 2>(lower, lanes, index);
      load_pairs<Count / 2>(upper, lanes + (Count / 2), index);
      if constexpr (Count == 4) pairs = __builtin_shufflevector(lower, upper, 0, 1, 2, 3);
      if constexpr (Count == 8) pairs = __builtin_shufflevector(lower, upper, Lane...);
    }
  }

  template <int First>
  LIMBWISE_HOT static void store_pair(Word* to, const Row<Lanes>& pairs) {
    __builtin_memcpy(to, reinterpret_cast<const Word*>(&pairs) + First, 2 * sizeof(Word));
  }

  // The odd words of the first with the even words of the second.
  LIMBWISE_HOT static void exchange(Row<Lanes>& first, Row<Lanes>& second) {
    const Row<Lanes> evens = __builtin_shufflevector(first, second, (Lane & -2) + (Lane % 2 * Lanes)...);
    second = __builtin_shufflevector(first, second, (Lane | 1) + (Lane % 2 * Lanes)...);
    first = evens;
  }
};

}  // namespace LIMBWISE_TARGET
}  // namespace
}  // namespace limbwise::detail
