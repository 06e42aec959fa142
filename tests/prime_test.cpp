#include <boost/multiprecision/miller_rabin.hpp>
#include <catch2/catch_test_macros.hpp>

#include "limbwise/plan/prime.hpp"
#include "limbwise/plan/representation.hpp"
#include "support/oracle.hpp"

namespace limbwise::test {
namespace {

using detail::SyntaxFault;
using detail::ValueFault;

static_assert(std::is_same_v<Prime<"2^127 - 1">, Prime<"0x7fffffffffffffffffffffffffffffff">>);
static_assert(Prime<"2^255 - 19">::kBits == 255 && Prime<"2^255 - 19">::kShape.c == 19);
static_assert(Prime<"2^3217 - 1">::kBits == 3217);
static_assert(Radix(25.5).numerator == 51 && Radix(25.5).denominator == 2);
static_assert(Radix(85.0 / 3).numerator == 85 && Radix(51).denominator == 1);

detail::Evaluation read(std::string_view text) { return detail::ExpressionReader(text).evaluate(); }

Big value_of(std::string_view text) {
  const detail::Evaluation result = read(text);
  REQUIRE(result.fault == SyntaxFault::none);
  Big value;
  for (int i = 0; i < result.value.size(); ++i) value += result.value.word(i) * two_to(64 * i);
  return result.value.negative() ? -value : value;
}

ValueFault fault_of(std::string_view text) { return detail::check_prime(read(text).value); }

bool passes(const Big& odd) {
  const auto words = to_words<detail::kMaxTestedBits>(odd);
  const detail::Integer value(words.word, detail::words_for(detail::kMaxTestedBits));
  const detail::ProbablePrimeTest<detail::kMaxTestedBits> test(value);
  return detail::trial_division(value) != detail::Trial::composite && test.strong_to_base_two() &&
         test.strong_lucas();
}

std::string suggest_prime(std::string_view text) {
  for (int reading = 0; reading < detail::kReadingCount; ++reading) {
    const detail::Restored restored = detail::restore_superscripts(text, reading);
    if (detail::is_likely_prime(restored)) return restored.text;
  }
  return "";
}

TEST_CASE("a prime that lost its superscripts is recognised") {
  for (const std::string_view prime : {"2^448 - 2^224 - 1",
                                       "2^255 - 19",
                                       "2^255-31",
                                       "2^521 - 1",
                                       "2^31 - 2^27 + 1",
                                       "2^64 - 2^32 + 1",
                                       "2^16 + 1",
                                       "3 * 2^30 + 1",
                                       "5 * 2^248 - 1",
                                       "2^216 * 3^137 - 1",
                                       "2^372 * 3^239 - 1",
                                       "3 * 67 * 2^246 - 1",
                                       "2^256 - 2^224 + 2^192 + 2^96 - 1",
                                       "2^256 - 2^32 - 2^9 - 2^8 - 2^7 - 2^6 - 2^4 - 1",
                                       "2^256 - 2^32 - 977",
                                       "2^130 - 5",
                                       "2^89 - 1",
                                       "2^64 - 257",
                                       "2^3217 - 1",
                                       "48 * 3^76 + 1",
                                       "27 * 2^500 - 1",
                                       "2^500 * 27 - 1",
                                       "10^18 + 3",
                                       "2^8 + 1",
                                       "2^252 + 27742317777372353535851937790883648493"}) {
    std::string pasted(prime);
    std::erase(pasted, '^');
    CHECK(suggest_prime(pasted) == prime);
  }
  CHECK(suggest_prime("2216 \u00d7 3137 \u2212 1") == "2^216 * 3^137 - 1");
}

TEST_CASE("a prime that is written without powers on purpose is kept") {
  for (const std::string_view prime :
       {"223", "2221", "256 + 1", "2 * 233 + 1", "2 * 23 + 1", "1000 + 9", "2 * 3 * 5 * 7 * 11 + 1",
        "0x100 + 1", "2^8 + 213 + 10", "65_536 + 1", "4 * 3 * 5 * 7 * 211 * 223 - 1"})
    CHECK(suggest_prime(prime).empty());
}

TEST_CASE("a prime reads the same however it is typed") {
  for (const char* text :
       {"2^255 - 19", "2**255-19", " 2 ^ 255\t-\r\n19 ", "2^{255} \u2212 19",
        "\ufeff2^255\u00a0\u2013\u00a019", "(2^51)^5 - [20 - 1]", "-19 + 2 \u00d7 2^254",
        "2^(3*5\u00b717) - 019",
        "0X7FFFFFFF FFFFFFFF FFFFFFFF FFFFFFFF\n FFFFFFFF FFFFFFFF FFFFFFFF FFFFFFED",
        "57_896'044618658097711785492504343953926634992332820282019728792003956564819949"}) {
    INFO(text);
    CHECK(value_of(text) == two_to(255) - 19);
  }
}

TEST_CASE("operators bind as in mathematics") {
  CHECK(value_of("2^3^2") == 512);
  CHECK(value_of("-2^2") == -4);
  CHECK(value_of("(-2)^3") == -8);
  CHECK(value_of("10 - 3 - 2 * 2") == 3);
  CHECK(value_of("2^216 * 3^137 - 1") == two_to(216) * pow(Big(3), 137) - 1);
}

TEST_CASE("a malformed expression names its first fault and where it is") {
  const auto check = [](std::string_view text, SyntaxFault fault, int position) {
    INFO(text);
    CHECK(read(text).fault == fault);
    CHECK(read(text).position == position);
  };
  check("", SyntaxFault::number_expected, 1);
  check("2^255 -", SyntaxFault::number_expected, 8);
  check("0x", SyntaxFault::number_expected, 3);
  check("p", SyntaxFault::number_expected, 1);
  check("2^255 19", SyntaxFault::operator_expected, 7);
  check("7fff", SyntaxFault::operator_expected, 2);
  check("7)", SyntaxFault::operator_expected, 2);
  check("(2^5 - 1]", SyntaxFault::unclosed_bracket, 9);
  check("2^-1", SyntaxFault::negative_exponent, 5);
  check(std::string(100000, '('), SyntaxFault::nested_too_deeply, 34);
}

TEST_CASE("numbers that are no odd prime are refused") {
  CHECK(fault_of("2^255 - 18") == ValueFault::even);
  CHECK(fault_of("2") == ValueFault::even);
  CHECK(fault_of("1") == ValueFault::too_small);
  CHECK(fault_of("19 - 2^255") == ValueFault::too_small);
  CHECK(fault_of("1021 * (2^3217 - 1)") == ValueFault::composite);
  CHECK(!passes(two_to(384) - 183));
  // These pass Miller-Rabin to base 2.
  CHECK(!passes(two_to(257) - 1));
  CHECK(!passes(two_to(128) + 1));
  CHECK(!passes(Big(1093) * 1093));
  CHECK(fault_of("2^4253 - 1") == ValueFault::too_large);
  CHECK(fault_of("9^9^9^9 - 9^9^9^9 + 7") == ValueFault::too_large);
  CHECK(fault_of("2^5000 * 2^5000 * 0 + 7") == ValueFault::too_large);
}

TEST_CASE("the primality test agrees with Miller-Rabin") {
  Random random = seeded_random();
  for (const int bits : {21, 32, 59, 60, 61, 64, 65, 124, 128, 255, 576}) {
    for (int c = 1, primes = 0; primes < 2; c += 2) {
      const bool prime = miller_rabin_test(two_to(bits) - c, 10, random);
      REQUIRE(passes(two_to(bits) - c) == prime);
      primes += prime ? 1 : 0;
    }
  }
}

}  // namespace
}  // namespace limbwise::test
