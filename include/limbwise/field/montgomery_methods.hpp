// The four forms of Montgomery's reduction in Ren, Suda and Suppakitpaisarn, for one integer in whole words.
#pragma once

#include "limbwise/field/word_product.hpp"
#include "limbwise/plan/shape.hpp"

namespace limbwise {

/// The two that are specific take a prime 2^l F - 1.
enum class Redc : std::uint8_t {
  existing_generic,   ///< A row for each word, which waits for the row before.
  existing_specific,  ///< The same without the words of p + 1 that are zero.
  proposed_generic,   ///< All but two rows are precomputed, and wait for nothing. For three words or more.
  proposed_specific,  ///< Two Karatsuba products by F. For an l within a word of half the length.
};

namespace detail {
namespace {

// Each takes t < p R and gives t / R below 2p, where R is 2^kScale. Only the proposed ones take another
// Radix.
template <class Prime, bool UseAdx, int Radix = kWordBits>
class MontgomeryMethods {
  static constexpr Shape kShape = Prime::kShape;
  static constexpr int kCount = words_for(kShape.bits);
  static constexpr int kLimbs = (kShape.bits + Radix - 1) / Radix;
  static constexpr int kHalf = (kLimbs + 1) / 2 * Radix;
  static constexpr int kTwos = (kShape.value() + Integer(1)).trailing_zeros();

 public:
  static constexpr int kScale = kLimbs * Radix;
  using Double = Words<2 * kScale>;
  using Loose = WholeWords<kCount + 1>;

  static constexpr bool applies(Redc method) {
    if (method == Redc::existing_specific) return kTwos >= Radix;
    if (method == Redc::proposed_generic) return kLimbs > 2;
    if (method == Redc::proposed_specific)
      return kLimbs > 1 && kTwos >= Radix && kTwos > kHalf - Radix && kTwos <= kHalf;
    return true;
  }

  template <Redc Method>
  LIMBWISE_FLAT static constexpr Loose reduce(const Double& t) {
    if constexpr (Method == Redc::proposed_generic) {
      return by_precomputed_rows(t);
    } else if constexpr (Method == Redc::proposed_specific) {
      return resized<kCount + 1>(by_half<kScale - kHalf>(by_half<kHalf>(slice<0, (2 * kScale) + 1>(t))));
    } else {
      // If p ends in words of ones, adding q (p + 1) does the same as adding q p, without those words.
      constexpr int kSkip = Method == Redc::existing_specific ? kTwos / kWordBits : 0;
      constexpr auto kDigits = words_of<kScale>(kShape.value() + Integer(kSkip > 0 ? 1 : 0));
      Words<kScale> quotient;
      const Word carry = divide_by_rows<UseAdx, kSkip>(quotient, t, kDigits, kMinusInverse);
      Loose loose = resized<kCount + 1>(quotient);
      loose.word[kCount] = carry;
      return loose;
    }
  }

  static constexpr Loose kPrime = words_of<(kCount + 1) * kWordBits>(kShape.value());

 private:
  static constexpr Word kMinusInverse = 0 - word_inverse(Prime::kWords[0]);

  template <int Limb>
  static constexpr auto kRow =
      words_of<kShape.bits>(power_of_two_modulo((Limb + 2 - kLimbs) * Radix, kShape.value()));

  LIMBWISE_FLAT static constexpr Loose by_precomputed_rows(const Double& t) {
    auto sum = slice<(kLimbs - 2) * Radix, (kCount + 3) * kWordBits>(t);
    DoubleWord passed = 0;
    [&]<int... Limb>(std::integer_sequence<int, Limb...>) __attribute__((always_inline)) {
      ((passed += add_row<UseAdx, kCount>(sum.word, slice<Limb * Radix, Radix>(t).word[0], kRow<Limb>.word)),
       ...);
    }(std::make_integer_sequence<int, kLimbs - 2>{});
#pragma GCC unroll 2
    for (int step = 0; step < 2; ++step, passed = 0) {
      passed +=
          add_row<UseAdx, kCount>(sum.word, (sum.word[0] * kMinusInverse) & low_mask(Radix), kPrime.word);
      const Word upper[] = {static_cast<Word>(passed), static_cast<Word>(passed >> kWordBits), 0};
      carry_chain<false, 3>(sum.word + kCount, upper);
      sum = slice<Radix, (kCount + 3) * kWordBits>(sum);
    }
    return subtract_once(resized<kCount + 1>(sum), kPrime);
  }

  // Divides by 2^Step. The quotient digit is t (p + 2), which beyond t itself takes one word's product.
  template <int Step, int Bits>
  LIMBWISE_FLAT static constexpr Words<Bits - Step> by_half(Words<Bits> t) {
    constexpr int kOddBits = kShape.bits + 1 - kTwos;
    constexpr int kFactorWords = words_for(kOddBits > kHalf ? kOddBits : kHalf);
    constexpr auto kOdd = words_of<kFactorWords * kWordBits>((kShape.value() + Integer(1)) >> kTwos);
    auto digit = slice<0, Step>(t);
    if constexpr (Step > kTwos) {
      add_to(digit, shifted_left<kTwos>(Words<kWordBits>{t.word[0] * kOdd.word[0]}));
      digit.word[digit.kCount - 1] &= low_mask(((Step - 1) % kWordBits) + 1);
    }
    add_to(t, shifted_left<kTwos>(karatsuba<kFactorWords>(resized<kFactorWords>(digit), kOdd)));
    return slice<Step, Bits - Step>(t);
  }

  template <int Count>
  LIMBWISE_FLAT static constexpr WholeWords<2 * Count> karatsuba(const WholeWords<Count>& x,
                                                                 const WholeWords<Count>& y) {
    if constexpr (Count == 1) {
      return full_product<UseAdx>(x, y);
    } else {
      constexpr int kLow = (Count + 1) / 2 * kWordBits;
      constexpr int kHigh = (Count * kWordBits) - kLow;
      auto x_sum = slice<0, kLow>(x);
      auto y_sum = slice<0, kLow>(y);
      const auto lower = full_product<UseAdx>(x_sum, y_sum);
      const auto upper = full_product<UseAdx>(slice<kLow, kHigh>(x), slice<kLow, kHigh>(y));
      const Word x_carry = add_to(x_sum, slice<kLow, kHigh>(x));
      const Word y_carry = add_to(y_sum, slice<kLow, kHigh>(y));
      auto middle = slice<0, (2 * kLow) + kWordBits>(full_product<UseAdx>(x_sum, y_sum));
      middle.word[middle.kCount - 1] = x_carry & y_carry;
      add_to(middle, shifted_left<kLow>(select_words(mask_from_bit(x_carry), y_sum, {})));
      add_to(middle, shifted_left<kLow>(select_words(mask_from_bit(y_carry), x_sum, {})));
      subtract_from(middle, lower);
      subtract_from(middle, upper);
      auto product = resized<2 * Count>(shifted_left<2 * kLow>(upper));
#pragma GCC unroll 32
      for (int i = 0; i < lower.kCount; ++i) product.word[i] = lower.word[i];
      add_to(product, shifted_left<kLow>(middle));
      return product;
    }
  }
};

}  // namespace
}  // namespace detail
}  // namespace limbwise
