// The numbers in a curve's declaration, as field elements.
#pragma once

#include "limbwise/core/number.hpp"
#include "limbwise/field/generic.hpp"

namespace limbwise::detail {

template <Number Value>
constexpr bool check_number() {
  report_syntax<Value.fault, Value.position>();
  static_assert(!Value.too_large, "limbwise: the number is too large. Use one of at most 4160 bits");
  return is_readable(Value);
}

namespace {

template <class F>
constexpr F element_of(const Integer& value) {
  return Access::from_stored<F>(stored_words<PrimeOf<F>>(value));
}

template <class F>
constexpr int character(const F& x) {
  const auto plain = SingleOf<F>::to_plain(Access::stored(x));
  return jacobi(Integer(plain.word, plain.kCount), PrimeOf<F>::kShape.value());
}

}  // namespace
}  // namespace limbwise::detail
