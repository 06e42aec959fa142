// Inputs for a field, and the oracle's result for each of a list of formulas.
#pragma once

#include <array>

#include "limbwise/field.hpp"
#include "support/oracle.hpp"

namespace limbwise::test {

// Encoded elements, one after the other. Plain bytes keep the oracle out of each field's own code.
using Encoded = std::vector<std::uint8_t>;

inline constexpr std::size_t kRingFormulas = 8;
inline constexpr std::size_t kRootFormulas = 5;

class FieldCases {
 public:
  // Every pair of a prime below 256. Otherwise `count` pairs, which start with 0, 1, -1, a square, a
  // non-square and a root of unity of the highest even order.
  FieldCases(const detail::Shape& prime, std::size_t count);

  void check(std::size_t formula, const Encoded& results) const;
  // Takes from_bytes_reduced of `long_bytes`.
  void check_reduced(const Encoded& result) const;

  Encoded xs;
  Encoded ys;
  Encoded too_large;  // p, and the largest value that the bytes hold
  Encoded long_bytes;

 private:
  Big p_;
  std::size_t size_;
  std::array<Encoded, kRingFormulas + kRootFormulas> expected_;
};

namespace {

// These serve single elements and lanes alike.
template <class E>
LIMBWISE_HOT std::array<E, kRingFormulas> ring_formulas(const E& x, const E& y) {
  return {x + y,
          x - y,
          x * y,
          square(x),
          -times<3>(x),
          times<0xffffffff>(x),
          (x + y) * (x - y) + 7,
          select(equal(x, y) | is_odd(x), x, y)};
}

template <class E>
LIMBWISE_HOT std::array<E, kRootFormulas> root_formulas(const E& x, const E& y) {
  const E one(1);
  return {inverse(x), sqrt(x).value_or(one), sqrt_ratio(x, y).value_or(one), select(is_square(x), one, E()),
          pow<65537>(x)};
}

template <class F>
std::vector<F> decoded(const Encoded& bytes) {
  std::vector<F> elements;
  for (std::size_t at = 0; at < bytes.size(); at += sizeof(typename F::Bytes))
    elements.push_back(*F::from_bytes(std::span(bytes).subspan(at, sizeof(typename F::Bytes))));
  return elements;
}

template <class F>
Encoded encoded(const std::vector<F>& elements) {
  Encoded bytes(elements.size() * sizeof(typename F::Bytes));
  for (auto next = bytes.begin(); const F& x : elements) next = std::ranges::copy(x.to_bytes(), next).out;
  return bytes;
}

}  // namespace
}  // namespace limbwise::test
