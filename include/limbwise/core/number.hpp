// An integer as a template argument, or as a member of one.
#pragma once

#include <concepts>
#include <span>

#include "limbwise/core/expression.hpp"

namespace limbwise {

/// Made from a machine integer, or from an expression as for Prime. It has at most 4160 bits.
struct Number {
  static constexpr int kWords = 65;

  /// Not given.
  LIMBWISE_INLINE Number() = default;

  // NOLINTBEGIN(google-explicit-constructor): both stand for a Number in a declaration
  template <std::size_t Size>
  consteval Number(const char (&expression)[Size]) : given(true) {
    const detail::Evaluation result = detail::ExpressionReader({expression, Size - 1}).evaluate();
    for (int i = 0; i < kWords; ++i) word[i] = result.value.word(i);
    negative = result.value.negative();
    too_large = result.value.overflowed() || result.value.size() > kWords;
    fault = result.fault;
    position = result.position;
  }

  template <std::integral Integral>
    requires(sizeof(Integral) <= sizeof(detail::Word))
  consteval Number(Integral value) : given(true), negative(value < Integral{0}) {
    word[0] = negative ? 0 - static_cast<detail::Word>(value) : static_cast<detail::Word>(value);
  }
  // NOLINTEND(google-explicit-constructor)

  /// From little-endian bytes, for a Group that is known only at run time.
  template <class = detail::ThisFile>
  [[nodiscard]] static Number from_bytes(std::span<const std::uint8_t> bytes) {
    Number number;
    number.given = true;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      if (i < sizeof number.word) number.word[i / 8] |= detail::Word{bytes[i]} << (8 * (i % 8));
      number.too_large = number.too_large || (i >= sizeof number.word && bytes[i] != 0);
    }
    return number;
  }

  detail::Word word[kWords]{};
  bool given = false;
  bool negative = false;
  bool too_large = false;
  detail::SyntaxFault fault{};
  int position = 0;
};

namespace detail {
namespace {

constexpr bool is_readable(const Number& number) {
  return number.given && !number.too_large && number.fault == SyntaxFault::none;
}

constexpr Integer value_of(const Number& number) {
  const Integer magnitude(number.word, Number::kWords);
  return number.negative ? -magnitude : magnitude;
}

}  // namespace
}  // namespace detail
}  // namespace limbwise
