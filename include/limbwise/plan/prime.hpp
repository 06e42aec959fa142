// Prime<"...">: a modulus named by an expression, and checked where it is named.
#pragma once

#include <utility>

#include "limbwise/core/expression.hpp"
#include "limbwise/plan/primality.hpp"
#include "limbwise/plan/shape.hpp"
#include "limbwise/plan/superscripts.hpp"

namespace limbwise {
namespace detail {

// Holds only the value, so that two spellings of one prime are one type.
template <Word... Value>
struct PrimeValue {
  static constexpr Word kWords[sizeof...(Value)] = {Value...};
  static constexpr Shape kShape = shape_of(kWords, sizeof...(Value));
  static constexpr int kBits = kShape.bits;
};

// Stands in after a static_assert has failed, so that the first error is the only one.
struct PlaceholderPrime : PrimeValue<low_mask(61)> {};

template <Text Expression>
inline constexpr Evaluation kEvaluated = ExpressionReader(Expression.view()).evaluate();

// Compilers print the template arguments, and so the position, beside the message.
template <SyntaxFault Fault, int AtCharacter>
constexpr void report_syntax() {
  static_assert(Fault != SyntaxFault::number_expected,
                "limbwise: malformed expression: a number is missing. Write decimal or 0x hex numbers joined "
                "by + - * ^ "
                "and brackets, such as 2^255 - 19");
  static_assert(
      Fault != SyntaxFault::operator_expected,
      "limbwise: malformed expression: unexpected character. Write decimal or 0x hex numbers joined by + - * "
      "^ and brackets, such as 2^255 - 19");
  static_assert(
      Fault != SyntaxFault::unclosed_bracket,
      "limbwise: malformed expression: a bracket is not closed. Close each bracket with one of its own kind");
  static_assert(Fault != SyntaxFault::nested_too_deeply,
                "limbwise: malformed expression: it is nested more than 32 deep. Use fewer brackets");
  static_assert(Fault != SyntaxFault::negative_exponent,
                "limbwise: malformed expression: an exponent is negative. Use exponents of 0 or more");
}

// Each test is an evaluation of its own, with its own share of the compiler's step limit.
template <Text Expression>
constexpr ValueFault fault_of_prime() {
  using Test = ProbablePrimeTest<kMaxTestedBits>;
  constexpr const Integer& kValue = kEvaluated<Expression>.value;
  constexpr ValueFault kFault = check_prime(kValue);
  if constexpr (kFault != ValueFault::none || !needs_compile_time_test(kValue)) {
    return kFault;
  } else {
    constexpr bool kStrong = Test(kValue).strong_to_base_two();
    constexpr bool kLucas = kStrong && Test(kValue).strong_lucas();
    return kLucas ? ValueFault::none : ValueFault::composite;
  }
}

template <ValueFault Fault>
constexpr void report_value() {
  static_assert(
      Fault != ValueFault::too_large,
      "limbwise: the prime is too large. Use one of at most 4096 bits, with no part above 8192 bits");
  static_assert(Fault != ValueFault::too_small, "limbwise: the prime is below 3. Use an odd prime");
  static_assert(Fault != ValueFault::even,
                "limbwise: the prime is even. Use an odd prime, such as 2^255 - 19");
  static_assert(
      Fault != ValueFault::composite,
      "limbwise: this number is not prime. Check its exponent and constants; a field needs a prime");
}

template <Text Expression, int... Index>
PrimeValue<kEvaluated<Expression>.value.word(Index)...> prime_from(std::integer_sequence<int, Index...>);

// For a number that a test has shown to be prime.
template <Text Expression>
using KnownPrime =
    decltype(prime_from<Expression>(std::make_integer_sequence<int, kEvaluated<Expression>.value.size()>{}));

template <Text Expression>
constexpr auto checked_prime() {
  constexpr const Evaluation& kResult = kEvaluated<Expression>;
  if constexpr (kResult.fault != SyntaxFault::none) {
    report_syntax<kResult.fault, kResult.position>();
    return PlaceholderPrime{};
  } else if constexpr (constexpr Restored kIntended = find_intended_prime<Expression>();
                       kIntended.text[0] != '\0') {
    report_lost_superscripts<kIntended>();
    return PlaceholderPrime{};
  } else if constexpr (constexpr ValueFault kFault = fault_of_prime<Expression>();
                       kFault != ValueFault::none) {
    report_value<kFault>();
    return PlaceholderPrime{};
  } else {
    return KnownPrime<Expression>{};
  }
}

}  // namespace detail

/// An odd prime: decimal or 0x hex numbers joined by + - * ^ ** and brackets. `Prime<...>::kBits` is its
/// length.
template <detail::Text Expression>
using Prime = decltype(detail::checked_prime<Expression>());

}  // namespace limbwise
