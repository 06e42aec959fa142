// The Baillie-PSW probable-prime test, which no known composite passes. For public numbers only.
#pragma once

#include <type_traits>

#include "limbwise/core/integer.hpp"

namespace limbwise::detail {
namespace {

inline constexpr int kMaxPrimeBits = 4096;
// Above this size a modular power would exceed clang's constexpr step limit.
inline constexpr int kMaxTestedBits = 576;

// The Jacobi symbol of a small positive number, over an odd one.
constexpr int jacobi(Word small, const Integer& odd) {
  int sign = 1;
  Word n = odd.word(0);
  for (bool first = true; small != 0; first = false) {
    for (; small % 2 == 0; small /= 2) sign = n % 8 == 3 || n % 8 == 5 ? -sign : sign;
    if (small % 4 == 3 && n % 4 == 3) sign = -sign;
    const Word rest = first ? odd.remainder(small) : n % small;
    n = small;
    small = rest;
  }
  return n == 1 ? sign : 0;
}

// The same for any number.
constexpr int jacobi(Integer value, Integer odd) {
  int sign = 1;
  for (value = value % odd; value.bits() > 32;) {
    const int twos = value.trailing_zeros();
    const Integer next = value >> twos;
    const Word n = odd.word(0);
    if (twos % 2 == 1 && (n % 8 == 3 || n % 8 == 5)) sign = -sign;
    if (next.word(0) % 4 == 3 && n % 4 == 3) sign = -sign;
    value = odd % next;
    odd = next;
  }
  if (value.size() == 0) return odd.bits() == 1 ? sign : 0;
  return sign * jacobi(value.word(0), odd);
}

// Takes an odd number of at most MaxBits bits, without small factors. It has arithmetic of its own because a
// compiler evaluates only the plainest loops within its step limit.
template <int MaxBits>
class ProbablePrimeTest {
 public:
  constexpr explicit ProbablePrimeTest(const Integer& odd)
      : odd_(odd),
        size_((odd.bits() + kDigitBits + 1) / kDigitBits),
        minus_inverse_(static_cast<Digit>(0 - word_inverse(odd.word(0)))),
        modulus_(digits_of(odd)) {}

  // Miller-Rabin to base 2.
  [[nodiscard]] constexpr bool strong_to_base_two() const {
    const Integer exponent = odd_ - Integer(1);
    const int twos = exponent.trailing_zeros();
    const Residue one = residue(1);
    const Residue minus_one = subtract({}, one);
    Residue x = one;
    for (int bit = exponent.bits() - 1; bit > 0; --bit) {
      x = multiply(x, x);
      if (exponent.slice(bit, 1) != 0) x = subtract(x, subtract({}, x));
      if ((bit == twos && equal(x, one)) || (bit <= twos && equal(x, minus_one))) return true;
    }
    return false;
  }

  // The strong Lucas test with Q = 1, on the V sequence alone.
  [[nodiscard]] constexpr bool strong_lucas() const {
    Word parameter = 3;
    for (; jacobi((parameter * parameter) - 4, odd_) != -1; ++parameter) {
      if (parameter == 1000) return false;  // only a square has no parameter
    }
    const Integer exponent = odd_ + Integer(1);
    const int twos = exponent.trailing_zeros();
    const Residue two = residue(2);
    const Residue p = residue(parameter);
    Residue v[] = {two, p};
    for (int bit = exponent.bits() - 1; bit > 0; --bit) {
      const Word set = exponent.slice(bit, 1);
      v[1 - set] = subtract(multiply(v[0], v[1]), p);
      v[set] = subtract(multiply(v[set], v[set]), two);
      if (bit == twos && (equal(v[0], two) || equal(v[0], subtract({}, two)))) return true;
      if (bit <= twos && equal(v[0], {})) return true;
    }
    return false;
  }

 private:
  static constexpr bool kWide = !std::is_class_v<DoubleWord>;
  using Digit = std::conditional_t<kWide, Word, std::uint32_t>;
  using Sum = std::conditional_t<kWide, DoubleWord, Word>;
  static constexpr int kDigitBits = 8 * sizeof(Digit);
  static constexpr int kCapacity = (MaxBits + kDigitBits + 1) / kDigitBits;

  // In Montgomery form, and below the modulus.
  struct Residue {
    Digit digit[kCapacity];
  };

