// Every linked scheme against tests/vectors/.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>

#include "support/each_engine.hpp"
#include "support/vectors.hpp"

namespace limbwise::test {
namespace {

void check_agreements(const SchemeCalls& scheme, const std::vector<Agreement>& known) {
  ByteStrings secrets;
  ByteStrings peers;
  ByteStrings accepted;
  for (const Agreement& entry : known) {
    INFO(entry.comment);
    secrets.push_back(entry.secret);
    peers.push_back(entry.peer);
    accepted.push_back(entry.degenerate ? ByteString{} : entry.shared);
    CHECK(scheme.multiply({entry.secret}, {entry.peer}) == ByteStrings{entry.shared});
  }
  CHECK(scheme.agree(secrets, peers) == accepted);
}

void check_public_keys(const SchemeCalls& scheme, const Vectors& vectors) {
  ByteStrings secrets;
  ByteStrings keys;
  for (const Agreement& entry : vectors.agreements) {
    if (entry.peer != vectors.base) continue;
    secrets.push_back(entry.secret);
    keys.push_back(entry.shared);
    CHECK(scheme.multiply_base({entry.secret}) == ByteStrings{entry.shared});
  }
  REQUIRE(secrets.size() >= 7);
  secrets.resize(9, secrets[0]);
  keys.resize(9, keys[0]);
  CHECK(scheme.multiply_base(secrets) == keys);
}

void check_iterations(const SchemeCalls& scheme, const Vectors& vectors, int rounds) {
  ByteStrings k{vectors.base};
  ByteStrings u{vectors.base};
  for (int round = 1; round <= rounds; ++round) {
    u = std::exchange(k, scheme.multiply(k, u));
    if (vectors.iterated.contains(round)) CHECK(k[0] == vectors.iterated.at(round));
  }
}

template <class Check>
void each_scheme(const Check& check) {
  LIMBWISE_NOTE_ENGINE();
  REQUIRE(!linked_schemes().empty());
  for (const SchemeCalls& scheme : linked_schemes()) {
    INFO(scheme.name);
    check(scheme, vectors_of(scheme.name));
  }
}

void check_vectors(Isa isa) {
  each_multiplier("schemes", isa, [] {
    each_scheme([](const SchemeCalls& scheme, const Vectors& vectors) {
      check_agreements(scheme, vectors.agreements);
      check_public_keys(scheme, vectors);
      for (const Multiple& multiple : vectors.multiples)
        CHECK(from_bytes(scheme.ladder(byte_string(multiple.scalar), byte_string(multiple.u))) ==
              multiple.result);
      check_iterations(scheme, vectors, 10);
    });
  });
}

LIMBWISE_TEST_ON_EACH_ISA("known answers", check_vectors)

TEST_CASE("a thousand iterations", "[long]") {
  const Isa before = active_isa();
  for (const Isa isa : supported_isas()) {
    set_isa(isa);
    each_scheme(
        [](const SchemeCalls& scheme, const Vectors& vectors) { check_iterations(scheme, vectors, 1000); });
  }
  set_isa(before);
}

TEST_CASE("a single agreement is refused exactly where the vectors say", "[long]") {
  each_scheme([](const SchemeCalls& scheme, const Vectors& vectors) {
    for (const Agreement& entry : vectors.agreements)
      CHECK(scheme.agree({entry.secret}, {entry.peer})[0] ==
            (entry.degenerate ? ByteString{} : entry.shared));
  });
}

TEST_CASE("the table agrees with the ladder on every digit, over more than one chunk", "[long]") {
  Random random = seeded_random();
  each_engine(nullptr, [&] {
    each_scheme([&](const SchemeCalls& scheme, const Vectors& vectors) {
      ByteStrings secrets(75, vectors.base);
      for (std::size_t i = 0; i < secrets.size(); ++i)
        std::ranges::generate(secrets[i],
                              [&] { return static_cast<std::uint8_t>(i < 16 ? 0x11 * i : random()); });
      const ByteStrings keys = scheme.multiply(secrets, ByteStrings(secrets.size(), vectors.base));
      CHECK(scheme.multiply_base(secrets) == keys);
      for (std::size_t i = 0; i < secrets.size(); ++i)
        CHECK(scheme.multiply_base({secrets[i]})[0] == keys.at(i));
    });
  });
}

}  // namespace
}  // namespace limbwise::test
