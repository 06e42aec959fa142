// Ed25519's calls that reach the lanes, compiled once for all its tests.
#pragma once

#include "limbwise/ed25519.hpp"
#include "support/vectors.hpp"

namespace limbwise::test {

using Ed = Ed25519;
using Rule = Ed::Rule;
using Verdicts = std::vector<bool>;

inline constexpr Rule kRules[] = {Rule::standard, Rule::cofactored, Rule::zip215, Rule::cofactorless,
                                  Rule::strict};

Ed::SigningKey key_from(const Ed::Seed& seed);
std::optional<Ed::SigningKey> import_key(const ByteString& bytes);
std::vector<Ed::SigningKey> keys_from(std::span<const Ed::Seed> seeds);
// In one batch, and then one more alone.
std::vector<Ed::SigningKey> new_keys(std::size_t in_batch);

Ed::Signature sign(const Ed::SigningKey& key, const Ed::Message& message);
// One key signs all the messages, and more keys sign one each.
bool sign_all(std::span<Ed::Signature> out, std::span<const Ed::SigningKey> keys,
              std::span<const Ed::Message> messages);

// Also requires that a VerifyingKey agrees.
bool verify(const Ed::PublicKey& key, const Ed::Message& message, ByteView signature,
            Rule rule = Rule::standard);
bool verify_all(std::span<const Ed::Signed> items, Rule rule = Rule::standard);
bool judge_into(Verdicts& verdicts, std::span<const Ed::Signed> items, Rule rule = Rule::standard);
// Also requires that both kinds of batch return whether all are true.
Verdicts judge(std::span<const Ed::Signed> items, Rule rule = Rule::standard);

// Signs, verifies and verifies a batch with another SHA-512. Gives how many digests that made, or 0 on
// failure.
int digests_of_plugged_hash(const Ed::Seed& seed, const Ed::Message& message, const Ed::Signature& expected);

template <class Bytes>
Bytes fixed(const std::string& hex) {
  const ByteString bytes = unhex(hex);
  Bytes array;
  for (std::size_t i = 0; i < array.size(); ++i) array[i] = bytes.at(i);
  return array;
}

}  // namespace limbwise::test
