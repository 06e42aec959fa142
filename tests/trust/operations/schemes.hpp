// The calls of any Diffie-Hellman scheme.
#pragma once

#include <optional>

#include "trust/operation.hpp"

namespace limbwise::trust {
namespace {

template <class Dh>
struct SchemeCalls {
  using Bytes = typename Dh::Bytes;
  using Key = typename Dh::SecretKey;

  static Key drawn_key(Trial& t) { return Key::from_bytes(drawn<Bytes>(t)); }
  static Key& key(Trial& t) {
    return kept(t, [&] { return drawn_key(t); });
  }
  static auto& peer(Trial& t) {
    return kept(t, [&] { return drawn_key(t).public_key(); });
  }

  static void multiply(Trial& t) {
    const Bytes& scalar = secret<Bytes>(t);
    run(t, [&, &u = secret<Bytes>(t)] { return Dh::multiply(scalar, u); });
  }
  static void multiply_base(Trial& t) {
    run(t, [&scalar = secret<Bytes>(t)] { return Dh::multiply_base(scalar); });
  }
  static void multiply_batch(Trial& t) {
    const auto scalars = secrets<Bytes>(t);
    const auto us = secrets<Bytes>(t);
    run_into<Bytes>(t, [&](auto out) { return Dh::multiply_batch(out, scalars, us); });
  }
  static void multiply_base_batch(Trial& t) {
    const auto scalars = secrets<Bytes>(t);
    run_into<Bytes>(t, [&](auto out) { return Dh::multiply_base_batch(out, scalars); });
  }
  static void agree(Trial& t) {
    const Key& mine = key(t);
    run(t, [&, &theirs = peer(t)] { return mine.agree(theirs); });
  }
  static void agree_batch(Trial& t) {
    const auto keys = batch(t, [&] { return drawn_key(t); });
    const auto peers = batch(t, [&, &same = peer(t)] { return same; });
    run_into<std::optional<typename Dh::SharedSecret>>(
        t, [&](auto out) { return Dh::agree_batch(out, keys, peers); });
  }
};

}  // namespace
}  // namespace limbwise::trust
