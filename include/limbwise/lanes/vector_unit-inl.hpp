// Instructions on Highway vectors of 64-bit lanes. Compiled once for each target; no include guard.

namespace limbwise::detail {
namespace {
namespace LIMBWISE_TARGET {
namespace hn = hwy::HWY_NAMESPACE;

// `Lane` is Word or double, whichever most registers hold: g++ copies a register at each cast.
template <int MaxLanes, class Lane>
struct VectorUnit {
  using Tag = hn::CappedTag<Lane, MaxLanes>;
  using Vector = hn::Vec<Tag>;
  using BitsTag = hn::Rebind<Word, Tag>;
  using Bits = hn::Vec<BitsTag>;
  using HalfTag = hn::Repartition<std::uint32_t, Tag>;

  static constexpr int kMaxLanes = MaxLanes;
  static constexpr bool kSizeless = HWY_HAVE_SCALABLE != 0;
  static constexpr bool kFewRegisters = HWY_TARGET == HWY_AVX2;
  // Those that a plan of spills may fill, or 0 where compilers do as well. g++ takes three instructions to
  // find each of its own spills on SVE, and clang spills more on AVX2 if a plan leaves it no register.
#if HWY_HAVE_SCALABLE
  static constexpr int kPlannedRegisters = 30;
#elif HWY_TARGET != HWY_AVX2
  static constexpr int kPlannedRegisters = 0;
#elif defined(__clang__)
  static constexpr int kPlannedRegisters = 15;
#else
  static constexpr int kPlannedRegisters = 16;
#endif

  // Registers are the compiler's own vectors. Highway's wrappers would cost clang a stack slot for each
  // operand, and a third of its compile time.
#if HWY_HAVE_SCALABLE
  using Value = Vector;
  LIMBWISE_HOT static Value unwrap(Vector vector) { return vector; }
#else
  using Value = decltype(Vector::raw);
  LIMBWISE_HOT static Value unwrap(Vector vector) { return vector.raw; }
#endif

  static int lanes() { return static_cast<int>(hn::Lanes(Tag())); }
  static Value zero() { return unwrap(hn::Zero(Tag())); }
  // Operands are aligned, except that g++ -O0 misplaces some temporaries.
  static Value load(const Word* from) { return unwrap(vector(hn::LoadU(BitsTag(), from))); }
  static Value load_shared(const Word* from) { return unwrap(vector(hn::Set(BitsTag(), *from))); }
  static void store(Word* to, Value value) { hn::StoreU(bits(Vector{value}), BitsTag(), to); }

  template <Step S>
  LIMBWISE_HOT static Value apply(Value a, Value b, Value c) {
    return fence<S>(unwrap(compute<S>(Vector{a}, Vector{b}, Vector{c})));
  }

  // Limits what the compiler may do with a step's result.
  template <Step S>
  LIMBWISE_HOT static Value fence(Value result) {
    if constexpr (is_hidden(S)) asm("" : "+" LIMBWISE_VECTOR_REGISTER(result));
    if constexpr (is_pinned(S)) asm volatile("" : : LIMBWISE_VECTOR_REGISTER(result));
    return result;
  }

 private:
  template <class Other>
  LIMBWISE_HOT static Vector vector(Other other) {
    return hn::BitCast(Tag(), other);
  }
  LIMBWISE_HOT static Bits bits(Vector vector) { return hn::BitCast(BitsTag(), vector); }

  template <Word Constant>
  LIMBWISE_HOT static Bits constant() {
    return hn::Load(BitsTag(), hidden_lanes<0, Constant, Constant, Constant, Constant>);
  }

  template <Word Mantissa, int Scale>
  LIMBWISE_HOT static Vector float_constant() {
    constexpr double kSize = static_cast<double>(Mantissa & ~kSignBit) * pow2(Scale);
    return vector(constant<std::bit_cast<Word>(kSize) | (Mantissa & kSignBit)>());
  }

  template <Step S>
  LIMBWISE_HOT static Vector compute(Vector a, Vector b, Vector c) {
    if constexpr (S.op == Op::constant) {
      return S.immediate == 0 ? hn::Zero(Tag()) : vector(constant<S.immediate>());
    } else if constexpr (S.op >= Op::wrapping_add && S.op <= Op::rotate_right) {
      return vector(on_bits<S>(bits(a), bits(b)));
    } else if constexpr (S.op < Op::float_constant) {
      return vector(on_integers<S>(bits(a), bits(b), bits(c)));
    } else if constexpr (S.op < Op::select) {
      return on_floats<S>(a, b, c);
    } else if constexpr (S.op == Op::select) {
      return select(a, b, c);
    } else {
      return across_lanes<S>(a, b, c);
    }
  }

  LIMBWISE_HOT static Vector select(Vector if_set, Vector if_clear, Vector mask) {
#if HWY_TARGET == HWY_AVX3
    // Highway's order of operands overwrites the mask, which g++ then copies for each entry of a table.
    if constexpr (MaxLanes == 8)
      return vector(
          Bits{_mm512_ternarylogic_epi64(bits(if_clear).raw, bits(mask).raw, bits(if_set).raw, 0xb8)});
#endif
    return hn::IfVecThenElse(mask, if_set, if_clear);
  }

