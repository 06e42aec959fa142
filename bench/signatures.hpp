// What Ed25519 and its peers are timed on.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

namespace limbwise::bench {

// Valid, and laid out as the peers want it.
struct SignedItem {
  const std::uint8_t* seed;  // followed by the public key
  const std::uint8_t* public_key;
  const std::uint8_t* signature;  // followed by the message
  std::span<const std::uint8_t> message;
};

// Returns false on a failure or a wrong result.
using SignatureCall = std::function<bool(std::span<const SignedItem>)>;

template <class Call>
SignatureCall each_item(Call call) {
  return [call](std::span<const SignedItem> items) {
    bool good = true;
    for (const SignedItem& item : items) good = call(item) && good;
    return good;
  };
}

// The task is from_seed, generate, sign or verify. Call it before the benchmarks run.
void add_signature_peer(const std::string& task, const std::string& name, const SignatureCall& call);

void register_signature_peers();
void register_signatures();

}  // namespace limbwise::bench
