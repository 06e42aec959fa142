// Writes a public scalar as a fraction of two that are half as long, by stopping Euclid's algorithm halfway.
#pragma once

#include "limbwise/curve/digits.hpp"
#include "limbwise/field/word_product.hpp"

namespace limbwise::detail {
namespace {

// numerator = +-denominator * scalar, modulo the modulus.
template <int Bits>
struct Fraction {
  Words<Bits> numerator;
  Words<Bits> denominator;
  bool negative;
};

// Lehmer's method: the top words give the steps, and a round applies about 31 bits' worth at once. A wrong
// step costs only length, since every row stays a true relation.
template <int Bits>
class HalfEuclid {
  static_assert(Bits % kWordBits == 0);
  using Value = Words<Bits>;

 public:
  // The scalar is below the modulus and below 2^(Bits - 1). The denominator is odd, and at most a few bits
  // longer than half of Bits. So is the numerator, unless a quotient passes 2^30, which one scalar in ten
  // million meets.
  static Fraction<Bits> odd_fraction_vartime(const Value& scalar, const Value& modulus) {
    Row larger{.remainder = modulus, .factor = {}};
    Row smaller{.remainder = scalar, .factor = {1}};
    while (bit_length_vartime(smaller.remainder) > Bits / 2 && take_round(larger, smaller)) {
    }
    // The two factors have no common divisor.
    const Row& row = smaller.factor.word[0] % 2 == 1 ? smaller : larger;
    const bool negative = is_negative(row.factor);
    return {.numerator = row.remainder,
            .denominator = negative ? negated(row.factor) : row.factor,
            .negative = negative};
  }

 private:
  // remainder = factor * scalar. The factor is in two's complement.
  struct Row {
    Value remainder;
    Value factor;
  };

  static bool is_negative(const Value& x) { return x.word[Value::kCount - 1] >> (kWordBits - 1) != 0; }

  LIMBWISE_FLAT static Value negated(const Value& x) {
    Value zero{};
    subtract_from(zero, x);
    return zero;
  }

  // u x - v y, modulo 2^Bits.
  LIMBWISE_FLAT static Value difference(Word u, const Value& x, Word v, const Value& y) {
    Value first{};
    Value second{};
    add_row<false, Value::kCount>(first.word, u, x.word);
    add_row<false, Value::kCount>(second.word, v, y.word);
    subtract_from(first, second);
    return first;
  }

  // Negated if that makes the remainder positive.
  LIMBWISE_FLAT static Row difference(Word u, const Row& x, Word v, const Row& y) {
    const Row row{.remainder = difference(u, x.remainder, v, y.remainder),
                  .factor = difference(u, x.factor, v, y.factor)};
    return is_negative(row.remainder)
               ? Row{.remainder = negated(row.remainder), .factor = negated(row.factor)}
               : row;
  }

  // False if the top words allow no step.
  static bool take_round(Row& larger, Row& smaller) {
    const int shift = bit_length_vartime(larger.remainder) - kWordBits;
    Word a = bits_of(larger.remainder.word, Value::kCount, shift);
    Word b = bits_of(smaller.remainder.word, Value::kCount, shift);
    const Word least = Word{1} << ((Bits / 2) - shift > 33 ? (Bits / 2) - shift : 33);
    if (b < least) return false;
    // Up to sign, a is of_a[0] larger - of_a[1] smaller, and b likewise.
    Word of_a[] = {1, 0};
    Word of_b[] = {0, 1};
    while (b >= least) {
      const Word quotient = a / b;
      a = std::exchange(b, a % b);
      of_a[0] = std::exchange(of_b[0], of_a[0] + (quotient * of_b[0]));
      of_a[1] = std::exchange(of_b[1], of_a[1] + (quotient * of_b[1]));
    }
    const Row next = difference(of_a[0], larger, of_a[1], smaller);
    smaller = difference(of_b[0], larger, of_b[1], smaller);
    larger = next;
    Value gap = next.remainder;
    if (subtract_from(gap, smaller.remainder) != 0) larger = std::exchange(smaller, next);
    return true;
  }
};

}  // namespace
}  // namespace limbwise::detail
