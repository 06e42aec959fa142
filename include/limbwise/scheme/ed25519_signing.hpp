// Ed25519's key generation and signing, on bytes. One item is a batch of one.
#pragma once

#include "limbwise/curve/fixed_base.hpp"
#include "limbwise/scheme/guarded_message.hpp"

namespace limbwise::detail {

namespace {

// Each call takes at most Capacity items.
template <class Hash, int Capacity>
class Signing : Group25519 {
 public:
  // Calls deliver(i, digest, public key) for each seed, when it has read them all.
  template <class Deliver>
  static void expand(const Bytes32* seeds, int count, const Deliver& deliver) {
    Digest512 digests[Capacity];
    hash(digests, count, [&](int i) { return Pieces{{seeds[i]}}; });
    Eighth scalars[Capacity];
    for (int i = 0; i < count; ++i) scalars[i] = slice<kCofactorBits, Scalar::kBits>(clamped(digests[i]));
    Bytes32 keys[Capacity];
    multiply_base(keys, scalars, count);
    for (int i = 0; i < count; ++i) {
      deliver(i, digests[i], keys[i]);
      wipe_local(digests[i]);
      wipe_local(scalars[i]);
    }
  }

  // Calls key_at(i) and message_at(i) once for each item. Aborts if a long message changes meanwhile.
  template <class KeyAt, class MessageAt>
  static void sign(Bytes64* signatures, int count, const KeyAt& key_at, const MessageAt& message_at) {
    Request requests[Capacity];
    for (int i = 0; i < count; ++i) requests[i] = {.key = key_at(i), .message = message_at(i)};
    for (int first = 0; first < count;) {
      // A run ends at a multiple of kRunStep items, once their buffers have reached kRunBufferBytes.
      int end = first;
      std::size_t buffer_size = 0;
      while (end < count && ((end - first) % kRunStep != 0 || buffer_size < kRunBufferBytes))
        buffer_size += Message::get_buffer_size(requests[end++].message);
      sign_run(signatures + first, requests + first, end - first, buffer_size);
      first = end;
    }
  }

 private:
  using Fixed = FixedBase<F, -1, Scalar::kBits>;
  using Table = Fixed::Table;
  // The table's point is eight times the base, so that a clamped scalar needs no reduction.
  using Eighth = Fixed::Scalar;
  static constexpr Scalar kOneEighth =
      element_of<Scalar>(power_of_two_modulo(-kCofactorBits, Order::kShape.value()));

  // One message hashes several blocks at once, and so gains from long chunks.
  using Message = GuardedMessage<Capacity == 1 ? 4096 : 512>;
  // A whole vector of items. With these two, the buffers of a run stay below 42 KiB.
  static constexpr int kRunStep = 8;
  static constexpr std::size_t kRunBufferBytes = 8192;

  struct Request {
    ExpandedKey key{};
    SignedMessage message;
  };

  // The key depends on every signer of a long message, so that no one of them can compute it.
  [[gnu::noinline]] static void derive_fingerprint_key(FingerprintKey& key, const Request* requests,
                                                       const Message* messages, int count) {
    Digest512 seed{};
    for (int i = 0; i < count; ++i) {
      const bool repeated =
          i > 0 && messages[i - 1].is_chunked() && requests[i - 1].key.digest == requests[i].key.digest;
      // This input starts with the secret scalar, which no nonce's input does.
      if (messages[i].is_chunked() && !repeated)
        seed = hash_one<Hash>(Pieces{{*requests[i].key.digest, seed}});
    }
    key.expand<Hash>(seed);
    wipe_local(seed);
  }

  // `buffer_size` is the sum of the messages' buffer sizes.
  [[gnu::noinline]] static void sign_run(Bytes64* signatures, const Request* requests, int count,
                                         std::size_t buffer_size) {
    auto* const buffer = static_cast<std::uint8_t*>(__builtin_alloca(buffer_size + 1));
    Message messages[Capacity];
    FingerprintKey fingerprint_key;
    bool any_chunked = false;
    std::size_t offset = 0;
    for (int i = 0; i < count; ++i) {
      messages[i].open(requests[i].message, buffer + offset, fingerprint_key);
      offset += Message::get_buffer_size(requests[i].message);
      any_chunked = any_chunked || messages[i].is_chunked();
    }
    if (any_chunked) derive_fingerprint_key(fingerprint_key, requests, messages, count);
    sign_guarded(signatures, requests, messages, count);
    if constexpr (!kMeasuresStack) wipe_on_any_cpu(buffer, buffer_size);
    wipe_local(messages);
    wipe_local(fingerprint_key);
  }

