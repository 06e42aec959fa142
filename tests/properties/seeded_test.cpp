#include <catch2/catch_test_macros.hpp>

#include "properties/properties.hpp"

namespace limbwise::test {
namespace {

// Uniform, or with long runs of 0 and 0xff.
ByteString drawn_input(Random& random) {
  ByteString bytes = random_bytes(random, ByteString(random() % 1200));
  for (std::size_t runs = bytes.empty() ? 0 : random() % 40; runs > 10; --runs) {
    const auto run = std::span(bytes).subspan(random() % bytes.size());
    std::ranges::fill(run.first(std::min(run.size(), static_cast<std::size_t>(random() % 30))),
                      runs % 2 * 0xff);
  }
  return bytes;
}

TEST_CASE("every property holds on seeded inputs") {
  for (const Property& property : kProperties) {
    Random random = seeded_random();
    for (int run = 0; run < property.seeded_runs; ++run) {
      INFO(property.name << ", run " << run);
      REQUIRE_NOTHROW(property.check(Input(drawn_input(random))));
    }
  }
}

}  // namespace
}  // namespace limbwise::test
