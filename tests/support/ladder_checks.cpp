#include "support/ladder_checks.hpp"

#include <catch2/catch_test_macros.hpp>

#include "support/each_engine.hpp"
#include "support/vectors.hpp"

namespace limbwise::test {

void check_ladders(const detail::Shape& prime, const Multiplication& oracle,
                   const std::vector<NamedLadder>& ladders) {
  Random random = seeded_random();
  const Big p = modulus(prime);
  std::vector<Multiple> multiples;
  for (const Big& u : {Big(kSmallU), Big(p - 2), skewed_value(random, prime) % p})
    multiples.push_back({.scalar = skewed_value(random, prime), .u = u, .result = 0});
  for (const int scalar : {0, 1, 6}) multiples.push_back({.scalar = scalar, .u = kSmallU, .result = 0});
  for (const Big& u : {Big(0), Big(1), Big(p - 1)})
    multiples.push_back({.scalar = 0x1235, .u = u, .result = 0});
  for (Multiple& multiple : multiples) multiple.result = oracle(multiple.scalar, multiple.u);

  each_engine("ladders", [&] {
    LIMBWISE_NOTE_ENGINE();
    for (const NamedLadder& ladder : ladders) {
      for (const auto& [scalar, u, result] : multiples) {
        INFO(ladder.name << ": " << scalar << " times " << u);
        if (ladder.any_u || u == kSmallU) CHECK(ladder.multiply(scalar, u) == result);
      }
    }
  });
}

}  // namespace limbwise::test
