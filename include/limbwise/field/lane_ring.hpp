// Montgomery's arithmetic on integers that lie across the lanes, for one modulus or for several side by side.
#pragma once

#include <algorithm>

#include "limbwise/field/multiword.hpp"
#include "limbwise/lanes/dispatch.hpp"
#include "limbwise/lanes/float_mode.hpp"
#include "limbwise/plan/shape.hpp"

namespace limbwise::detail {

// R is 2^(radix limbs).
struct LimbShape {
  int radix;
  int limbs;
};

// What clears a product's lower half.
enum class Rows : std::uint8_t {
  serial,       // ExistingGenericRedc, where each quotient digit waits for the last
  precomputed,  // ProposedGenericRedc, which leaves two columns to that, and a value below 3p
  lazy,         // the same with one such column
};

// A lazy reduction adds less than (rows + 2) p, so values stay below 128 p with no correction while R is at
// least 256 p.
inline constexpr int kMaxPrecomputedRows = 62;
inline constexpr int kSpareBitsAcrossLanes = 8;

// A column takes a product for each limb, as many again in a reduction, and a carry.
constexpr LimbShape limb_shape(int bits, Multiplier multiplier) {
  for (int radix = multiplier == Multiplier::int32 ? 30 : 52;; --radix) {
    const int limbs = (bits + kSpareBitsAcrossLanes + radix - 1) / radix;
    const int summand_bits = multiplier == Multiplier::int32 ? 2 * radix : radix + 1;
    if ((2 * limbs) + 2 <= 1 << (kWordBits - summand_bits)) return {.radix = radix, .limbs = limbs};
  }
}

namespace {

// Holds one value for each modulus, and multiplies those in place. Kernel is an AcrossLanes.
template <class Kernel, int Bits, Rows How>
class LaneRing {
  static constexpr Multiplier kUnit = Kernel::kMultiplier;
  static constexpr int kRadix = limb_shape(Bits, kUnit).radix;
  static constexpr int kLimbs = limb_shape(Bits, kUnit).limbs;
  static_assert(kUnit == Multiplier::int32 || kLimbs <= kMaxSplitLimbs);

 public:
  static constexpr int kMaxPack = Kernel::kMaxPack;
  static constexpr int kScale = kRadix * kLimbs;
  static constexpr int kMaxWords = ((kLimbs * kMaxPack) + Kernel::kMaxLanes - 1) & -Kernel::kMaxLanes;

 private:
  static constexpr int kByRows =
      How == Rows::serial ? 0 : kLimbs - 1 - static_cast<int>(How == Rows::precomputed);
  // The rows take up to 16 KiB, and serve as many stages as that needs.
  static constexpr int kRows = [] {
    const int fitting = std::clamp(2048 / kMaxWords, 1, kMaxPrecomputedRows);
    const int stages = std::max(1, (kByRows + fitting - 1) / fitting);
    return (kByRows + stages - 1) / stages;
  }();

 public:
  struct Value {
    alignas(64) Word word[kMaxWords];
  };

  // The moduli, and what depends on them alone.
  struct Divisor {
    // modulus_at(i) has a `value` and a `minus_inverse`, for each of the pack.
    template <class ModulusAt>
    explicit Divisor(const ModulusAt& modulus_at) {
      for (int i = 0; i < pack(); ++i) {
        set(modulus.word, i, modulus_at(i).value);
        minus_inverses[i] = modulus_at(i).minus_inverse;
      }
      if constexpr (kRows != 0) LaneRing(*this).precompute(rows);
    }

    Value modulus{};
    alignas(64) Word rows[(kRows * kMaxWords) + 1]{};
    Word minus_inverses[kMaxPack]{};
  };

  static int pack() { return Kernel::pack(); }
  static int words() { return Kernel::width(kLimbs); }

  explicit LaneRing(const Divisor& divisor) : divisor_(divisor) { wipe(state_); }
  LaneRing(const LaneRing&) = delete;
  LaneRing& operator=(const LaneRing&) = delete;
  ~LaneRing() { wipe(state_); }

  [[nodiscard]] Word* held() { return state_.padded + kBlockWords; }

  // One integer of a value becomes x 2^Shift.
  template <int Shift = 0>
  static void set(Word* value, int index, const Words<Bits>& x) {
    auto shifted = shifted_left<Shift>(x);
    const int stride = pack();
#pragma GCC unroll 80
    for (int i = 0; i < kLimbs; ++i)
      value[(i * stride) + index] =
          to_factor<kUnit>(bits_of(shifted.word, shifted.kCount, i * kRadix) & low_mask(kRadix));
    wipe(shifted);
  }

  // Below the modulus, after a product of less than the modulus times R.
  Words<Bits> get(int index, const Words<Bits>& modulus) {
    Words<kScale + (2 * kWordBits)> whole{};
    const int stride = pack();
#pragma GCC unroll 80
    for (int i = 0; i < kLimbs; ++i)
      insert_bits(whole.word, i * kRadix, from_factor<kUnit>(held()[(i * stride) + index]));
    constexpr int kDoublings = bit_length(How == Rows::lazy ? kRows + 3U : 2U) - 1;
    auto value = slice<0, Bits + kWordBits>(whole);
    auto multiple = slice<0, Bits + kWordBits>(shifted_left<kDoublings>(modulus));
    for (int i = 0; i <= kDoublings; ++i) {
      if (i > 0) multiple = slice<1, Bits + kWordBits>(multiple);
      subtract_if_fits(value, multiple);
    }
    wipe(whole);
    wipe(multiple);
    return slice<0, Bits>(value);
  }

  // These divide by R too.
  void multiply(const Word* other) {
    Kernel::multiply(sums_at(0), other, held(), kLimbs);
    reduce();
  }
  void square() {
    Kernel::square(sums_at(0), held(), kLimbs);
    reduce();
  }

