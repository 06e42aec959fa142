// Products of large integers whose limbs lie across the lanes. Compiled once for each target; no include
// guard.
//
// A few vectors of columns stay in registers while every product that falls in them is added. One factor's
// digit is in all lanes, and the other is read from wherever it lines up, so nothing moves between lanes.

namespace limbwise::detail {
namespace {
namespace LIMBWISE_TARGET {

template <int MaxLanes, Multiplier Unit, Packing Pack>
class AcrossLanes {
  using Limbs = LimbUnit<MaxLanes, Unit>;
  using Tag = typename Limbs::Tag;
  using Vector = typename Limbs::Vector;

 public:
  static constexpr Multiplier kMultiplier = Unit;
  static constexpr int kMaxLanes = MaxLanes;
  static constexpr int kMaxPack = Pack == Packing::whole_vector ? MaxLanes : 1 + static_cast<int>(Pack);

  static int lanes() { return static_cast<int>(hn::Lanes(Tag())); }
  static int pack() {
    record_frame_if_unoptimised();
    return Pack == Packing::whole_vector ? lanes() : kMaxPack;
  }
  // The words of the vectors that some limbs take.
  static int width(int limbs) { return ((limbs * pack()) + lanes() - 1) & -lanes(); }

  [[gnu::flatten, gnu::noinline]] static void multiply(ColumnSums sums, const Word* x, const Word* y,
                                                       int limbs) {
    record_frame();
    ProductBlock::template columns<false>(sums, x, y, limbs);
  }
  [[gnu::flatten, gnu::noinline]] static void square(ColumnSums sums, const Word* x, int limbs) {
    record_frame();
    ProductBlock::template columns<true>(sums, x, x, limbs);
  }

  // Adds each of `count` digits times its row. Rows are width(limbs) apart.
  [[gnu::flatten, gnu::noinline]] static void add_rows(ColumnSums sums, const Word* digits, int count,
                                                       const Word* rows, int limbs) {
    record_frame();
    const int stride = width(limbs);
    int at = 0;
    // Few vectors at once would wait for their own sums, so five are rather taken together.
    for (; stride - at >= 4 * lanes(); at += 4 * lanes()) {
      if (stride - at == 5 * lanes() || stride - at == 10 * lanes()) {
        Block<0, 1, 2, 3, 4>::rows(sums, at, digits, count, rows, stride);
        at += lanes();
      } else {
        Block<0, 1, 2, 3>::rows(sums, at, digits, count, rows, stride);
      }
    }
    if (stride - at == 3 * lanes()) Block<0, 1, 2>::rows(sums, at, digits, count, rows, stride);
    if (stride - at == 2 * lanes()) Block<0, 1>::rows(sums, at, digits, count, rows, stride);
    if (stride - at == lanes()) Block<0>::rows(sums, at, digits, count, rows, stride);
  }

  // Turns `count` columns into factors, and updates each integer's carry. Two integers or more take a short
  // vector along the chain, which is section VI.B's carry propagation.
  [[gnu::flatten, gnu::noinline]] static void carry(Word* digits, Word* carries, ColumnSums sums, int count,
                                                    int radix) {
    if constexpr (Limbs::kSplits) radix = 52;
    if constexpr (Pack == Packing::one) {
      Word carried = *carries;
#pragma GCC unroll 4
      for (int i = 0; i < count; ++i) {
        const Word column = sums.low[i] + carried;
        digits[i] = to_factor<Unit>(column & low_mask(radix));
        carried = (column >> radix) + (Limbs::kSplits ? sums.high[i] : 0);
      }
      *carries = carried;
    } else {
      using Short = LimbUnit<kMaxPack, Unit>;
      const typename Short::Tag tag;
      auto carried = hn::LoadU(tag, carries);
      const int end = count * pack();
#pragma GCC unroll 2
      for (int at = 0; at < end; at += pack()) {
        const auto column = hn::Add(hn::LoadU(tag, sums.low + at), carried);
        hn::StoreU(Short::to_factor(hn::And(column, hn::Set(tag, low_mask(radix)))), tag, digits + at);
        carried = hn::ShiftRightSame(column, radix);
        if constexpr (Limbs::kSplits) carried = hn::Add(carried, hn::LoadU(tag, sums.high + at));
      }
      hn::StoreU(carried, tag, carries);
    }
  }

