#include "limbwise/scheme/half_scalars.hpp"

#include <catch2/catch_test_macros.hpp>

#include "support/oracle.hpp"

namespace limbwise::test {
namespace {

Big order() { return two_to(252) + Big("27742317777372353535851937790883648493"); }

// Gives the longer of the two parts.
Big checked_fraction(const Big& scalar) {
  INFO(scalar);
  const Big modulus = 8 * order();
  const auto fraction =
      detail::HalfEuclid<256>::odd_fraction_vartime(to_words<256>(scalar), to_words<256>(modulus));
  const Big numerator = from_words(fraction.numerator);
  const Big denominator = from_words(fraction.denominator);
  REQUIRE(denominator % 2 == 1);
  REQUIRE(denominator < two_to(140));
  REQUIRE(((fraction.negative ? -numerator : numerator) - denominator * scalar) % modulus == 0);
  return std::max(numerator, denominator);
}

TEST_CASE("a random scalar is a fraction of half its length") {
  Random random = seeded_random();
  std::size_t bits = 0;
  constexpr std::size_t kCount = 20000;
  for (std::size_t i = 0; i < kCount; ++i)
    bits +=
        msb(checked_fraction(from_bytes(random_bytes<std::array<std::uint8_t, 40>>(random)) % order())) + 1;
  CHECK(bits < 130 * kCount);
}

TEST_CASE("the fraction is true where Euclid meets a huge quotient, or only ones") {
  Random random = seeded_random();
  for (int bits = 0; bits <= 252; ++bits) {
    for (const int step : {-1, 0, 1}) checked_fraction(two_to(bits) + step);
    checked_fraction(order() - two_to(bits));
    // Close to a fraction of the modulus whose denominator is short.
    const Big denominator =
        (from_bytes(random_bytes<std::array<std::uint8_t, 16>>(random)) >> (bits / 2)) + 9;
    for (int distance = 0; distance < 250; distance += 7)
      checked_fraction((8 * order() * (random() % (denominator / 8) + 1) / denominator + two_to(distance)) %
                       order());
  }
  Big smaller = 1;
  Big larger = 9;
  while (larger < order()) larger += std::exchange(smaller, larger);
  checked_fraction(8 * order() * (larger - smaller) / (larger + 8 * smaller) % order());
}

}  // namespace
}  // namespace limbwise::test
