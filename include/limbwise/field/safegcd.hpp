// Constant-time division modulo any odd number, by Bernstein and Yang's divsteps with delta starting at 1/2.
#pragma once

#include "limbwise/core/bytes.hpp"
#include "limbwise/core/divstep.hpp"
#include "limbwise/core/stack_depth.hpp"
#include "limbwise/lanes/timing_mode.hpp"

namespace limbwise::detail {
namespace {

// Enough half-delta divsteps to bring g to zero whenever 0 <= g <= f <= 2^bits. The bound has a proof in HOL
// Light, as DIVSTEP_ENDTOEND_BITS_SIMPLE.
constexpr int divsteps_needed(int bits) { return ((9437 * bits) + 4096) / 4096; }

// After n divsteps, 2^n (f, g) is (u f + v g, q f + r g) of the values before them.
struct Transition {
  SignedWord u;
  SignedWord v;
  SignedWord q;
  SignedWord r;
};

// Twenty divsteps on the low bits of f and g.
LIMBWISE_HOT constexpr Transition twenty_divsteps(SignedWord& zeta, Word f_low, Word g_low) {
  // Each row of the matrix rides in one word with its number: 20 bits of that, then 22 for each entry.
  const auto low20 = [](Word value) { return static_cast<SignedWord>(value << 44) >> 44; };
  SignedWord f = low20(f_low) + (SignedWord{1} << 40);
  SignedWord g = low20(g_low) + (SignedWord{1} << 62);
#pragma GCC unroll 20
  for (int i = 0; i < 20; ++i) divstep(zeta, f, g);
  const auto second = [](SignedWord row) { return (row + (SignedWord{1} << 41) + (1 << 19)) >> 42; };
  const auto first = [](SignedWord row) {
    return static_cast<SignedWord>(static_cast<Word>(row + (1 << 19)) << 22) >> 42;
  };
  return {.u = first(f), .v = second(f), .q = first(g), .r = second(g)};
}

// Divsteps wait for each other, so other work is nearly free among them: meanwhile(i) follows third i.
template <class Meanwhile>
LIMBWISE_HOT constexpr Transition sixty_divsteps(SignedWord& zeta, Word f, Word g,
                                                 const Meanwhile& meanwhile) {
  Transition all{.u = 1, .v = 0, .q = 0, .r = 1};
#pragma GCC unroll 3
  for (int i = 0; i < 3; ++i) {
    const Transition t = twenty_divsteps(zeta, f, g);
    const Word next_f = ((static_cast<Word>(t.u) * f) + (static_cast<Word>(t.v) * g)) >> 20;
    g = ((static_cast<Word>(t.q) * f) + (static_cast<Word>(t.r) * g)) >> 20;
    f = next_f;
    all = {.u = (t.u * all.u) + (t.v * all.q),
           .v = (t.u * all.v) + (t.v * all.r),
           .q = (t.q * all.u) + (t.r * all.q),
           .r = (t.q * all.v) + (t.r * all.r)};
    meanwhile(i);
  }
  return all;
}

// Stands for a Prime where the modulus is known only at run time.
template <int Bits>
struct AnyOdd {
  static constexpr int kBits = Bits;
};

template <class Prime>
class Safegcd {
 public:
  using Value = Words<Prime::kBits>;
  static constexpr int kDigitBits = 60;
  static constexpr int kRounds = (divsteps_needed(Prime::kBits) + kDigitBits - 1) / kDigitBits;

  // Both are below p. Throughout, d * denominator = f * numerator and e * denominator = g * numerator.
  LIMBWISE_HOT constexpr Safegcd(const Value& numerator, const Value& denominator)
      : f_(kKnown.digits), g_(to_digits(denominator.word)), e_(to_digits(numerator.word)) {}
  LIMBWISE_HOT Safegcd(const Value& numerator, const Value& denominator, const Value& modulus)
      : given_(odd_from(modulus.word)),
        f_(given_.digits),
        g_(to_digits(denominator.word)),
        e_(to_digits(numerator.word)) {}
  Safegcd(const Safegcd&) = delete;
  Safegcd& operator=(const Safegcd&) = delete;
  LIMBWISE_HOT constexpr ~Safegcd() {
    if (!at_compile_time()) wipe(*this);
  }

  // Below p, and 0 if the denominator is 0.
  LIMBWISE_HOT constexpr Value quotient() {
    const TimingMode mode;
    record_frame();
    SignedWord zeta = -1;
    // d and e are a round behind, since no divstep needs them.
    Transition behind{};
    Digits next_d{};
    for (int round = 0; round < kRounds; ++round) {
      const auto catch_up = [&](int third) {
        if (round > 0 && third == 0) next_d = row<true>(behind.u, behind.v, d_, e_);
        if (round == 0 || third != 1) return;
        e_ = row<true>(behind.q, behind.r, d_, e_);
        d_ = next_d;
      };
      const Transition t =
          sixty_divsteps(zeta, static_cast<Word>(f_.digit[0]), static_cast<Word>(g_.digit[0]), catch_up);
      const Digits next_f = row<false>(t.u, t.v, f_, g_);
      g_ = row<false>(t.q, t.r, f_, g_);
      f_ = next_f;
      behind = t;
    }
    d_ = row<true>(behind.u, behind.v, d_, e_);
    // Now f is 1 or -1, and d lies between -2p and p.
    add_prime_if_negative(d_, sign(f_));
    add_prime_if_negative(d_, 0);
    Value result{};
    for (int i = 0; i < kDigits; ++i) {
      const int word = i * kDigitBits / kWordBits;
      const DoubleWord placed = DoubleWord{static_cast<Word>(d_.digit[i])} << (i * kDigitBits % kWordBits);
      if (word < Value::kCount) result.word[word] |= static_cast<Word>(placed);
      if (word + 1 < Value::kCount) result.word[word + 1] |= static_cast<Word>(placed >> kWordBits);
    }
    return result;
  }

