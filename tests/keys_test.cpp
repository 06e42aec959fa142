#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <memory>
#include <vector>

#include "limbwise/x25519.hpp"
#include "support/aborts.hpp"
#include "support/discreet.hpp"
#include "support/hex.hpp"

namespace limbwise::test {
namespace {

using Dh = X25519;
using Bytes = Dh::Bytes;

using Other = DiffieHellman<Dh::Curve,
                            Group{.base = 16, .order = Dh::kGroup.order, .cofactor = 8, .twist_cofactor = 4}>;

template <class Key>
concept LendsBytes = requires { std::declval<Key>().bytes().size(); };

static_assert(LendsBytes<Dh::PublicKey&> && !LendsBytes<Dh::PublicKey>);
static_assert(LendsBytes<const Dh::SharedSecret&> && !LendsBytes<Dh::SharedSecret>);
static_assert(std::movable<Dh::SecretKey> && !std::is_copy_constructible_v<Dh::SecretKey>);
static_assert(std::movable<Dh::SharedSecret> && !std::is_copy_constructible_v<Dh::SharedSecret>);
static_assert(kIsDiscreet<Dh::SecretKey> && kIsDiscreet<Choice> && kIsDiscreet<Maybe<Dh::Curve::Field>>);
// Its own == is constant-time.
static_assert(!Prints<Dh::SharedSecret> && !Orders<Dh::SharedSecret>);
static_assert(!std::is_default_constructible_v<Dh::SecretKey>);
static_assert(!std::is_convertible_v<Bytes, Dh::PublicKey>);
static_assert(!std::is_constructible_v<Dh::PublicKey, Other::PublicKey>);
static_assert(!std::is_constructible_v<Dh::SecretKey, Other::SecretKey>);

constexpr std::string_view kMoved = "has been moved from";

Bytes exported(const Dh::SecretKey& key) {
  Bytes bytes{1};
  key.export_to(bytes);
  return bytes;
}

// Whether an object's storage is all zeros after it has been destroyed there.
template <class Secret>
bool wiped_by_destructor(Secret secret) {
  alignas(Secret) std::uint8_t storage[sizeof(Secret)];
  std::destroy_at(new (storage) Secret(std::move(secret)));
  asm volatile("" : "+m"(storage));
  return std::ranges::count(storage, 0) == sizeof storage;
}

TEST_CASE("generated keys differ and agree") {
  const auto alice = Dh::SecretKey::generate();
  const auto bob = Dh::SecretKey::generate();
  CHECK(exported(alice) != exported(bob));
  const auto shared = alice.agree(bob.public_key());
  CHECK(shared.has_value());
  CHECK(shared == bob.agree(alice.public_key()));
  CHECK(shared != bob.agree(bob.public_key()));
}

TEST_CASE("a secret key exports the bytes it was given, to a buffer of the right size only") {
  const auto key = Dh::SecretKey::from_bytes(kAliceSecret);
  CHECK(exported(key) == kAliceSecret);
  CHECK(key.public_key() == Dh::PublicKey{kAlicePublic});
  for (const std::size_t size : {31U, 32U, 33U}) {
    std::vector<std::uint8_t> buffer(size);
    CHECK(key.export_to(buffer) == (size == 32));
    CHECK(buffer[0] == (size == 32 ? kAliceSecret[0] : 0));
  }
}

TEST_CASE("a public key is read from exactly 32 bytes") {
  std::vector<std::uint8_t> bytes(kBobPublic.begin(), kBobPublic.end());
  CHECK(Dh::PublicKey::from_bytes(bytes) == Dh::PublicKey{kBobPublic});
  CHECK(!Dh::PublicKey::from_bytes(std::span(bytes).first(31)));
  CHECK(!Dh::PublicKey::from_bytes({}));
  bytes.push_back(0);
  CHECK(!Dh::PublicKey::from_bytes(bytes));
}

TEST_CASE("a moved key is wiped, and every use of it aborts") {
  std::vector<Dh::SecretKey> keys;
  keys.push_back(Dh::SecretKey::from_bytes(kAliceSecret));
  keys.push_back(Dh::SecretKey::from_bytes(kBobSecret));
  keys[1] = std::move(keys[0]);
  const auto* const storage = reinterpret_cast<const std::uint8_t*>(keys.data());
  CHECK(std::count(storage, storage + sizeof keys[0], 0) == sizeof keys[0]);
  CHECK(exported(keys[1]) == kAliceSecret);
  CHECK(aborts_with(kMoved, [&] { return exported(keys[0]); }));
  CHECK(aborts_with(kMoved, [&] { return keys[0].public_key(); }));
  CHECK(aborts_with(kMoved, [&] { return keys[0].agree(Dh::PublicKey{kBobPublic}); }));
  keys[0] = Dh::SecretKey::from_bytes(kBobSecret);
  CHECK(exported(keys[0]) == kBobSecret);
}

TEST_CASE("every use of a moved-from shared secret aborts") {
  std::vector<Dh::SharedSecret> secrets;
  auto shared = Dh::SecretKey::from_bytes(kAliceSecret).agree(Dh::PublicKey{kBobPublic});
  REQUIRE(shared);
  if (!shared) return;
  secrets.push_back(std::move(*shared));
  const Dh::SharedSecret moved = std::move(secrets[0]);
  CHECK(aborts_with(kMoved, [&] { return secrets[0].bytes(); }));
  CHECK(aborts_with(kMoved, [&] { return moved == secrets[0]; }));
}

TEST_CASE("secrets are wiped when destroyed") {
  CHECK(wiped_by_destructor(Dh::SecretKey::from_bytes(kAliceSecret)));
  auto shared = Dh::SecretKey::from_bytes(kAliceSecret).agree(Dh::PublicKey{kBobPublic});
  CHECK((shared && wiped_by_destructor(std::move(*shared))));
}

}  // namespace
}  // namespace limbwise::test