  template <Step S>
  LIMBWISE_HOT static Bits on_integers(Bits a, Bits b, Bits c) {
    if constexpr (S.op == Op::add) {
      return hn::Add(a, b);
    } else if constexpr (S.op == Op::sub || S.op == Op::sub_products || S.op == Op::sub_multiple) {
      return hn::Sub(a, b);
    } else if constexpr (S.op == Op::spread) {
      return hn::Sub(hn::Zero(BitsTag()), a);
    } else if constexpr (S.op == Op::low_product && S.shift <= 32) {
      return hn::And(multiply32(a, b), constant<low_mask(S.shift)>());
    } else if constexpr (S.op == Op::low_product) {
      const Bits product = multiply52<false>(a, b, hn::Zero(BitsTag()));
      return S.shift == 52 ? product : hn::And(product, constant<low_mask(S.shift)>());
    } else if constexpr (S.op == Op::shift_left) {
      return S.shift == 1 ? hn::Add(a, a) : hn::ShiftLeft<S.shift>(a);
    } else if constexpr (S.op == Op::shift_right) {
      return hn::ShiftRight<S.shift>(a);
    } else if constexpr (S.op == Op::low_bits) {
      return hn::And(a, constant<low_mask(S.shift)>());
    } else if constexpr (S.op == Op::insert) {
      return hn::Or(a, hn::ShiftLeft<S.shift>(b));
    } else if constexpr (S.op == Op::mul32_add) {
      return S.accumulates ? hn::Add(c, multiply32(a, b)) : multiply32(a, b);
    } else {
      return multiply52 < S.op == Op::mul52_high_add > (a, b, c);
    }
  }

  template <Step S>
  LIMBWISE_HOT static Bits on_bits(Bits a, Bits b) {
    if constexpr (S.op == Op::wrapping_add) return hn::Add(a, b);
    if constexpr (S.op == Op::bit_and) return hn::And(a, b);
    if constexpr (S.op == Op::bit_xor) return hn::Xor(a, b);
    if constexpr (S.op == Op::rotate_right) return hn::RotateRight<S.shift>(a);
  }

  LIMBWISE_HOT static Bits multiply32(Bits a, Bits b) {
#if HWY_TARGET == HWY_SVE
    return hn::Mul(a, b);  // MulEven takes three instructions before SVE2
#else
    return hn::MulEven(hn::BitCast(HalfTag(), a), hn::BitCast(HalfTag(), b));
#endif
  }

#ifdef LIMBWISE_WITH_IFMA
  template <bool High>
  LIMBWISE_HOT static Bits multiply52(Bits a, Bits b, Bits c) {
    if constexpr (MaxLanes == 8) {
      return {High ? _mm512_madd52hi_epu64(c.raw, a.raw, b.raw) : _mm512_madd52lo_epu64(c.raw, a.raw, b.raw)};
    } else if constexpr (MaxLanes == 4) {
      return {High ? _mm256_madd52hi_epu64(c.raw, a.raw, b.raw) : _mm256_madd52lo_epu64(c.raw, a.raw, b.raw)};
    } else {
      return {High ? _mm_madd52hi_epu64(c.raw, a.raw, b.raw) : _mm_madd52lo_epu64(c.raw, a.raw, b.raw)};
    }
  }
#else
  template <bool High>
  static Bits multiply52(Bits a, Bits b, Bits c);
#endif

  template <Step S>
  LIMBWISE_HOT static Vector on_floats(Vector a, Vector b, Vector c) {
    static_assert(HWY_NATIVE_FMA || sizeof(S) == 0, "limbwise: FMA kernels need Highway's fused MulAdd");
    if constexpr (S.op == Op::float_constant) {
      return float_constant<S.immediate, S.shift>();
    } else if constexpr (S.op == Op::float_add) {
      return hn::Add(a, b);
    } else if constexpr (S.op == Op::float_sub || S.op == Op::float_sub_multiple) {
      return hn::Sub(a, b);
    } else if constexpr (S.op == Op::float_mul) {
      return hn::Mul(a, b);
    } else if constexpr (S.op == Op::float_mul_add || S.op == Op::float_round_mul_add ||
                         S.op == Op::float_mul_rest) {
      return hn::MulAdd(a, b, c);
    } else if constexpr (S.op == Op::float_round_add) {
      return hn::Add(a, c);
    } else if constexpr (S.op == Op::float_rest) {
      return hn::Sub(a, c);
    } else {
      // In the binade of this constant, a double's mantissa is the integer itself.
      const Vector binade = float_constant<Word{1} << 52, S.shift>();
      return S.op == Op::to_float ? hn::Sub(hn::Or(a, binade), binade) : hn::Xor(hn::Add(a, binade), binade);
    }
  }

