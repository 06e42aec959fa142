// Arithmetic in whole words modulo an odd number that is known only at run time, and may be secret.
#pragma once

#include "limbwise/field/safegcd.hpp"
#include "limbwise/field/word_product.hpp"

namespace limbwise::detail {

// R is 2^(64 Count).
template <int Count>
struct OddModulus {
  Words<Count * kWordBits> value;
  Words<Count * kWordBits> r_squared;  // below the modulus
  Word minus_inverse;                  // modulo 2^64
  Word tag;                            // an odd hash of the value, which marks this modulus's residues
};

namespace {

template <int Count>
struct WordModulus {
  using Value = WholeWords<Count>;
  using Modulus = OddModulus<Count>;

  // x y / R. It is below the modulus if either factor is, and otherwise below R.
  static Value multiply(const Modulus& modulus, const Value& x, const Value& y) {
    Value result;
    multiply(result, modulus, x, y);
    return result;
  }
  // A square is faster if both are one object. The result may be that too.
  static void multiply(Value& result, const Modulus& modulus, const Value& x, const Value& y) {
    uses_adx() ? product<kMayHaveAdx>(result, modulus, x, y) : product<false>(result, modulus, x, y);
  }

  // These take and give values below the modulus.
  static Value add(const Value& modulus, Value x, const Value& y) {
    const Word carry = add_to(x, y);
    return subtract_once(x, modulus, carry);
  }
  static Value subtract(const Value& modulus, Value x, const Value& y) {
    add_if_borrowed(x, modulus, subtract_from(x, y));
    return x;
  }

  // Doubling from 1 would take a step for each bit, since the modulus's length is secret. But R less a
  // multiple of the modulus that fills the words is already R.
  static void prepare(Modulus& modulus, const Value& odd) {
    modulus = {.value = odd,
               .r_squared = {},
               .minus_inverse = 0 - word_inverse(odd.word[0]),
               .tag = compute_tag(odd)};
    Value multiple = filled(odd);
    Value& power = modulus.r_squared;
    subtract_from(power, multiple);
    for (int i = 0; i < Count; ++i) power = add(multiple, power, power);
    for (int bits = 1; bits < kWordBits; bits *= 2) power = multiply(modulus, power, power);
    power = multiply(modulus, power, multiply(modulus, power, Value{1}));
    wipe(multiple);
  }

 private:
  // Each round folds the double-length product of two functions of the state, and so has no inverse.
  static Word compute_tag(const Value& odd) {
    constexpr Word kGoldenRatio = 0x9e37'79b9'7f4a'7c15;
    Word state = 0;
    for (int i = 0; i < Count + 3; ++i) {
      state += kGoldenRatio + (i < Count ? odd.word[i] : 0);
      const DoubleWord product = DoubleWord{state} * DoubleWord{(state * kGoldenRatio) | 1};
      state = static_cast<Word>(product) ^ static_cast<Word>(product >> kWordBits);
    }
    return state | 1;
  }

  template <bool UseAdx>
  [[gnu::noinline]] static void product(Value& result, const Modulus& modulus, const Value& x,
                                        const Value& y) {
    record_frame();
    const auto t = &x == &y && Count > 2 ? full_square<UseAdx>(x) : full_product<UseAdx>(x, y);
    Value sum;
    const Word carry = divide_by_rows<UseAdx, 0>(sum, t, modulus.value, modulus.minus_inverse);
    store_by_words(result, subtract_once(sum, modulus.value, carry));
  }

  // Shifted left until its top bit is set.
  static Value filled(Value x) {
    constexpr auto kLongest = static_cast<int>(std::bit_floor(unsigned{Count * kWordBits} - 1));
    for (int shift = kLongest; shift > 0; shift /= 2) {
      Word lost = 0;
      for (int from = (Count * kWordBits) - shift; from < Count * kWordBits; from += kWordBits)
        lost |= bits_of(x.word, Count, from);
      const Word fits = mask_if_zero(lost);
      for (int i = Count - 1; i >= 0; --i) {
        const int from = (i * kWordBits) - shift;
        const Word lowest = from > -kWordBits && from < 0 ? x.word[0] << -from : 0;
        x.word[i] = select_word(fits, from >= 0 ? bits_of(x.word, Count, from) : lowest, x.word[i]);
      }
    }
    return x;
  }
};

}  // namespace
}  // namespace limbwise::detail
