// Multiplies limbs that lie across a vector's lanes. Compiled once for each target; no include guard.

namespace limbwise::detail {
namespace {
namespace LIMBWISE_TARGET {

// All but int32 act as IFMA does, and sum the low and the high 52 bits of their products apart. FMA's factors
// are doubles, and it needs rounding towards zero.
template <int MaxLanes, Multiplier Unit>
struct LimbUnit {
  using Tag = hn::CappedTag<Word, MaxLanes>;
  using Vector = hn::Vec<Tag>;
  static constexpr bool kSplits = Unit != Multiplier::int32;

  LIMBWISE_HOT static void add_product(Vector& low, Vector& high, Vector x, Vector y) {
    record_frame_if_unoptimised();
    using Plain = VectorUnit<MaxLanes, Word>;
    if constexpr (Unit == Multiplier::int32) {
      low = Vector{Plain::template apply<Step{.op = Op::mul32_add, .accumulates = true}>(
          Plain::unwrap(x), Plain::unwrap(y), Plain::unwrap(low))};
    } else if constexpr (Unit == Multiplier::ifma) {
      low = Vector{Plain::template apply<Step{.op = Op::mul52_low_add}>(Plain::unwrap(x), Plain::unwrap(y),
                                                                        Plain::unwrap(low))};
      high = Vector{Plain::template apply<Step{.op = Op::mul52_high_add}>(Plain::unwrap(x), Plain::unwrap(y),
                                                                          Plain::unwrap(high))};
    } else if constexpr (Unit == Multiplier::int64) {
      low = hn::Add(low, hn::And(hn::Mul(x, y), hn::Set(Tag(), low_mask(52))));
      high = hn::Add(high, hn::MulHigh(hn::ShiftLeft<kWordBits - 52>(x), y));
    } else {
      // Each lands in a binade whose mantissa is that half of the product.
      const RealTag reals;
      const auto upper =
          hidden(hn::MulAdd(hn::BitCast(reals, x), hn::BitCast(reals, y), hn::Set(reals, 0x1p104)));
      const auto rest = hidden(hn::Sub(hn::Set(reals, 0x1p104 + 0x1p52), upper));
      high = hn::Add(high, hn::BitCast(Tag(), upper));
      low = hn::Add(
          low, hn::BitCast(Tag(), hidden(hn::MulAdd(hn::BitCast(reals, x), hn::BitCast(reals, y), rest))));
      // Clang would make all of a block's products before any sum, and spill.
      constexpr Step kPinned{.op = Op::mul32_add, .accumulates = true};
      Plain::template fence<kPinned>(Plain::unwrap(high));
      Plain::template fence<kPinned>(Plain::unwrap(low));
    }
  }

  LIMBWISE_HOT static Vector to_factor(Vector digit) {
    if constexpr (Unit != Multiplier::fma) return digit;
    const auto binade = hn::Set(RealTag(), 0x1p52);
    // Rounding towards zero gives a plus sign to a difference of zero.
    return hn::BitCast(Tag(), hidden(hn::Sub(hn::Or(hn::BitCast(RealTag(), digit), binade), binade)));
  }

 private:
  using RealTag = hn::Rebind<double, Tag>;

  LIMBWISE_HOT static hn::Vec<RealTag> hidden(hn::Vec<RealTag> value) {
    using Reals = VectorUnit<MaxLanes, double>;
    return hn::Vec<RealTag>{Reals::template fence<Step{.op = Op::float_mul}>(Reals::unwrap(value))};
  }
};

}  // namespace LIMBWISE_TARGET
}  // namespace
}  // namespace limbwise::detail