  static void sign_guarded(Bytes64* signatures, const Request* requests, Message* messages, int count) {
    if (count < 1) __builtin_unreachable();  // or g++ 12 warns of uninitialised arrays
    Digest512 digests[Capacity];
    hash(digests, count, [&](int i) {
      return messages[i].start_pass(
          messages[i].get_copy().after({requests[i].key.digest->data() + 32, 32}, {}));
    });
    Scalar nonces[Capacity];
    Eighth eighths[Capacity];
    for (int i = 0; i < count; ++i) {
      nonces[i] = reduced(digests[i]);
      eighths[i] = words<Scalar::kBits>(nonces[i] * kOneEighth);
    }
    Bytes32 commitments[Capacity];
    multiply_base(commitments, eighths, count);
    hash(digests, count, [&](int i) {
      return messages[i].start_pass(
          challenged(messages[i].get_copy(), commitments[i].data(), *requests[i].key.public_key));
    });
    for (int i = 0; i < count; ++i) {
      messages[i].abort_if_changed();
      Scalar secret = reduced(clamped(*requests[i].key.digest));
      Bytes32 response = (nonces[i] + (reduced(digests[i]) * secret)).to_bytes();
      LIMBWISE_DECLASSIFY(&response, sizeof response);
      std::memcpy(signatures[i].data(), commitments[i].data(), 32);
      std::memcpy(signatures[i].data() + 32, response.data(), 32);
      wipe_local(secret);
      wipe_local(nonces[i]);
      wipe_local(eighths[i]);
    }
  }

  template <class PiecesAt>
  static void hash(Digest512* digests, int count, const PiecesAt& pieces_at) {
    if constexpr (Capacity == 1) {
      digests[0] = hash_one<Hash>(pieces_at(0));
    } else {
      Pieces messages[Capacity]{};
      for (int i = 0; i < count; ++i) messages[i] = pieces_at(i);
      hash_many<Hash>(digests, messages, count);
    }
  }

  LIMBWISE_FLAT static Words<256> clamped(const Digest512& digest) {
    auto scalar = slice<0, 256>(Words<254>::load(digest.data()));
    scalar.word[0] &= ~low_mask(kCofactorBits);
    scalar.set_bit(254, Choice::from_bit(1));
    return scalar;
  }

  static void build(void* storage) {
    fill<-1>(*new (storage) Table, Model::doubled(point(), kCofactorBits), Model::kDeclaredD);
  }

  // The results are public. All share one inversion.
  static void multiply_base(Bytes32* encoded, const Eighth* scalars, int count) {
    const auto& table = initialize_once<Table, Edwards25519>(build);
    F xs[Capacity];
    F ys[Capacity];
    const auto denominator = [&](int i, const Extended<F>& products) {
      Fractions<F> sum = Law::sum_of(products, table.scaled_d);
      xs[i] = sum.x.x * sum.y.z;
      ys[i] = sum.y.x * sum.x.z;
      const Projective<F> factor{.x = F::one(), .z = sum.x.z * sum.y.z};
      wipe_local(sum);
      return factor;
    };
    const auto write = [&](int i, const F& factor) {
      encoded[i] = Model::write(xs[i] * factor, ys[i] * factor);
      LIMBWISE_DECLASSIFY(encoded + i, sizeof *encoded);
      wipe_local(xs[i]);
      wipe_local(ys[i]);
    };
    if constexpr (Capacity == 1) {
      Projective<F> factor = denominator(0, Fixed::one(table, scalars[0]));
      write(0, take_quotient(factor));
    } else {
      Quotients<F> factors(count);
      Fixed::many(table, scalars, count,
                  [&](int i, const Extended<F>& products) { factors.set(i, denominator(i, products)); });
      factors.divide(write);
    }
  }
};

}  // namespace
}  // namespace limbwise::detail
