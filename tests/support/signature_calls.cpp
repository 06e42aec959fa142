#include "support/signature_calls.hpp"

#include <algorithm>

#include "support/require.hpp"

namespace limbwise::test {
namespace {

struct CountingHash {
  static inline int digests = 0;

  void update(std::span<const std::uint8_t> piece) {
    message.insert(message.end(), piece.begin(), piece.end());
  }
  [[nodiscard]] Sha512::Digest finish() const {
    ++digests;
    return Sha512::hash(message);
  }

  ByteString message;
};

}  // namespace

Ed::SigningKey key_from(const Ed::Seed& seed) { return Ed::SigningKey::from_seed(seed); }

std::optional<Ed::SigningKey> import_key(const ByteString& bytes) {
  return Ed::SigningKey::from_bytes(bytes);
}

std::vector<Ed::SigningKey> keys_from(std::span<const Ed::Seed> seeds) {
  std::vector<Ed::SigningKey> keys;
  Ed::from_seed_batch(std::back_inserter(keys), seeds);
  return keys;
}

std::vector<Ed::SigningKey> new_keys(std::size_t in_batch) {
  std::vector<Ed::SigningKey> keys;
  Ed::generate_batch(std::back_inserter(keys), in_batch);
  keys.push_back(Ed::SigningKey::generate());
  return keys;
}

Ed::Signature sign(const Ed::SigningKey& key, const Ed::Message& message) { return key.sign(message); }

bool sign_all(std::span<Ed::Signature> out, std::span<const Ed::SigningKey> keys,
              std::span<const Ed::Message> messages) {
  return keys.size() == 1 ? keys[0].sign_batch(out, messages) : Ed::sign_batch(out, keys, messages);
}

bool verify(const Ed::PublicKey& key, const Ed::Message& message, ByteView signature, Rule rule) {
  const bool valid = Ed::verify(key, message, signature, rule);
  const auto prepared = Ed::VerifyingKey::create(key, rule);
  require((prepared && prepared->verify(message, signature)) == valid, "a VerifyingKey agrees");
  return valid;
}

bool verify_all(std::span<const Ed::Signed> items, Rule rule) { return Ed::verify_batch(items, rule); }

bool judge_into(Verdicts& verdicts, std::span<const Ed::Signed> items, Rule rule) {
  return Ed::verify_batch(items, verdicts, rule);
}

Verdicts judge(std::span<const Ed::Signed> items, Rule rule) {
  Verdicts verdicts(items.size(), true);
  const bool all = judge_into(verdicts, items, rule);
  require(all == (std::ranges::find(verdicts, false) == verdicts.end()),
          "a batch returns whether all are true");
  require(verify_all(items, rule) == all, "both kinds of batch agree");
  return verdicts;
}

int digests_of_plugged_hash(const Ed::Seed& seed, const Ed::Message& message, const Ed::Signature& expected) {
  using Plugged = Ed25519With<CountingHash>;
  CountingHash::digests = 0;
  const auto key = Plugged::SigningKey::from_seed(seed);
  const std::vector<Plugged::Signed> items(3, {key.public_key(), message, expected});
  const bool good = key.sign(message) == expected && Plugged::verify(key.public_key(), message, expected) &&
                    Plugged::verify_batch(items);
  return good ? CountingHash::digests : 0;
}

}  // namespace limbwise::test