  // Reads all `count` entries, width(limbs) apart, and keeps the one that each integer's secret index names.
  [[gnu::flatten, gnu::noinline]] static void look_up(Word* chosen, const Word* entries, int count,
                                                      const Word* indices, int limbs) {
    record_frame();
    const int stride = width(limbs);
    int at = 0;
    for (; stride - at >= 4 * lanes(); at += 4 * lanes())
      Block<0, 1, 2, 3>::choose(chosen + at, entries + at, count, indices, stride);
    for (; at < stride; at += lanes()) Block<0>::choose(chosen + at, entries + at, count, indices, stride);
  }

 private:
  template <int Index>
  using VectorAt = Vector;

  LIMBWISE_HOT static Vector load(const Word* from) {
    record_frame_if_unoptimised();
    return hn::LoadU(Tag(), from);
  }

  // One limb of each integer, in all of that integer's lanes.
  LIMBWISE_HOT static Vector spread(const Word* limb) {
    if constexpr (Pack == Packing::one) return hn::Set(Tag(), *limb);
    if constexpr (Pack == Packing::two) return hn::LoadDup128(Tag(), limb);
    if constexpr (Pack == Packing::whole_vector) return load(limb);
  }

  // The limbs whose squares fall in a vector of columns, and zero in its odd columns.
  LIMBWISE_HOT static Vector on_diagonal(const Word* limbs) {
    if constexpr (Pack == Packing::whole_vector) return load(limbs);
    const auto lane = hn::Iota(Tag(), 0);
    const auto stride = hn::Set(Tag(), Word{kMaxPack});
    const auto from = hn::Or(hn::ShiftRight<1>(hn::AndNot(hn::Set(Tag(), Word{2 * kMaxPack} - 1), lane)),
                             hn::And(lane, hn::Set(Tag(), Word{kMaxPack} - 1)));
    return hn::IfThenZeroElse(hn::TestBit(lane, stride),
                              hn::TableLookupLanes(load(limbs), hn::IndicesFromVec(Tag(), from)));
  }

  // For the vector at word `at` of a block whose first column is the square of `middle`. So far it has the
  // products of the limbs below that one. A later limb meets only those above itself.
  LIMBWISE_HOT static void finish_square(Vector& low, Vector& high, const Word* middle, int at) {
    Word products = 0;
    const int end = at + lanes() - pack();
#pragma GCC unroll 16
    for (int skipped = 0; 2 * skipped < end; skipped += pack(), products += 2) {
      Vector others = load(middle + at - skipped);
      const int below = (2 * skipped) + pack() - at;
      if (below > 0) others = hn::And(others, load(kZerosThenOnes.word + kBlockWords - below));
      Limbs::add_product(low, high, spread(middle + skipped), others);
    }
    low = hn::Add(low, low);
    high = hn::Add(high, high);
    if ((at & ((2 * pack()) - 1)) == 0) {
      const Vector limbs = on_diagonal(middle + (at / 2));
      Limbs::add_product(low, high, limbs, limbs);
      ++products;
    }
    if constexpr (Unit == Multiplier::fma) {
      low = hn::Add(low, hn::Set(Tag(), kMinusBiases.word[products][0]));
      high = hn::Add(high, hn::Set(Tag(), kMinusBiases.word[products][1]));
    }
  }

  // SVE vectors cannot form an array, so a block's sums are parameters.
  template <int... Index>
  struct Block {
    static constexpr int kVectors = sizeof...(Index);

    LIMBWISE_HOT static void rows(ColumnSums sums, int at, const Word* digits, int count, const Word* rows,
                                  int stride) {
      run_rows({.low = sums.low + at, .high = sums.high + at}, digits, count, rows + at, stride,
               unbiased<Index>(0, count)..., unbiased<Index>(1, count)...);
    }

