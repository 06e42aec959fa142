// Four lanes on NEON, as a pair of vectors, or two in the first of them. No include guard.

namespace limbwise::detail {
namespace {
namespace LIMBWISE_TARGET {

template <int Lanes, class Lane>
struct NeonUnit {
  using Half = VectorUnit<2, Lane>;
  using HalfValue = typename Half::Value;

  // NEON multiplies packed 32-bit lanes, so each value also names its low words in that form. The compiler
  // drops whichever form goes unused.
  struct Value {
    HalfValue front;
    HalfValue back;
    uint32x4_t packed;
  };

  static constexpr int kMaxLanes = Lanes;
  static constexpr bool kSizeless = false;
  static constexpr bool kFewRegisters = false;
  static constexpr int kPlannedRegisters = 0;

  static int lanes() { return kMaxLanes; }
  static Value zero() { return join(Half::zero(), Half::zero()); }
  static Value load(const Word* from) { return join(Half::load(from), Half::load(from + Lanes - 2)); }
  static Value load_shared(const Word* from) {
    return join(Half::load_shared(from), Half::load_shared(from));
  }
  static void store(Word* to, Value value) {
    Half::store(to, value.front);
    if constexpr (Lanes == 4) Half::store(to + 2, value.back);
  }

  template <Step S>
  LIMBWISE_HOT static Value apply(const Value& a, const Value& b, const Value& c) {
    if constexpr (S.op == Op::shuffle_choice) {
      return c;
    } else if constexpr (S.op == Op::mul32_add && S.accumulates) {
      const uint64x2_t front =
          vmlal_u32(bit_cast<uint64x2_t>(c.front), vget_low_u32(a.packed), vget_low_u32(b.packed));
      const HalfValue fenced = Half::template fence<S>(bit_cast<HalfValue>(front));
      if constexpr (Lanes == 2) return join(fenced, fenced);
      const uint64x2_t back = vmlal_high_u32(bit_cast<uint64x2_t>(c.back), a.packed, b.packed);
      return join(fenced, Half::template fence<S>(bit_cast<HalfValue>(back)));
    } else if constexpr (S.op == Op::mul32_add) {
      return {.front = bit_cast<HalfValue>(vmull_u32(vget_low_u32(a.packed), vget_low_u32(b.packed))),
              .back = bit_cast<HalfValue>(vmull_high_u32(a.packed, b.packed)),
              .packed = vmulq_u32(a.packed, b.packed)};
    } else if constexpr (S.op == Op::shuffle) {
      return shuffle<S.immediate>(a);
    } else if constexpr (S.op == Op::shuffle_either) {
      return apply<Step{.op = Op::select}>(shuffle<(S.immediate >> 16)>(a), shuffle<S.immediate>(a), c);
    } else {
      const HalfValue front = half<S, 0>(a.front, b.front, c.front);
      Value result = join(front, Lanes == 2 ? front : half<S, 1>(a.back, b.back, c.back));
      if constexpr (S.op == Op::shift_left && S.shift == 1) result.packed = vaddq_u32(a.packed, a.packed);
      return result;
    }
  }

 private:
  template <class To, class From>
  LIMBWISE_HOT static To bit_cast(From from) {
    return __builtin_bit_cast(To, from);
  }

  LIMBWISE_HOT static Value join(HalfValue front, HalfValue back) {
    return {
        .front = front,
        .back = back,
        .packed = vuzp1q_u32(bit_cast<uint32x4_t>(front), bit_cast<uint32x4_t>(Lanes == 2 ? front : back))};
  }

  template <Word Digits>
  LIMBWISE_HOT static Value shuffle(const Value& a) {
    constexpr int kFrom[] = {lane_digit(Digits, 0), lane_digit(Digits, 1), lane_digit(Digits, 2),
                             lane_digit(Digits, 3)};
    return join(__builtin_shufflevector(a.front, a.back, kFrom[0], kFrom[1]),
                __builtin_shufflevector(a.front, a.back, kFrom[2], kFrom[3]));
  }

  // A half whose two lanes agree often needs no instruction.
  template <Step S, int Index>
  LIMBWISE_HOT static HalfValue half(HalfValue a, HalfValue b, HalfValue c) {
    constexpr Word kDigits = (S.immediate >> (8 * Index)) & 0xff;
    if constexpr (S.op < Op::blend) {
      return Half::template apply<S>(a, b, c);
    } else if constexpr (S.op == Op::blend && (kDigits == 0 || kDigits == 0x11)) {
      return kDigits == 0 ? a : b;
    } else if constexpr (S.op == Op::negate_lanes && (kDigits == 0 || kDigits == 0x11)) {
      return kDigits == 0 ? a : Half::template apply<Step{.op = Op::sub}>(b, a, c);
    } else if constexpr (S.op == Op::scale_lanes && (kDigits == 0 || kDigits == 0x11)) {
      return kDigits == 0 ? Half::zero() : a;
    } else {
      return Half::template apply<Step{.op = S.op, .accumulates = S.accumulates, .immediate = kDigits}>(a, b,
                                                                                                        c);
    }
  }
};

}  // namespace LIMBWISE_TARGET
}  // namespace
}  // namespace limbwise::detail
