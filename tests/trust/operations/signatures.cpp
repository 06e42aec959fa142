// Ed25519's keys and signing, SHA-512, and the points of its curve.
#include "trust/operations/points.hpp"
// clang-format off
#include "limbwise/ed25519.hpp"
// clang-format on
#ifdef LIMBWISE_LIGHT
#include "limbwise/instantiate/ed25519.hpp"
#endif

namespace limbwise::trust {
namespace {

#ifdef LIMBWISE_LIGHT
using Ed = light::Ed25519;
#else
using Ed = Ed25519;
#endif
using Key = Ed::SigningKey;
using Short = std::array<std::uint8_t, 70>;
// Long enough for its blocks to go across the lanes.
using Long = std::array<std::uint8_t, 1500>;
// Too long to be copied, so it is read in chunks and fingerprinted.
using Chunked = std::array<std::uint8_t, 4500>;
// The longest that is copied, which takes the most stack.
using Copied = std::array<std::uint8_t, 4096>;

Key& key(Trial& t) {
  return kept(t, [&] { return Key::from_seed(drawn<Ed::Seed>(t)); });
}

void import_pair(Trial& t) {
  auto& pair = kept(t, [] { return std::array<std::uint8_t, 64>{}; });
  key(t).export_to(pair);
  run(t, [&] { return Key::from_bytes(pair); });
}

void copy_key(Trial& t) {
  auto& pair = kept(t, [] { return std::array<std::uint8_t, 64>{}; });
  run(t, [&, &first = key(t)] {
    const Key second = std::move(first);
    return second.export_to(std::span<std::uint8_t>(pair));
  });
  record(t, pair);
}

template <class Message>
void sign(Trial& t) {
  const Key& signer = key(t);
  run(t, [&, &message = secret<Message>(t)] { return signer.sign(message); });
}

template <bool Prehashed>
void sign_with_context(Trial& t) {
  const Key& signer = key(t);
  const auto& context = kept(t, [&] {
    const auto given = Ed::Context::from_bytes(drawn<Short>(t));
    return given ? *given : Ed::Context();
  });
  run(t, [&, &digest = secret<Sha512::Digest>(t)] {
    return signer.sign(Prehashed ? Ed::Message::prehashed(digest, context) : Ed::Message(digest, context));
  });
}

bool sign_views(const Key& signer, std::span<Ed::Signature> out, std::span<const ByteView> messages) {
  return signer.sign_batch(out, messages);
}

template <class Message>
void sign_batch_with_one_key(Trial& t) {
  const Key& signer = key(t);
  run_into<Ed::Signature>(t, [&, messages = secrets<Message>(t)](auto out) {
    std::array<ByteView, 32> views;
    for (std::size_t i = 0; i < messages.size(); ++i) views[i] = messages[i];
    return sign_views(signer, out, std::span(views).first(messages.size()));
  });
}

void sign_batch(Trial& t) {
  const auto keys = batch(t, [&, seed = drawn<Ed::Seed>(t)] { return Key::from_seed(seed); });
  run_into<Ed::Signature>(
      t, [&, messages = secrets<Short>(t)](auto out) { return Ed::sign_batch(out, keys, messages); });
}

void from_seed_batch(Trial& t) {
  run_into<std::optional<Key>>(t, [seeds = secrets<Ed::Seed>(t)](auto out) {
    return Ed::from_seed_batch(out.data(), seeds) == out.data() + out.size();
  });
}

void generate_batch(Trial& t) {
  run_into<std::optional<Key>>(
      t, [](auto out) { return Ed::generate_batch(out.data(), out.size()) == out.data() + out.size(); });
}

void hash_in_pieces(Trial& t) {
  run(t, [&message = secret<Long>(t)] {
    Sha512 running;
    running.update(std::span(message).first(100));
    running.update(std::span(message).subspan(100));
    return running.finish();
  });
}

void hash_a_piece(Trial& t) {
  Sha512& running = kept(t, [] { return Sha512(); });
  run(t, [&, &message = secret<Short>(t)] {
    running.update(message);
    return true;
  });
  record(t, running.finish());
}

using enum Promise;
[[gnu::used]] constexpr Operation kOperations[] = {
    {"Ed25519 from_seed", cleared,
     [](Trial& t) { run(t, [&seed = secret<Ed::Seed>(t)] { return Key::from_seed(seed); }); }},
    {"Ed25519 generate", cleared, [](Trial& t) { run(t, [] { return Key::generate(); }); }},
    {"Ed25519 try_generate", cleared, [](Trial& t) { run(t, [] { return Key::try_generate(); }); }},
    {"Ed25519 from_bytes", cleared, import_pair},
    {"Ed25519 move, export_to and destruction", cleared, copy_key},
    {"Ed25519 sign", cleared, sign<Short>},
    {"Ed25519 sign, long", cleared, sign<Long>},
    {"Ed25519 sign, chunked", cleared, sign<Chunked>},
    {"Ed25519ctx sign", cleared, sign_with_context<false>},
    {"Ed25519ph sign", cleared, sign_with_context<true>},
    {"Ed25519 sign_batch, one key", cleared, sign_batch_with_one_key<Short>},
    {"Ed25519 sign_batch, copied", cleared, sign_batch_with_one_key<Copied>},
    {"Ed25519 sign_batch, chunked", cleared, sign_batch_with_one_key<Chunked>},
    {"Ed25519 sign_batch", cleared, sign_batch},
    {"Ed25519 from_seed_batch", cleared, from_seed_batch},
    {"Ed25519 generate_batch", cleared, generate_batch},
    {"Sha512 hash", cleared,
     [](Trial& t) { run(t, [&message = secret<Short>(t)] { return Sha512::hash(message); }); }},
    {"Sha512 update and finish", cleared, hash_in_pieces},
    {"Sha512 update", cleared, hash_a_piece},
    {"Point multiply", cleared, PointCalls<Ed25519::Curve>::multiply},
    {"Point sums and encodings", constant_time, PointCalls<Ed25519::Curve>::sums_and_encodings},
};
const Enrolled kEnrolled(kOperations);

}  // namespace
}  // namespace limbwise::trust