    // A square takes each pair of limbs once, doubles the sums, and adds the diagonal.
    template <bool Square>
    LIMBWISE_HOT static void columns(ColumnSums sums, const Word* x, const Word* y, int limbs) {
      const int span = whole_groups(kVectors * lanes(), pack());
      for (int column = 0; column < 2 * limbs; column += span) {
        const int first = column < limbs ? 0 : column - limbs + 1;
        const int last = Square ? column / 2 : column + span;
        const int count = (last < limbs ? last : limbs) - first;
        const int whole = count > 0 ? count : 0;
        run_columns<Square>(sums, x + (first * pack()), y + ((column - first) * pack()), whole, x,
                            column * pack(), unbiased<Index>(0, whole)..., unbiased<Index>(1, whole)...);
      }
    }

    LIMBWISE_HOT static void choose(Word* chosen, const Word* entries, int count, const Word* indices,
                                    int stride) {
      run_choice(chosen, entries, count, spread(indices), stride, unbiased<Index>(0, 0)...);
    }

   private:
    // What the low or the high sum of so many products starts from.
    template <int Which>
    LIMBWISE_HOT static Vector unbiased(int half, int products) {
      if constexpr (Unit != Multiplier::fma) return hn::Zero(Tag());
      return hn::Set(Tag(), kMinusBiases.word[products][half]);
    }

    LIMBWISE_HOT static void store(ColumnSums sums, VectorAt<Index>... low, VectorAt<Index>... high) {
      (hn::StoreU(low, Tag(), sums.low + (Index * lanes())), ...);
      if constexpr (Limbs::kSplits) (hn::StoreU(high, Tag(), sums.high + (Index * lanes())), ...);
    }

    LIMBWISE_HOT static void run_rows(ColumnSums sums, const Word* digits, int count, const Word* row,
                                      int stride, VectorAt<Index>... low, VectorAt<Index>... high) {
      add_products(digits, count, row, stride, low..., high...);
      store(sums, hn::Add(low, load(sums.low + (Index * lanes())))...,
            (Limbs::kSplits ? hn::Add(high, load(sums.high + (Index * lanes()))) : high)...);
    }

    LIMBWISE_HOT static void add_products(const Word* digits, int count, const Word* row, int stride,
                                          VectorAt<Index>&... low, VectorAt<Index>&... high) {
      for (const Word* const end = digits + (count * pack()); digits != end; digits += pack()) {
        const Vector digit = spread(digits);
        (Limbs::add_product(low, high, digit, load(row + (Index * lanes()))), ...);
        row = opaque(row + stride);  // g++ would keep earlier loads, and spill the sums
      }
    }

    template <bool Square>
    LIMBWISE_HOT static void run_columns(ColumnSums sums, const Word* digits, const Word* row, int count,
                                         const Word* x, int at, VectorAt<Index>... low,
                                         VectorAt<Index>... high) {
      add_products(digits, count, row, -pack(), low..., high...);
      if constexpr (Square) (finish_square(low, high, x + (at / 2), Index * lanes()), ...);
      store({.low = sums.low + at, .high = sums.high + at}, low..., high...);
    }

    LIMBWISE_HOT static void run_choice(Word* chosen, const Word* entry, int count, Vector index, int stride,
                                        VectorAt<Index>... kept) {
      for (int k = 0; k < count; ++k, entry += stride) {
        using Plain = VectorUnit<MaxLanes, Word>;
        const Vector mask{Plain::template fence<Step{.op = Op::low_product}>(
            Plain::unwrap(hn::VecFromMask(Tag(), hn::Eq(index, hn::Zero(Tag())))))};
        ((kept = hn::OrAnd(kept, mask, load(entry + (Index * lanes())))), ...);
        index = hn::Sub(index, hn::Set(Tag(), 1));
      }
      (hn::StoreU(kept, Tag(), chosen + (Index * lanes())), ...);
    }
  };

  // A wider block wastes more on the zeros beyond a factor's ends.
  using ProductBlock = std::conditional_t<Pack == Packing::whole_vector || Unit == Multiplier::int32,
                                          Block<0, 1, 2, 3>, Block<0, 1>>;
};

}  // namespace LIMBWISE_TARGET
}  // namespace
}  // namespace limbwise::detail
