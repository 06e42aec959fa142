// Compiled once for each prime, whose schemes then share their kernels.
#include <algorithm>

#include "limbwise/catalogue.hpp"
#include "support/scheme_calls.hpp"

#ifndef LIMBWISE_SCHEMES
#define LIMBWISE_SCHEMES link<schemes::KL251_81_20>("KL251_81_20")
#endif

namespace limbwise::test {
namespace {

template <class Dh>
struct Calls {
  using Bytes = typename Dh::Bytes;

  static std::vector<Bytes> typed(const ByteStrings& strings) {
    std::vector<Bytes> arrays(strings.size());
    for (std::size_t i = 0; i < strings.size(); ++i) {
      for (std::size_t k = 0; k < Dh::kSize; ++k) arrays[i][k] = strings[i].at(k);
    }
    return arrays;
  }
  static ByteStrings untyped(const std::vector<Bytes>& arrays) {
    ByteStrings strings(arrays.size());
    for (std::size_t i = 0; i < arrays.size(); ++i) strings[i].assign(arrays[i].begin(), arrays[i].end());
    return strings;
  }

  static ByteStrings multiply(const ByteStrings& secrets, const ByteStrings& us) {
    std::vector<Bytes> out = typed(us);
    if (out.size() == 1) return untyped({Dh::multiply(typed(secrets)[0], out[0])});
    return Dh::multiply_batch(out, typed(secrets), out) ? untyped(out) : ByteStrings{};
  }

  static ByteStrings multiply_base(const ByteStrings& secrets) {
    std::vector<Bytes> out = typed(secrets);
    if (out.size() == 1) return untyped({Dh::multiply_base(out[0])});
    return Dh::multiply_base_batch(out, out) ? untyped(out) : ByteStrings{};
  }

  static ByteStrings agree(const ByteStrings& secrets, const ByteStrings& us) {
    std::vector<typename Dh::SecretKey> keys;
    for (const Bytes& secret : typed(secrets)) keys.push_back(Dh::SecretKey::from_bytes(secret));
    const std::vector<Bytes> points = typed(us);
    const std::vector<typename Dh::PublicKey> peers(points.begin(), points.end());
    std::vector<std::optional<typename Dh::SharedSecret>> results(keys.size());
    if (keys.size() == 1) {
      results[0] = keys[0].agree(peers[0]);
    } else if (!Dh::agree_batch(results, keys, peers)) {
      return {};
    }
    ByteStrings shared(results.size());
    std::ranges::transform(results, shared.begin(), [](const auto& result) {
      return result ? ByteString(result->bytes().begin(), result->bytes().end()) : ByteString{};
    });
    return shared;
  }

  static ByteString ladder(const ByteString& scalar, const ByteString& u) {
    using Curve = typename Dh::Curve;
    return untyped({Curve::ladder(scalar, Curve::Field::from_bytes_reduced(u)).to_bytes()})[0];
  }
};

template <class Dh>
bool link(const char* name) {
  linked_schemes().push_back(
      {name, Calls<Dh>::multiply, Calls<Dh>::multiply_base, Calls<Dh>::agree, Calls<Dh>::ladder});
  return true;
}

// NOLINTNEXTLINE(bugprone-throwing-static-initialization,cert-err58-cpp): a throw ends the test
[[maybe_unused]] const bool kLinked[] = {LIMBWISE_SCHEMES};

}  // namespace
}  // namespace limbwise::test
