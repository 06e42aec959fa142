// The pair of words that stands in for a 128-bit integer on 32-bit targets.
#include <catch2/catch_template_test_macros.hpp>

#include "limbwise/plan/prime.hpp"
#include "support/oracle.hpp"

namespace limbwise::test {
namespace {

TEMPLATE_TEST_CASE_SIG("a pair of words matches the oracle", "", ((bool Signed), Signed), false, true) {
  using Pair = detail::WordPair<Signed>;
  const auto pair = [](const Big& x) { return Pair(word_of(x, 1)) << 64 | Pair(word_of(x, 0)); };
  const auto value = [](Pair x) { return (Big(static_cast<Word>(x >> 64)) << 64) + static_cast<Word>(x); };
  const Big whole = two_to(128);
  Random random = seeded_random();
  for (int round = 0; round < 1024; ++round) {
    const Big x = skewed_value(random, detail::KnownPrime<"2^128 - 1">::kShape);
    const Big y = skewed_value(random, detail::KnownPrime<"2^128 - 1">::kShape);
    const int shift = round % 128;
    const Big extended = Signed && bit_test(x, 127) ? x + (whole - 1) * whole : x;
    REQUIRE(value(pair(x) + pair(y)) == (x + y) % whole);
    REQUIRE(value(pair(x) - pair(y)) == reduce(x - y, whole));
    REQUIRE(value(pair(x) * pair(y)) == x * y % whole);
    REQUIRE(value(pair(x) << shift) == (x << shift) % whole);
    REQUIRE(value(pair(x) >> shift) == (extended >> shift) % whole);
  }
  CHECK(value(Pair(-2)) == whole - 2);
}

}  // namespace
}  // namespace limbwise::test
