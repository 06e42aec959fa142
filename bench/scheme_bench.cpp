// One scheme of the catalogue, through each call that users make.
#include "raw_call.hpp"

#ifndef LIMBWISE_SCHEME
#define LIMBWISE_SCHEME Curve25519
#define LIMBWISE_SCHEME_NAME "Curve25519"
#endif

namespace limbwise::bench {
namespace {

using Dh = schemes::LIMBWISE_SCHEME;
using Bytes = Dh::Bytes;

// Includes making the key objects, and copying the results out of theirs.
bool agree(std::span<Bytes> out, std::span<const Bytes> secrets, std::span<const Bytes> us) {
  std::vector<Dh::SecretKey> keys;
  keys.reserve(out.size());
  for (const Bytes& secret : secrets) keys.push_back(Dh::SecretKey::from_bytes(secret));
  const std::vector<Dh::PublicKey> peers(us.begin(), us.end());
  std::vector<std::optional<Dh::SharedSecret>> results(out.size());
  if (out.size() == 1) {
    results[0] = keys[0].agree(peers[0]);
  } else if (!Dh::agree_batch(results, keys, peers)) {
    return false;
  }
  for (auto next = out.begin(); const auto& result : results) {
    if (!result) return false;
    *next++ = result->bytes();
  }
  return true;
}

bool base_batch(std::span<Bytes> out, std::span<const Bytes> secrets, std::span<const Bytes> /*us*/) {
  return Dh::multiply_base_batch(out, secrets);
}

void register_scheme() {
  const Task any{.name = LIMBWISE_SCHEME_NAME "/multiply", .size = Dh::kSize};
  compare(any, {"default", single_call<Dh>()}, {1});
  compare(any, {"default", batch_call<Dh>()}, {2, 3, 5, 9, 64, 1000});
  compare(any, {"agree", on_spans<Bytes>(agree)}, {1, 64});
  compare_on_each_engine(any, "", single_call<Dh>(), 1);
  compare_on_each_engine(any, "", batch_call<Dh>(), 64);

  const Task base{.name = LIMBWISE_SCHEME_NAME "/multiply_base", .size = Dh::kSize};
  compare(base, {"default", single_base_call<Dh>()}, {1});
  compare(base, {"default", on_spans<Bytes>(base_batch)}, {3, 64, 1000});
  compare_on_each_engine(base, "", single_base_call<Dh>(), 1);
}

const Rows kRows(register_scheme);

}  // namespace
}  // namespace limbwise::bench
