// Big-integer arithmetic to compare with, and the inputs that reach carries.
#pragma once

// g++ 16 sees an overflow in Boost's copy from a short integer, on a path that only long ones take.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#pragma GCC diagnostic ignored "-Wstringop-overread"
#pragma GCC diagnostic ignored "-Warray-bounds"
#endif
#include <boost/multiprecision/cpp_int.hpp>
#pragma GCC diagnostic pop

#include <cstdint>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "limbwise/core/bytes.hpp"
#include "limbwise/plan/format.hpp"

namespace limbwise::test {

using Big =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;
using Random = std::mt19937_64;
using detail::Word;

// Seeded from Catch2, which prints the seed and takes it back as --rng-seed.
Random seeded_random();

Big two_to(int exponent);
// Modulo an odd number, for an exponent of either sign.
Big two_to(int exponent, const Big& odd);
Big modulus(const detail::Shape& prime);
// The representative from 0 to p - 1.
Big reduce(const Big& value, const Big& p);

template <class Bytes>
Bytes random_bytes(Random& random, Bytes bytes = {}) {
  for (auto& byte : bytes) byte = static_cast<std::uint8_t>(random());
  return bytes;
}

// Uniform, made of long runs of ones and zeros, or close to 0, p or 2^bits, with equal odds.
Big skewed_value(Random& random, const detail::Shape& prime);
// Each is 0, 1, the largest that its bound admits or anything between, and has either sign on FMA. One
// element in four has every limb at its largest.
std::vector<Big> extreme_limbs(Random& random, const detail::Format& format, const detail::Bounds& bounds);
Big value_of_limbs(const detail::Format& format, const std::vector<Big>& limbs);

// The u of scalar times the point at u, by the textbook formulas. 0 stands for infinity.
Big montgomery_multiple(const Big& p, const Big& a, const Big& scalar, const Big& u);
Big kummer_multiple(const Big& p, const Big& a2, const Big& b2, const Big& scalar, const Big& u);

Big from_bytes(std::span<const std::uint8_t> bytes);
Word word_of(const Big& value, int index);

template <class Bytes>
Bytes to_bytes(const Big& value) {
  Bytes bytes{};
  boost::multiprecision::export_bits(value, bytes.begin(), 8, false);
  return bytes;
}

template <int Bits>
detail::Words<Bits> to_words(const Big& value) {
  detail::Words<Bits> words{};
  for (int i = 0; i < words.kCount; ++i) words.word[i] = word_of(value, i);
  return words;
}

template <int Bits>
Big from_words(const detail::Words<Bits>& words) {
  Big value;
  for (int i = 0; i < words.kCount; ++i) value += words.word[i] * two_to(64 * i);
  return value;
}

}  // namespace limbwise::test
