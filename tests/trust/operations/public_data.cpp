// Calls that take no secret, and may branch and divide.
#include "trust/operations/fields.hpp"
#include "trust/operations/points.hpp"
// clang-format off
#include "limbwise/ed25519.hpp"
// clang-format on
#include "support/hex.hpp"

namespace limbwise::trust {
namespace {

using Ed = Ed25519;
using F = Field<Prime<"2^61 - 1">>;

// RFC 8032's second test.
Ed::Signed signed_byte(Trial& t) {
  constexpr auto kKey = test::hex("3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c");
  constexpr std::array kHalves{test::hex("92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da"),
                               test::hex("085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00")};
  const auto& message = kept(t, [] { return std::array<std::uint8_t, 1>{0x72}; });
  return {Ed::PublicKey(kKey), message, __builtin_bit_cast(Ed::Signature, kHalves)};
}

template <bool Prepared>
void verify(Trial& t) {
  const Ed::Signed item = signed_byte(t);
  run(t, [&, &signature = kept(t, [&] { return item.signature; })] {
    if (!Prepared) return Ed::verify(item.key, item.message, signature);
    const auto key = Ed::VerifyingKey::create(item.key);
    return key && key->verify(item.message, signature);
  });
}

// With enough more, it takes Pippenger's method.
template <std::size_t More>
void verify_batch(Trial& t) {
  const auto items =
      made(t, batch_size(t) + More, [item = signed_byte(t)](std::size_t /*i*/) { return item; });
  run(t, [&] { return Ed::verify_batch(items); });
}

void verdicts(Trial& t) {
  const auto items = batch(t, [item = signed_byte(t)] { return item; });
  if (!items.empty()) items.back().signature[40] ^= 1;
  run_into<bool>(t, [&](auto out) { return Ed::verify_batch(items, out) == items.empty(); });
}

void formula(Trial& t) {
  run_into<F>(t, [xs = elements<F>(t)](auto out) {
    return transform_vartime([](const auto& x) { return square(x) + x; }, out, xs);
  });
}

void unpack_and_print(Trial& t) {
  run(t, [&x = element<F>(t)] { return to_string(Packed(std::span(&x, 1))[0]); });
}

using enum Promise;
[[gnu::used]] constexpr Operation kOperations[] = {
    {"Ed25519 verify", none, verify<false>},
    {"Ed25519 VerifyingKey", none, verify<true>},
    {"Ed25519 verify_batch", none, verify_batch<0>},
    {"Ed25519 verify_batch, long", none, verify_batch<40>},
    {"Ed25519 verify_batch, verdicts", none, verdicts},
    {"multi_multiply_vartime", none, PointCalls<Ed::Curve>::multi_multiply<>},
    {"transform_vartime", none, formula},
    {"Packed [] and to_string", none, unpack_and_print, true},
};
const Enrolled kEnrolled(kOperations);

}  // namespace
}  // namespace limbwise::trust