  // x y / 2^Bits, below the modulus, for a product of less than the modulus times 2^Bits. A square is faster
  // if both are one object.
  Words<Bits> product(const Words<Bits>& x, const Words<Bits>& y, const Words<Bits>& modulus) {
    // The shifts make up for the larger R.
    constexpr int kExcess = kScale - Bits;
    if (&x == &y && kExcess % 2 == 0) {
      set<kExcess / 2>(held(), 0, x);
      square();
    } else {
      set<kExcess>(held(), 0, x);
      set(state_.digits, 0, y);
      multiply(state_.digits);
    }
    return get(0, modulus);
  }

  static void look_up(Word* chosen, const Word* entries, int count, const Word* indices) {
    Kernel::look_up(chosen, entries, count, indices, kLimbs);
  }

 private:
  static constexpr int kSumWords = (2 * kMaxWords) + kBlockWords;

  ColumnSums sums_at(int column) {
    return {.low = state_.low + (column * pack()), .high = state_.high + (column * pack())};
  }

  // Adds the multiple of the modulus that clears a column, and carries that on.
  void clear_column(int column) {
    const ColumnSums sums = sums_at(column);
    Word* const carries = state_.carries;
    for (int i = 0; i < pack(); ++i)
      state_.digits[i] =
          to_factor<kUnit>(((sums.low[i] + carries[i]) * divisor_.minus_inverses[i]) & low_mask(kRadix));
    Kernel::add_rows(sums, state_.digits, 1, divisor_.modulus.word, kLimbs);
    for (int i = 0; i < pack(); ++i) carries[i] = ((sums.low[i] + carries[i]) >> kRadix) + sums.high[i];
  }

  // Digit i of a stage of k stands for itself times row i, which is 2^(radix (i - k)), so no digit waits for
  // another.
  void reduce() {
    std::memset(state_.carries, 0, sizeof state_.carries);
    int column = 0;
    while (column < kByRows) {
      const int count = kByRows - column < kRows ? kByRows - column : kRows;
      Kernel::carry(state_.digits, state_.carries, sums_at(column), count, kRadix);
      column += count;
      Kernel::add_rows(sums_at(column), state_.digits, count, divisor_.rows + ((kRows - count) * words()),
                       kLimbs);
    }
    for (; column < kLimbs; ++column) clear_column(column);
    Kernel::carry(held(), state_.carries, sums_at(kLimbs), kLimbs, kRadix);
  }

  // Each row is the next divided by 2^radix.
  void precompute(Word* rows) {
    for (int i = 0; i < pack(); ++i) state_.low[i] = 1;
    for (Word* row = rows + (kRows * words()); row != rows;) {
      clear_column(0);
      Kernel::carry(row -= words(), state_.carries, sums_at(1), kLimbs, kRadix);
      wipe(state_);
      for (int i = 0; i < kLimbs * pack(); ++i) state_.low[i] = from_factor<kUnit>(row[i]);
    }
  }

  struct alignas(64) State {
    Word padded[kMaxWords + (2 * kBlockWords)];
    Word low[kSumWords];
    Word high[kSumWords];
    Word digits[kMaxWords];
    Word carries[kMaxPack];
  };

  const Divisor& divisor_;
  State state_;
};

struct OnAnyMultiplier {
  template <Multiplier Unit>
  static constexpr bool kRunsOn = true;
  // A ring bounds its own stack.
  static constexpr int kLiveElementCount = 0;
  template <Multiplier Unit>
  static constexpr int kLimbCount = 0;
  static constexpr bool prefers_int32_to_fma() { return false; }
};

// Calls `work` with the engine, if that has vectors. Returns what `work` does, and otherwise false.
template <class Work>
bool with_vector_engine(Selection selection, const Work& work) {
  bool done = false;
  dispatch<OnAnyMultiplier>(
      [&]<class Engine>(Engine engine) {
        if constexpr (Engine::kIsa != Isa::scalar) {
          [[maybe_unused]] const FloatModeFor<Engine::kMultiplier, Rounding::towards_zero> mode;
          done = work(engine);
        }
      },
      Engines{}, selection);
  return done;
}

// LaneRing::product for a declared prime. False where words are faster.
template <class Prime, int Bits>
[[gnu::noinline]] bool product_across_lanes(Words<Bits>& product, const Words<Bits>& x,
                                            const Words<Bits>& y) {
  using Whole = WholeWords<words_for(Bits)>;
  static constexpr struct {
    Whole value = words_of<Whole::kCount * kWordBits>(Prime::kShape.value());
    Word minus_inverse = 0 - word_inverse(Prime::kWords[0]);
  } kModulus;
  return with_vector_engine(selection_for_one_task(Secrecy::secret), [&]<class Engine>(Engine /*engine*/) {
    using Kernel = typename Engine::template Across<Packing::one>;
    constexpr bool kGains =
        Kernel::kMultiplier == Multiplier::ifma || (Kernel::kMultiplier != Multiplier::int32 && Bits > 1984);
    if constexpr (kGains) {
      using Ring = LaneRing<Kernel, Whole::kCount * kWordBits, Rows::precomputed>;
      const auto& divisor =
          compute_once([] { return typename Ring::Divisor([](int /*i*/) { return kModulus; }); });
      const auto left = __builtin_bit_cast(Whole, x);
      const auto right = __builtin_bit_cast(Whole, y);
      product = __builtin_bit_cast(Words<Bits>,
                                   Ring(divisor).product(left, &x == &y ? left : right, kModulus.value));
    }
    return kGains;
  });
}

}  // namespace
}  // namespace limbwise::detail
