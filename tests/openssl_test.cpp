// X25519 and X448 against OpenSSL, on random keys.
#include <openssl/evp.h>

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <memory>

#include "support/oracle.hpp"
#include "support/scheme_calls.hpp"

namespace limbwise::test {
namespace {

using Key = std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)>;
using Context = std::unique_ptr<EVP_PKEY_CTX, decltype(&EVP_PKEY_CTX_free)>;

void check_against_openssl(const std::string& name, int type, std::size_t size) {
  const auto scheme = std::ranges::find(linked_schemes(), name, &SchemeCalls::name);
  REQUIRE(scheme != linked_schemes().end());
  Random random = seeded_random();
  for (int i = 0; i < 200; ++i) {
    const ByteString secret = random_bytes(random, ByteString(size));
    const ByteString u = random_bytes(random, ByteString(size));
    const Key key(EVP_PKEY_new_raw_private_key(type, nullptr, secret.data(), size), EVP_PKEY_free);
    const Key peer(EVP_PKEY_new_raw_public_key(type, nullptr, u.data(), size), EVP_PKEY_free);
    const Context context(EVP_PKEY_CTX_new(key.get(), nullptr), EVP_PKEY_CTX_free);
    ByteString public_key(size);
    ByteString shared(size);
    REQUIRE((EVP_PKEY_get_raw_public_key(key.get(), public_key.data(), &size) == 1 &&
             EVP_PKEY_derive_init(context.get()) == 1 &&
             EVP_PKEY_derive_set_peer(context.get(), peer.get()) == 1 &&
             EVP_PKEY_derive(context.get(), shared.data(), &size) == 1));
    CHECK(scheme->multiply_base({secret})[0] == public_key);
    CHECK(scheme->agree({secret}, {u})[0] == shared);
  }
}

TEST_CASE("X25519 agrees with OpenSSL") { check_against_openssl("Curve25519", EVP_PKEY_X25519, 32); }
TEST_CASE("X448 agrees with OpenSSL") { check_against_openssl("Curve448", EVP_PKEY_X448, 56); }

}  // namespace
}  // namespace limbwise::test
