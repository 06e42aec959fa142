// The other libraries' Ed25519, each through its fastest public call.
#include <algorithm>
#include <vector>

#include "signatures.hpp"

#ifdef LIMBWISE_WITH_LIB25519
#include <lib25519.h>
#endif
#ifdef LIMBWISE_WITH_SODIUM
#include <sodium.h>
#endif

namespace limbwise::bench {

void register_signature_peers() {
#ifdef LIMBWISE_WITH_LIB25519
  static std::vector<std::uint8_t> joined((1 << 20) + 64);
  const auto size = [](const SignedItem& item) { return static_cast<long long>(item.message.size()); };
  // It has no call that takes a seed, so this makes the two that its key generation does.
  add_signature_peer("from_seed", "lib25519", each_item([](const SignedItem& item) {
                       std::uint8_t digest[64];
                       std::uint8_t key[32];
                       lib25519_hash_sha512(digest, item.seed, 32);
                       digest[0] &= 0xf8;
                       digest[31] = (digest[31] & 0x7f) | 0x40;
                       lib25519_nG_merged25519(key, digest);
                       return std::equal(key, key + 32, item.public_key);
                     }));
  add_signature_peer("generate", "lib25519", each_item([](const SignedItem& /*item*/) {
                       lib25519_sign_keypair(joined.data(), joined.data() + 32);
                       return true;
                     }));
  // Its nonces are partly random, so its signatures are not compared.
  add_signature_peer("sign", "lib25519", each_item([=](const SignedItem& item) {
                       long long length = 0;
                       lib25519_sign(joined.data(), &length, item.message.data(), size(item), item.seed);
                       return length == size(item) + 64;
                     }));
  add_signature_peer("verify", "lib25519", each_item([=](const SignedItem& item) {
                       long long length = 0;
                       return lib25519_sign_open(joined.data(), &length, item.signature, size(item) + 64,
                                                 item.public_key) == 0;
                     }));
#endif
#ifdef LIMBWISE_WITH_SODIUM
  if (sodium_init() < 0) return;
  add_signature_peer("sign", "libsodium", each_item([](const SignedItem& item) {
                       std::uint8_t signature[64];
                       return crypto_sign_detached(signature, nullptr, item.message.data(),
                                                   item.message.size(), item.seed) == 0 &&
                              std::equal(signature, signature + 64, item.signature);
                     }));
  add_signature_peer("verify", "libsodium", each_item([](const SignedItem& item) {
                       return crypto_sign_verify_detached(item.signature, item.message.data(),
                                                          item.message.size(), item.public_key) == 0;
                     }));
#endif
}

}  // namespace limbwise::bench
