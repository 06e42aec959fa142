// Addition chains, followed on the exponents themselves.
#include "limbwise/plan/chain.hpp"

#include <catch2/catch_test_macros.hpp>

#include "limbwise/plan/prime.hpp"
#include "support/oracle.hpp"

namespace limbwise::test {
namespace {

using detail::ChainStep;

// Returns the number of products that are not squarings.
int check_chain(const Big& exponent, int slots) {
  const auto words = to_words<521>(exponent);
  std::vector<Big> slot(static_cast<std::size_t>(slots), -1);
  Big value = slot[0] = 1;
  int products = 0;
  for (const ChainStep& step : detail::shortest_chain<521>({words.word, detail::words_for(521)}, slots)) {
    if (step.load != ChainStep::kNone) value = slot.at(step.load);
    value <<= step.squarings;
    if (step.multiply != ChainStep::kNone) value += slot.at(step.multiply);
    if (step.store != ChainStep::kNone) slot.at(step.store) = value;
    products += step.multiply != ChainStep::kNone ? 1 : 0;
  }
  REQUIRE(value == exponent);
  return products;
}

TEST_CASE("a chain reaches its exponent within its slots") {
  Random random = seeded_random();
  for (int round = 1; round < 600; ++round) {
    check_chain(round, 3 + (round % 22));
    check_chain(skewed_value(random, detail::KnownPrime<"2^521 - 1">::kShape) | two_to(round % 5),
                3 + (round % 22));
  }
}

TEST_CASE("runs of ones take few products") {
  CHECK(check_chain(two_to(252) - 3, 24) <= 14);
  CHECK(check_chain(two_to(519), 24) == 0);
  CHECK(check_chain(two_to(446) - two_to(222) - 1, 24) <= 15);
}

}  // namespace
}  // namespace limbwise::test
