#include "limbwise/field/safegcd.hpp"

#include <catch2/catch_template_test_macros.hpp>

#include "limbwise/plan/prime.hpp"
#include "support/oracle.hpp"

namespace limbwise::test {
namespace {

using P3 = Prime<"3">;
using P60 = Prime<"2^60 - 93">;
using P120 = Prime<"2^120 - 119">;
using P254 = Prime<"2^254 - 245">;
using P255 = Prime<"2^255 - 19">;
using P256 = Prime<"2^256 - 2^224 + 2^192 + 2^96 - 1">;
using P521 = Prime<"2^521 - 1">;

TEST_CASE("there are as many divsteps as the published bounds ask for") {
  CHECK(detail::divsteps_needed(256) == 590);
  CHECK(detail::divsteps_needed(521) == 1201);
  CHECK(detail::Safegcd<P256>::kRounds * 60 == 600);
  CHECK(detail::Safegcd<P521>::kRounds * 60 == 1260);
}

TEMPLATE_TEST_CASE("division matches the oracle, and g ends at zero", "", P3, P60, P120, P254, P255, P256,
                   P521) {
  constexpr int kBits = TestType::kBits;
  detail::Words<kBits> words{};
  std::ranges::copy(TestType::kWords, words.word);
  const Big p = from_words(words);
  Random random = seeded_random();
  std::vector<Big> denominators{0, 1, p - 1, (p + 1) / 2};
  for (int bit = 1; bit < kBits; ++bit) denominators.push_back(two_to(bit));
  for (int i = 0; i < 2000; ++i) denominators.push_back(skewed_value(random, TestType::kShape) % p);

  for (const Big& denominator : denominators) {
    const Big numerator = skewed_value(random, TestType::kShape) % p;
    detail::Safegcd<TestType> gcd(to_words<kBits>(numerator), to_words<kBits>(denominator));
    const Big quotient = from_words(gcd.quotient());
    REQUIRE(quotient < p);
    REQUIRE((denominator == 0 ? quotient == 0 : quotient * denominator % p == numerator));
    REQUIRE(static_cast<bool>(gcd.finished()));
  }
}

}  // namespace
}  // namespace limbwise::test