  template <Step S>
  LIMBWISE_HOT static Vector across_lanes(Vector a, Vector b, Vector c) {
    if constexpr (S.op == Op::shuffle) {
      return shuffle<S.immediate>(a);
    } else if constexpr (S.op == Op::shuffle_choice) {
      return vector(hn::IfVecThenElse(bits(c), indices<(S.immediate >> 16)>(), indices<S.immediate>()));
    } else if constexpr (S.op == Op::shuffle_either) {
      return look_up(a, bits(c));
    } else if constexpr (S.op == Op::blend) {
      return blend<S.immediate>(a, b);
    } else if constexpr (S.op == Op::join) {
      return join<S.immediate>(a, b);
    } else if constexpr (S.op == Op::negate_lanes) {
      return negate<S.immediate>(a, b);
    } else if constexpr (S.op == Op::scale_lanes) {
#if HWY_HAVE_SCALABLE
      return hn::Shl(a, per_lane<S.immediate, shift_for_factor>());
#else
      return a << per_lane<S.immediate, shift_for_factor>();  // Shl is not always_inline here
#endif
    } else {
      static_assert(S.op == Op::float_scale_lanes);
      const Vector factors = vector(per_lane<S.immediate, double_bits>());
      return S.accumulates ? hn::MulAdd(a, factors, c) : hn::Mul(a, factors);
    }
  }

  template <Word Digits, Word (*Entry)(int), Word Step = 0>
  LIMBWISE_HOT static Bits per_lane() {
    return hn::Load(BitsTag(), hidden_lanes<Step, Entry(lane_digit(Digits, 0)), Entry(lane_digit(Digits, 1)),
                                            Entry(lane_digit(Digits, 2)), Entry(lane_digit(Digits, 3))>);
  }

  template <Word Digits>
  LIMBWISE_HOT static Vector shuffle(Vector a) {
    if constexpr (Digits == lane_digits(1, 0, 3, 2)) {
      return hn::Reverse2(Tag(), a);
    } else if constexpr (HWY_ARCH_X86 && MaxLanes == 4 && Digits == lane_digits(2, 3, 0, 1)) {
      return hn::ConcatLowerUpper(Tag(), a, a);
    } else if constexpr (HWY_ARCH_X86 && MaxLanes == 4 && Digits == lane_digits(0, 1, 0, 1)) {
      return hn::ConcatLowerLower(Tag(), a, a);
    } else if constexpr (HWY_ARCH_X86 && MaxLanes == 4) {
      return hn::Per4LaneBlockShuffle<lane_digit(Digits, 3), lane_digit(Digits, 2), lane_digit(Digits, 1),
                                      lane_digit(Digits, 0)>(a);
    } else {
      return look_up(a, indices<Digits>());
    }
  }

  // Eight lanes are two quads.
  template <Word Digits>
  LIMBWISE_HOT static Bits indices() {
    return per_lane<Digits, half_indices, half_indices(4) - half_indices(0)>();
  }

  // AVX2 permutes by a register only in 32-bit lanes.
  LIMBWISE_HOT static Vector look_up(Vector a, Bits from) {
    const auto halves = hn::IndicesFromVec(HalfTag(), hn::BitCast(HalfTag(), from));
    return vector(hn::TableLookupLanes(hn::BitCast(HalfTag(), a), halves));
  }

  template <Word Digits>
  LIMBWISE_HOT static Vector blend(Vector a, Vector b) {
    if constexpr (MaxLanes == 2 && (Digits & 0xff) == 0x10) return hn::OddEven(b, a);
#if HWY_ARCH_X86
    // Highway has no blend by an immediate, and a variable one costs up to three micro-operations.
    if constexpr (MaxLanes == 4 && std::is_same_v<Lane, double>) {
      constexpr int kLanes = lane_bits(Digits, 1);
      return Vector{_mm256_blend_pd(a.raw, b.raw, kLanes)};  // the integer one would delay doubles
    } else if constexpr (MaxLanes == 4) {
      constexpr int kHalves = lane_bits(Digits, 2);
      return vector(Bits{_mm256_blend_epi32(bits(a).raw, bits(b).raw, kHalves)});
    }
#endif
    return hn::IfVecThenElse(vector(per_lane<Digits, lane_mask>()), b, a);
  }

  template <Word Uppers>
  LIMBWISE_HOT static Vector join(Vector a, Vector b) {
    if constexpr (Uppers == 0) return hn::ConcatLowerLower(Tag(), b, a);
    if constexpr (Uppers == 1) return hn::ConcatLowerUpper(Tag(), b, a);
    if constexpr (Uppers == 2) return hn::ConcatUpperLower(Tag(), b, a);
    if constexpr (Uppers == 3) return hn::ConcatUpperUpper(Tag(), b, a);
  }

  template <Word Digits>
  LIMBWISE_HOT static Vector negate(Vector a, Vector bias) {
#if HWY_TARGET == HWY_AVX3
    constexpr auto kLanes = static_cast<__mmask8>(0x11 * lane_bits(Digits, 1));
    return hn::MaskedSubOr(a, hn::Mask<Tag>{kLanes}, bias, a);
#else
    return blend<Digits>(a, hn::Sub(bias, a));
#endif
  }
};

}  // namespace LIMBWISE_TARGET
}  // namespace
}  // namespace limbwise::detail
