// Makes every kind of call that crosses to the instantiating file.
#include <limbwise/light.hpp>
#include <vector>

namespace {

using Dh = limbwise::light::X448;
using Ed = limbwise::light::Ed25519;

bool agrees() {
  const Dh::SecretKey keys[] = {Dh::SecretKey::generate(), Dh::SecretKey::generate()};
  const Dh::PublicKey peers[] = {keys[1].public_key(), {}};
  std::optional<Dh::SharedSecret> shared[2];
  const Dh::Bytes secrets[] = {{1, 2}, {3, 4}};
  Dh::Bytes bases[2];
  return Dh::agree_batch(shared, keys, peers) && shared[0] && !shared[1] &&
         shared[0] == keys[1].agree(keys[0].public_key()) && !keys[0].agree(peers[1]) &&
         Dh::multiply_base_batch(bases, secrets) && bases[1] == Dh::multiply(secrets[1], {5});
}

bool signs() {
  std::vector<Ed::SigningKey> keys;
  Ed::generate_batch(std::back_inserter(keys), 3);
  keys.push_back(Ed::SigningKey::generate());
  const std::vector<std::array<std::uint8_t, 1>> messages{{1}, {2}, {3}, {4}};
  std::vector<Ed::Signature> signatures(4);
  if (!Ed::sign_batch(signatures, keys, messages) || signatures[3] != keys[3].sign(messages[3])) return false;

  const Ed::PublicKey first = keys[0].public_key();
  const auto prepared = Ed::VerifyingKey::create(first);
  const Ed::Signed items[] = {{first, messages[0], signatures[0]}, {first, messages[1], signatures[1]}};
  bool verdicts[2];
  return Ed::verify(first, messages[0], signatures[0]) && !Ed::verify(first, messages[1], signatures[0]) &&
         prepared && prepared->verify(messages[0], signatures[0]) &&
         !prepared->verify(messages[1], signatures[0]) && !Ed::verify_batch(items, verdicts) && verdicts[0] &&
         !verdicts[1];
}

}  // namespace

int main() { return agrees() && signs() ? 0 : 1; }
