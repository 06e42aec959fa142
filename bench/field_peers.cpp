#include "field_peers.hpp"

#include <memory>
#include <vector>

#ifdef LIMBWISE_WITH_OPENSSL
#include <openssl/bn.h>
#endif

// These are declared here because their headers differ from one release to the next, or are private.
extern "C" {
using Product = void(std::uint64_t*, const std::uint64_t*, const std::uint64_t*);
using Inverse = void(std::uint64_t*, const std::uint64_t*);
Product bignum_mul_p25519, bignum_montmul_p256, bignum_mul_p521, bignum_mul_p256k1, bignum_montmul_p384;
Inverse bignum_inv_p25519, bignum_montinv_p256, bignum_inv_p521, bignum_montinv_p384;
Product blst_fp_mul, blst_fr_mul, highctidh_511_fp_mul3;
Inverse blst_fp_inverse, blst_fr_inverse;
}

namespace limbwise::bench {
namespace {

using Word = FieldPeer::Word;

template <int Words, Product* Multiply>
[[maybe_unused]] void products(Word* xs, const Word* ys, int count, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    for (int at = 0; at < count * Words; at += Words) Multiply(xs + at, xs + at, ys + at);
  }
}

#ifdef LIMBWISE_WITH_OPENSSL
FieldPeer openssl(std::span<const Word> prime) {
  using Number = std::unique_ptr<BIGNUM, decltype(&BN_free)>;
  const int words = static_cast<int>(prime.size());
  const auto load = [=](const Word* from) {
    return Number(BN_lebin2bn(reinterpret_cast<const unsigned char*>(from), 8 * words, nullptr), BN_free);
  };
  const std::shared_ptr<BN_CTX> scratch(BN_CTX_new(), BN_CTX_free);
  const std::shared_ptr<BN_MONT_CTX> field(BN_MONT_CTX_new(), BN_MONT_CTX_free);
  BN_MONT_CTX_set(field.get(), load(prime.data()).get(), scratch.get());
  const auto multiply = [=](Word* xs, const Word* ys, int count, int rounds) {
    for (int at = 0; at < count * words; at += words) {
      const Number x = load(xs + at);
      const Number y = load(ys + at);
      for (int round = 0; round < rounds; ++round)
        BN_mod_mul_montgomery(x.get(), x.get(), y.get(), field.get(), scratch.get());
      BN_bn2lebinpad(x.get(), reinterpret_cast<unsigned char*>(xs + at), 8 * words);
    }
  };
  return {"openssl", 64 * words, multiply, {}};
}
#endif

}  // namespace

std::optional<FieldPeer> field_peer([[maybe_unused]] std::string_view name,
                                    [[maybe_unused]] std::span<const std::uint64_t> prime) {
#ifdef LIMBWISE_WITH_S2N
  if (name == "p255_19") return {{"s2n", 0, products<4, bignum_mul_p25519>, bignum_inv_p25519}};
  if (name == "NIST256") return {{"s2n", 256, products<4, bignum_montmul_p256>, bignum_montinv_p256}};
  if (name == "NIST384") return {{"s2n", 384, products<6, bignum_montmul_p384>, bignum_montinv_p384}};
  if (name == "p521_1") return {{"s2n", 0, products<9, bignum_mul_p521>, bignum_inv_p521}};
  if (name == "secp256k1_p") return {{"s2n", 0, products<4, bignum_mul_p256k1>, {}}};
#endif
#ifdef LIMBWISE_WITH_BLST
  if (name == "BLS12_381_p") return {{"blst", 384, products<6, blst_fp_mul>, blst_fp_inverse}};
  if (name == "BLS12_381_r") return {{"blst", 256, products<4, blst_fr_mul>, blst_fr_inverse}};
#endif
#ifdef LIMBWISE_WITH_HIGHCTIDH
  if (name == "CSIDH511") return {{"highctidh", 512, products<8, highctidh_511_fp_mul3>, {}}};
#endif
#ifdef LIMBWISE_WITH_OPENSSL
  return openssl(prime);
#else
  return {};
#endif
}

}  // namespace limbwise::bench