  // True after quotient(), if there were enough rounds.
  LIMBWISE_HOT constexpr Choice finished() const {
    SignedWord any = 0;
    for (const SignedWord digit : g_.digit) any |= digit;
    return Choice::from_mask(mask_if_zero(static_cast<Word>(any)));
  }

  // After quotient(), which means nothing unless this is true.
  LIMBWISE_HOT Choice was_coprime() const {
    const SignedWord negative = sign(f_);
    const SignedWord positive = opaque(1 & ~negative);
    SignedWord other = (f_.digit[kDigits - 1] ^ negative) ^ (kDigits == 1 ? positive : 0);
    for (int i = 0; i + 1 < kDigits; ++i)
      other |= (f_.digit[i] ^ (negative & kDigitMask)) ^ (i == 0 ? positive : 0);
    return Choice::from_mask(mask_if_zero(static_cast<Word>(other)));
  }

 private:
  static constexpr bool kIsKnown = requires { Prime::kWords; };
  static constexpr int kDigits = (Prime::kBits + kDigitBits - 1) / kDigitBits;
  static constexpr SignedWord kDigitMask = low_mask(kDigitBits);

  // Only the top digit has a sign.
  struct Digits {
    SignedWord digit[kDigits];
  };

  LIMBWISE_HOT static constexpr Digits to_digits(const Word* words) {
    Digits result{};
    for (int i = 0; i < kDigits; ++i)
      result.digit[i] = static_cast<SignedWord>(bits_of(words, Value::kCount, i * kDigitBits)) & kDigitMask;
    return result;
  }

  struct Odd {
    Digits digits;
    Digits sparse;
    Word inverse;
  };
  struct NotGiven {};

  LIMBWISE_HOT static constexpr Odd odd_from(const Word* words) {
    Odd odd{.digits = to_digits(words), .sparse = to_digits(words), .inverse = word_inverse(words[0])};
    // Centred digits turn runs of ones into zeros, which need no product.
    for (int i = 0; kIsKnown && i + 1 < kDigits; ++i) {
      if (2 * odd.sparse.digit[i] <= kDigitMask) continue;
      odd.sparse.digit[i] -= kDigitMask + 1;
      ++odd.sparse.digit[i + 1];
    }
    return odd;
  }

  static constexpr Odd kKnown = [] {
    if constexpr (kIsKnown) return odd_from(Prime::kWords);
    return Odd{};
  }();

  [[nodiscard]] LIMBWISE_HOT constexpr const Odd& odd() const {
    if constexpr (kIsKnown) {
      return kKnown;
    } else {
      return given_;
    }
  }

  LIMBWISE_HOT static constexpr SignedWord sign(const Digits& x) {
    return opaque(x.digit[kDigits - 1] >> 63);
  }

  // A row of the matrix applied to (x, y) and divided by 2^60. Modulo p, a multiple of p first clears the
  // low digit; it also counts p once for each negative input, which keeps the result between -2p and p.
  template <bool Modular>
  [[nodiscard]] LIMBWISE_HOT constexpr Digits row(SignedWord u, SignedWord v, const Digits& x,
                                                  const Digits& y) const {
    SignedWord multiple = 0;
    if constexpr (Modular) {
      multiple = (u & sign(x)) + (v & sign(y));
      const Word low = (static_cast<Word>(u) * static_cast<Word>(x.digit[0])) +
                       (static_cast<Word>(v) * static_cast<Word>(y.digit[0]));
      multiple -= static_cast<SignedWord>((odd().inverse * low) + static_cast<Word>(multiple)) & kDigitMask;
    }
    Digits result;
    SignedDoubleWord sum = 0;
#pragma GCC unroll 20
    for (int i = 0; i < kDigits; ++i) {
      sum += product(u, x.digit[i]) + product(v, y.digit[i]);
      if (Modular && (!kIsKnown || kKnown.sparse.digit[i] != 0))
        sum += product(multiple, odd().sparse.digit[i]);
      if (i > 0) result.digit[i - 1] = static_cast<SignedWord>(sum) & kDigitMask;
      sum >>= kDigitBits;
    }
    result.digit[kDigits - 1] = static_cast<SignedWord>(sum);
    return result;
  }

  // Hidden operands keep this one signed multiplication.
  LIMBWISE_HOT static constexpr SignedDoubleWord product(SignedWord x, SignedWord y) {
    return SignedDoubleWord{opaque(x)} * opaque(y);
  }

  // Then negates the result where the mask `negate` is set.
  LIMBWISE_HOT constexpr void add_prime_if_negative(Digits& x, SignedWord negate) const {
    const SignedWord negative = sign(x);
    SignedWord carry = 0;
    for (int i = 0; i < kDigits; ++i) {
      carry += ((x.digit[i] + (odd().digits.digit[i] & negative)) ^ negate) - negate;
      x.digit[i] = i + 1 < kDigits ? carry & kDigitMask : carry;
      carry >>= kDigitBits;
    }
  }

  [[no_unique_address]] std::conditional_t<kIsKnown, NotGiven, Odd> given_{};
  Digits f_;
  Digits g_;
  Digits d_{};
  Digits e_;
};

template <class Prime>
[[gnu::flatten, gnu::noinline]] constexpr Words<Prime::kBits> divide(const Words<Prime::kBits>& numerator,
                                                                     const Words<Prime::kBits>& denominator) {
  return Safegcd<Prime>(numerator, denominator).quotient();
}

}  // namespace
}  // namespace limbwise::detail
