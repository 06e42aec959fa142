// Ed25519 against OpenSSL and libsodium, on random keys and messages.
#include <openssl/evp.h>
#include <sodium.h>

#include <catch2/catch_test_macros.hpp>
#include <memory>

#include "support/signature_calls.hpp"

namespace limbwise::test {
namespace {

using Key = std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)>;
using Context = std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)>;

void check_openssl(const Ed::Seed& seed, const Ed::PublicKey& key, const ByteString& message,
                   const Ed::Signature& own) {
  const Key secret(EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, nullptr, seed.data(), 32), EVP_PKEY_free);
  const Key known(EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, nullptr, key.bytes().data(), 32),
                  EVP_PKEY_free);
  const Context signer(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  const Context verifier(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  Ed::Signature theirs{};
  std::size_t size = theirs.size();
  REQUIRE((EVP_DigestSignInit(signer.get(), nullptr, nullptr, nullptr, secret.get()) == 1 &&
           EVP_DigestSign(signer.get(), theirs.data(), &size, message.data(), message.size()) == 1 &&
           EVP_DigestVerifyInit(verifier.get(), nullptr, nullptr, nullptr, known.get()) == 1));
  CHECK(EVP_DigestVerify(verifier.get(), own.data(), own.size(), message.data(), message.size()) == 1);
  CHECK(theirs == own);
}

// libsodium's interface for pieces is Ed25519ph.
void check_sodium_prehashed(const Ed::SigningKey& key, const std::uint8_t* pair, const ByteString& message) {
  crypto_sign_state state;
  Ed::Signature theirs{};
  REQUIRE((crypto_sign_init(&state) == 0 && crypto_sign_update(&state, message.data(), message.size()) == 0 &&
           crypto_sign_final_create(&state, theirs.data(), nullptr, pair) == 0));
  const Sha512::Digest digest = Sha512::hash(message);
  CHECK(sign(key, Ed::Message::prehashed(digest)) == theirs);
}

TEST_CASE("signatures cross-verify with OpenSSL and libsodium") {
  REQUIRE(sodium_init() >= 0);
  Random random = seeded_random();
  for (std::size_t i = 0; i < 300; ++i) {
    const auto seed = random_bytes<Ed::Seed>(random);
    const ByteString message = random_bytes(random, ByteString(i == 0 ? (1 << 20) + 5 : 7 * i));
    Bytes32 public_key{};
    ByteString pair(64);
    Ed::Signature theirs{};
    REQUIRE((crypto_sign_seed_keypair(public_key.data(), pair.data(), seed.data()) == 0 &&
             crypto_sign_detached(theirs.data(), nullptr, message.data(), message.size(), pair.data()) == 0));
    const auto key = import_key(pair);
    REQUIRE(key);
    if (!key) return;
    const Ed::Signature own = sign(*key, message);
    CHECK(crypto_sign_verify_detached(own.data(), message.data(), message.size(), public_key.data()) == 0);
    CHECK(verify(Ed::PublicKey{public_key}, message, theirs, kRules[i % std::size(kRules)]));
    check_openssl(seed, key->public_key(), message, own);
    check_sodium_prehashed(*key, pair.data(), message);
  }
}

}  // namespace
}  // namespace limbwise::test
