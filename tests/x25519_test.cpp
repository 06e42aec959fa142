#include "limbwise/x25519.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cfenv>
#include <thread>

#include "support/each_engine.hpp"
#include "support/vectors.hpp"

namespace limbwise::test {
namespace {

using Dh = X25519;
using Bytes = Dh::Bytes;

Bytes typed(const ByteString& bytes) { return to_bytes<Bytes>(from_bytes(bytes)); }

// The known answers repeated to any length, in the form that the batch calls take.
struct Batch {
  explicit Batch(std::size_t count, std::size_t first = 0) {
    const std::vector<Agreement>& known = vectors_of("Curve25519").agreements;
    for (std::size_t i = 0; i < count; ++i) {
      const Agreement& entry = known[(first + i) % known.size()];
      secrets.push_back(typed(entry.secret));
      us.push_back(typed(entry.peer));
      shared.push_back(typed(entry.shared));
    }
  }
  std::vector<Bytes> secrets;
  std::vector<Bytes> us;
  std::vector<Bytes> shared;
};

std::vector<Dh::SecretKey> keys_from(const std::vector<Bytes>& secrets) {
  std::vector<Dh::SecretKey> keys;
  std::ranges::transform(secrets, std::back_inserter(keys),
                         [](const Bytes& bytes) { return Dh::SecretKey::from_bytes(bytes); });
  return keys;
}

void check_iterations(int rounds) {
  Bytes k{9};
  Bytes u{9};
  for (int round = 0; round < rounds; ++round) u = std::exchange(k, Dh::multiply(k, u));
  CHECK(k == typed(vectors_of("Curve25519").iterated.at(rounds)));
}

TEST_CASE("known answers, one at a time and in a batch") {
  const std::vector<Agreement>& known = vectors_of("Curve25519").agreements;
  REQUIRE(known.size() == 38);
  const Batch batch(40);
  const std::vector<Dh::SecretKey> keys = keys_from(batch.secrets);
  const std::vector<Dh::PublicKey> peers(batch.us.begin(), batch.us.end());
  each_engine("x25519", [&] {
    LIMBWISE_NOTE_ENGINE();
    std::vector<std::optional<Dh::SharedSecret>> results(keys.size());
    REQUIRE(Dh::agree_batch(results, keys, peers));
    for (std::size_t i = 0; i < known.size(); ++i) {
      INFO(known[i].comment);
      CHECK(Dh::multiply(batch.secrets[i], batch.us[i]) == batch.shared[i]);
      const std::optional<Dh::SharedSecret>& result = results[i];
      CHECK(result.has_value() == !known[i].degenerate);
      if (result) CHECK(result->bytes() == batch.shared[i]);
    }
    CHECK(Dh::multiply_base(kAliceSecret) == kAlicePublic);
    check_iterations(10);
  });
}

TEST_CASE("RFC 7748's thousand iterations", "[long]") {
  each_engine(nullptr, [] {
    LIMBWISE_NOTE_ENGINE();
    check_iterations(1000);
  });
}

TEST_CASE("every u from p - 1 up, and skewed inputs, match the oracle in every lane", "[long]") {
  constexpr detail::Shape kPrime = detail::KnownPrime<"2^255 - 19">::kShape;
  const Big p = modulus(kPrime);
  Random random = seeded_random();
  Batch batch(0);
  for (int i = 0; i < 41; ++i) {
    const Big secret = skewed_value(random, detail::KnownPrime<"2^256 - 19">::kShape);
    const Big u = i < 20 ? p - 1 + i : skewed_value(random, kPrime);
    const Big scalar = ((secret % two_to(254)) >> 3 << 3) + two_to(254);
    batch.secrets.push_back(to_bytes<Bytes>(secret));
    batch.us.push_back(to_bytes<Bytes>(u + (i % 2) * two_to(255)));
    batch.shared.push_back(to_bytes<Bytes>(montgomery_multiple(p, 486662, scalar, u)));
  }
  each_engine(nullptr, [&] {
    LIMBWISE_NOTE_ENGINE();
    std::vector<Bytes> out(batch.us.size());
    for (std::size_t i = 0; i < out.size(); ++i)
      CHECK(Dh::multiply(batch.secrets[i], batch.us[i]) == batch.shared[i]);
    for (int shift = 0; shift < 8; ++shift) {
      REQUIRE(Dh::multiply_batch(out, batch.secrets, batch.us));
      CHECK(out == batch.shared);
      for (std::vector<Bytes>* list : {&batch.secrets, &batch.us, &batch.shared})
        std::ranges::rotate(*list, list->begin() + 1);
    }
  });
}

TEST_CASE("batches of every size around a group and a chunk, in place", "[long]") {
  each_engine(nullptr, [] {
    LIMBWISE_NOTE_ENGINE();
    for (const int size : {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 15, 16, 17, 33, 63, 64, 65, 67, 130}) {
      INFO(size);
      const auto count = static_cast<std::size_t>(size);
      Batch over_u(count, count);
      REQUIRE(Dh::multiply_batch(over_u.us, over_u.secrets, over_u.us));
      CHECK(over_u.us == over_u.shared);
      Batch over_secret(count);
      REQUIRE(Dh::multiply_batch(over_secret.secrets, over_secret.secrets, over_secret.us));
      CHECK(over_secret.secrets == over_secret.shared);
    }
  });
}

TEST_CASE("a low-order peer empties only its own entry", "[long]") {
  constexpr std::size_t kCount = 19;
  const std::vector<Dh::SecretKey> keys = keys_from(std::vector(kCount, kAliceSecret));
  each_engine(nullptr, [&] {
    LIMBWISE_NOTE_ENGINE();
    std::vector<std::optional<Dh::SharedSecret>> results(kCount);
    for (std::size_t low = 0; low < kCount; ++low) {
      std::vector<Dh::PublicKey> peers(kCount, Dh::PublicKey{kBobPublic});
      peers[low] = Dh::PublicKey{Bytes{static_cast<std::uint8_t>(low % 2)}};
      REQUIRE(Dh::agree_batch(results, keys, peers));
      CHECK(!results[low]);
      CHECK(std::ranges::count_if(results, [](const auto& result) {
              return result && result->bytes() == kShared;
            }) == kCount - 1);
    }
  });
}

TEST_CASE("public keys come singly and in batches") {
  std::vector<Bytes> keys{kAliceSecret, kBobSecret, kBobSecret, kAliceSecret};
  REQUIRE(Dh::multiply_base_batch(keys, keys));
  CHECK(keys == std::vector{kAlicePublic, kBobPublic, kBobPublic, kAlicePublic});
  CHECK(Dh::multiply_base(kBobSecret) == kBobPublic);
}

TEST_CASE("spans of unequal length, or that partly overlap, are refused before anything is written") {
  const std::vector<Bytes> untouched(4, Bytes{7});
  std::vector<Bytes> out = untouched;
  const Batch three(3);
  const Batch four(4);
  CHECK(!Dh::multiply_batch(out, three.secrets, four.us));
  CHECK(!Dh::multiply_batch(out, four.secrets, three.us));
  CHECK(!Dh::multiply_batch(out, three.secrets, three.us));
  CHECK(!Dh::multiply_base_batch(out, three.secrets));
  CHECK(!Dh::multiply_batch(std::span(out).last(3), three.secrets, std::span(out).first(3)));
  CHECK(!Dh::multiply_base_batch(std::span(out).first(3), std::span(out).last(3)));
  CHECK(out == untouched);
  CHECK(Dh::multiply_base_batch(std::span(out).first(2), std::span(out).last(2)));

  const std::vector<Dh::SecretKey> keys = keys_from({kAliceSecret, kBobSecret});
  const std::vector<Dh::PublicKey> peers(2);
  std::vector<std::optional<Dh::SharedSecret>> results(2);
  results[0] = keys[0].agree(Dh::PublicKey{kBobPublic});
  CHECK(!Dh::agree_batch(results, std::span(keys).first(1), peers));
  CHECK(!Dh::agree_batch(results, keys, std::span(peers).first(1)));
  CHECK(!Dh::agree_batch(std::span(results).first(1), keys, peers));
  CHECK(results[0].has_value());
}

TEST_CASE("the caller's rounding mode changes nothing, and it and the flags are left as found") {
  each_engine(nullptr, [] {
    LIMBWISE_NOTE_ENGINE();
    for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
      std::vector<Bytes> out(4, kAliceSecret);
      std::fesetround(mode);
      std::feclearexcept(FE_ALL_EXCEPT);
      const Bytes shared = Dh::multiply(kAliceSecret, kBobPublic);
      const bool sized =
          Dh::multiply_base_batch(out, out) && Dh::multiply_batch(out, std::vector(4, kBobSecret), out);
      const int raised = std::fetestexcept(FE_ALL_EXCEPT);
      // fegetround reads only the x87 mode, so ask the vector unit by rounding something.
      volatile double sum = 1;
      sum = sum + 0x1p-80;
      const bool rounds_up = sum > 1;
      std::fesetround(FE_TONEAREST);
      CHECK((sized && shared == kShared && out[3] == kShared));
      CHECK(raised == 0);
      CHECK(rounds_up == (mode == FE_UPWARD));
    }
  });
}

TEST_CASE("set_isa takes exactly the supported sets") {
  const Isa before = active_isa();
  std::printf("default %s/%s\n", name(before).data(), name(active_multiplier()).data());
  for (int code = 0; code < 20; ++code) {
    const auto isa = static_cast<Isa>(code);
    const Isa current = active_isa();
    const bool supported = std::ranges::count(supported_isas(), isa) == 1;
    CHECK(set_isa(isa) == supported);
    CHECK(active_isa() == (supported ? isa : current));
    CHECK(supported_multipliers(isa).empty() == !supported);
    if (!detail::fma_may_see_secrets()) CHECK(active_multiplier() != Multiplier::fma);
  }
  CHECK(!set_isa(Isa::scalar, Multiplier::ifma));
  CHECK(name(Isa::avx512ifma) == "avx512ifma");
  set_isa(before);
}

TEST_CASE("results survive set_isa from another thread", "[long]") {
  const Isa before = active_isa();
  {
    const std::jthread switcher([](const std::stop_token& stop) {
      while (!stop.stop_requested()) each_engine(nullptr, [] { std::this_thread::yield(); });
    });
    check_iterations(1000);
  }
  set_isa(before);
}

}  // namespace
}  // namespace limbwise::test