  [[nodiscard]] constexpr Residue digits_of(const Integer& value) const {
    Residue x{};
    for (int i = 0; i < size_; ++i) x.digit[i] = static_cast<Digit>(value.slice(i * kDigitBits, kDigitBits));
    return x;
  }
  [[nodiscard]] constexpr Residue residue(Word value) const {
    return digits_of((Integer(value) << (size_ * kDigitBits)) % odd_);
  }

  [[nodiscard]] constexpr bool equal(const Residue& x, const Residue& y) const {
    int i = 0;
    while (i < size_ && x.digit[i] == y.digit[i]) ++i;
    return i == size_;
  }

  // Also reduces an x below twice the modulus, if y is the modulus.
  [[nodiscard]] constexpr Residue subtract(Residue x, const Residue& y) const {
    Sum sum = Sum{1} << kDigitBits;
    for (int i = 0; i < size_; ++i)
      x.digit[i] =
          static_cast<Digit>(sum = (sum >> kDigitBits) + x.digit[i] + static_cast<Digit>(~y.digit[i]));
    if (sum >> kDigitBits != 0) return x;
    for (int i = 0; i < size_; ++i)
      x.digit[i] = static_cast<Digit>(sum = (sum >> kDigitBits) + x.digit[i] + modulus_.digit[i]);
    return x;
  }

  // One expression for each digit product, since clang counts statements against its step limit.
  [[nodiscard]] constexpr Residue multiply(const Residue& x, const Residue& y) const {
    Digit sum[2 * kCapacity]{};
    for (int i = 0; i < size_; ++i) {
      Digit* const row = sum + i;
      const Sum digit = x.digit[i];
      const Sum quotient = static_cast<Digit>((row[0] + (x.digit[i] * y.digit[0])) * minus_inverse_);
      Sum product = 0;
      Sum reduced = 0;
      for (int j = 0; j < size_; ++j)
        row[j] = static_cast<Digit>(
            reduced = (reduced >> kDigitBits) + (quotient * modulus_.digit[j]) +
                      static_cast<Digit>(product = (product >> kDigitBits) + (digit * y.digit[j]) + row[j]));
      row[size_] = static_cast<Digit>((product >> kDigitBits) + (reduced >> kDigitBits));
    }
    Residue result{};
    for (int i = 0; i < size_; ++i) result.digit[i] = sum[size_ + i];
    return subtract(result, modulus_);
  }

  Integer odd_;
  int size_;
  Digit minus_inverse_;
  Residue modulus_;
};

enum class Trial : std::uint8_t { composite, prime, undecided };

// `odd` is at least 3.
constexpr Trial trial_division(const Integer& odd) {
  constexpr Word kLimit = 1024;
  for (Word divisor = 3; divisor < kLimit; divisor += 2) {
    if (odd.size() == 1 && divisor * divisor > odd.word(0)) return Trial::prime;
    if ((divisor == 3 || divisor % 3 != 0) && odd.remainder(divisor) == 0) return Trial::composite;
  }
  return Trial::undecided;
}

enum class ValueFault : std::uint8_t { none, too_large, too_small, even, composite };

constexpr ValueFault check_prime(const Integer& value) {
  if (value.overflowed() || value.bits() > kMaxPrimeBits) return ValueFault::too_large;
  if (value.negative() || value.bits() < 2) return ValueFault::too_small;
  if (value.word(0) % 2 == 0) return ValueFault::even;
  return trial_division(value) == Trial::composite ? ValueFault::composite : ValueFault::none;
}

// For a value that check_prime accepts: trial division has not decided it, and a compiler can test it.
constexpr bool needs_compile_time_test(const Integer& value) {
  return value.bits() >= 20 && value.bits() <= kMaxTestedBits;
}

// The whole test, for a number no longer than a curve's order can be. Too long for a compiler.
inline bool is_probable_prime(const Integer& value) {
  if (value.negative() || value.bits() < 2 || value.word(0) % 2 == 0) return value == Integer(2);
  if (const Trial trial = trial_division(value); trial != Trial::undecided) return trial == Trial::prime;
  const ProbablePrimeTest<kMaxPrimeBits + 1> test(value);
  return test.strong_to_base_two() && test.strong_lucas();
}

}  // namespace
}  // namespace limbwise::detail
