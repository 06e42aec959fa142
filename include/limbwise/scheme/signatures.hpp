// Ed25519's keys and calls, apart from its arithmetic.
#pragma once

#include <iterator>

#include "limbwise/core/present.hpp"
#include "limbwise/core/random.hpp"
#include "limbwise/lanes/secretly.hpp"
#include "limbwise/scheme/ed25519_terms.hpp"
#include "limbwise/scheme/public_bytes.hpp"
#include "limbwise/scheme/secret_bytes.hpp"

namespace limbwise {

/// The calls of every Ed25519With and light::Ed25519: RFC 8032's Ed25519, Ed25519ctx and Ed25519ph.
template <class Code>
class Signatures {
  template <class File, int Capacity>
  using Signing = typename Code::template Signing<File, Capacity>;
  template <class File>
  using Verifying = typename Code::template Verifying<File>;
  using Bytes32 = detail::Bytes32;
  using Passed = detail::PassedMessage;
  static constexpr int kChunk = detail::kSigningChunk;

 public:
  using Seed = Bytes32;
  using Signature = detail::Bytes64;
  /// By default all zeros, which has small order.
  using PublicKey = detail::PublicBytes<detail::SignedMessage, 32>;
  using Message = detail::SignedMessage;
  using Context = detail::SigningContext;
  using Rule = detail::VerificationRule;

  /// Move-only, and wiped when moved or destroyed. Using a key that has been moved from aborts.
  class SigningKey {
   public:
    LIMBWISE_INLINE SigningKey(SigningKey&&) noexcept = default;
    LIMBWISE_INLINE SigningKey& operator=(SigningKey&&) noexcept = default;
    LIMBWISE_INLINE ~SigningKey() = default;

    template <class File = detail::ThisFile>
    [[nodiscard]] static SigningKey from_seed(const Seed& seed) {
      return detail::run_secret([&] {
        SigningKey key(seed);
        Signing<File, 1>::expand(&seed, 1, [&](int /*i*/, const auto& digest, const Bytes32& encoded) {
          key.complete(digest, encoded);
        });
        return key;
      });
    }

    /// Empty if the operating system gives no randomness.
    template <class File = detail::ThisFile>
    [[nodiscard]] static std::optional<SigningKey> try_generate() {
      return detail::run_secret([]() -> std::optional<SigningKey> {
        Seed seed;
        if (!detail::fill_random(seed)) return std::nullopt;
        SigningKey key = from_seed<File>(seed);
        detail::wipe(seed);
        return key;
      });
    }

    /// Aborts with a message if the operating system gives no randomness.
    template <class File = detail::ThisFile>
    [[nodiscard]] static SigningKey generate() {
      return detail::run_secret([]() -> SigningKey {
        std::optional<SigningKey> key = try_generate<File>();
        if (!key) detail::abort_with(detail::kNoKeyRandomness);
        return std::move(*key);
      });
    }

    /// From a seed of 32 bytes, or from 64: the seed and then the public key, as libsodium stores them. Empty
    /// for any other length, and if that is not the seed's public key.
    template <class File = detail::ThisFile>
    [[nodiscard]] static std::optional<SigningKey> from_bytes(ByteView bytes) {
      if (bytes.size() != 32 && bytes.size() != 64) return std::nullopt;
      return detail::run_secret([&]() -> std::optional<SigningKey> {
        Seed seed;
        std::memcpy(seed.data(), bytes.data(), seed.size());
        SigningKey key = from_seed<File>(seed);
        detail::wipe(seed);
        if (!detail::equal_bytes(key.public_.get().data(), bytes.data() + 32, bytes.size() - 32))
          return std::nullopt;
        return key;
      });
    }

    /// The seed, and then the public key if there are 64 bytes.
    template <detail::FixedBuffer<32, 64> Buffer, class File = detail::ThisFile>
    void export_to(Buffer&& buffer) const {
      write<File>(std::span(buffer));
    }

    /// For a buffer whose size is known only at run time. Writes nothing unless that size is 32 or 64.
    template <std::convertible_to<std::span<std::uint8_t>> Buffer, class File = detail::ThisFile>
      requires(!detail::FixedBuffer<Buffer, 32, 64>)
    [[nodiscard]] bool export_to(Buffer&& buffer) const {
      const std::span<std::uint8_t> out = std::forward<Buffer>(buffer);
      const bool fits = out.size() == 32 || out.size() == 64;
      if (fits) write<File>(out);
      return fits;
    }

    [[nodiscard]] LIMBWISE_INLINE PublicKey public_key() const { return PublicKey(public_.get()); }

    /// Aborts with a message if a message of over 4096 bytes changes during the call.
    template <class File = detail::ThisFile>
    [[nodiscard]] Signature sign(const Passed& message) const {
      return detail::run_secret([&] {
        Signature signature;
        Signing<File, 1>::sign(
            &signature, 1, [&](int /*i*/) { return expanded<File>(); }, [&](int /*i*/) { return message; });
        return signature;
      });
    }

    /// `messages` is a range of anything that `sign` takes. Returns false, and writes nothing, if `out`
    /// differs in length or overlaps a message.
    template <class Messages = std::span<const Message>, class File = detail::ThisFile>
    [[nodiscard]] bool sign_batch(std::span<Signature> out, const Messages& messages) const {
      return sign_many<File>(out, messages, [&](std::size_t /*i*/) { return expanded<File>(); });
    }

   private:
    friend Signatures;
    LIMBWISE_INLINE explicit SigningKey(const Seed& seed) : seed_(seed.data()) {}

    LIMBWISE_INLINE void complete(const detail::Digest512& digest, const Bytes32& encoded) {
      digest_.assign(digest.data());
      public_.assign(encoded.data());
    }

    template <class File>
    [[nodiscard]] detail::ExpandedKey expanded() const {
      return {.digest = &digest_.get(), .public_key = &public_.get()};
    }

    template <class File>
    void write(std::span<std::uint8_t> out) const {
      detail::run_secret([&] {
        std::memcpy(out.data() + 32, expanded<File>().public_key->data(), out.size() - 32);
        std::memcpy(out.data(), seed_.get().data(), 32);
      });
    }

    detail::SecretBytes<32> seed_;
    detail::SecretBytes<64> digest_;
    detail::SecretBytes<32> public_;  // for the way that it moves
  };

  /// A public key with its point decoded, under one rule. It pays from the second signature on.
  class VerifyingKey {
   public:
    /// Empty if the rule lets no signature be valid for this key.
    template <class File = detail::ThisFile>
    [[nodiscard]] static std::optional<VerifyingKey> create(const PublicKey& key,
                                                            Rule rule = Rule::standard) {
      Halves halves{};
      if (!Verifying<File>::prepare(rule, key.bytes(), halves)) return std::nullopt;
      return detail::present(VerifyingKey(key, rule, halves));
    }

    [[nodiscard]] LIMBWISE_INLINE PublicKey public_key() const { return key_; }

    template <class File = detail::ThisFile>
    [[nodiscard]] bool verify(const Passed& message, ByteView signature) const {
      return Verifying<File>::prepared(rule_, key_.bytes(), halves_, message, signature);
    }

   private:
    using Halves = typename Code::Halves;
    LIMBWISE_INLINE VerifyingKey(const PublicKey& key, Rule rule, const Halves& halves)
        : halves_(halves), key_(key), rule_(rule) {}

    Halves halves_;
    PublicKey key_;
    Rule rule_;
  };

  /// An item of a batch. It owns its key and its signature, and borrows its message.
  struct Signed {
    LIMBWISE_INLINE Signed() = default;
    LIMBWISE_INLINE Signed(const PublicKey& signer, const Message& bytes, const Signature& claimed)
        : key(signer), message(bytes), signature(claimed) {}

    PublicKey key;
    Message message;
    Signature signature{};
  };

  /// False for a signature of any other length than 64 bytes.
  template <class File = detail::ThisFile>
  [[nodiscard]] static bool verify(const PublicKey& key, const Passed& message, ByteView signature,
                                   Rule rule = Rule::standard) {
    return Verifying<File>::from_bytes(rule, key.bytes(), message, signature);
  }

  /// Whether `verify` would accept every item. The rules `cofactorless` and `strict` have no batch equation,
  /// so they are no faster than single calls.
  template <class File = detail::ThisFile>
  [[nodiscard]] static bool verify_batch(std::span<const Signed> items, Rule rule = Rule::standard) {
    return verify_many<File>(items, rule, true, [](std::size_t /*i*/) {});
  }

  /// The same, and sets each of a range of bool to its item's verdict. If the lengths differ, all are false.
  template <std::ranges::random_access_range Verdicts = std::span<bool>, class File = detail::ThisFile>
  static bool verify_batch(std::span<const Signed> items, Verdicts&& verdicts, Rule rule = Rule::standard) {
    for (auto&& verdict : verdicts) verdict = false;
    return std::ranges::size(verdicts) == items.size() &&
           verify_many<File>(items, rule, false, [&](std::size_t i) {
             std::ranges::begin(verdicts)[static_cast<std::ptrdiff_t>(i)] = true;
           });
  }

  /// out[i] becomes keys[i].sign(messages[i]). Returns false, and writes nothing, if the three differ in
  /// length or if `out` overlaps a message.
  template <class Messages = std::span<const Message>, class File = detail::ThisFile>
  [[nodiscard]] static bool sign_batch(std::span<Signature> out, std::span<const SigningKey> keys,
                                       const Messages& messages) {
    return keys.size() == out.size() &&
           sign_many<File>(out, messages, [&](std::size_t i) { return keys[i].template expanded<File>(); });
  }

  /// Moves the key of each seed to an output iterator, such as std::back_inserter(keys), and returns that.
  template <std::output_iterator<SigningKey> Out, class File = detail::ThisFile>
  static Out from_seed_batch(Out out, std::span<const Seed> seeds) {
    return with_capacity_for(seeds.size(), [&]<int Capacity>() {
      for (; !seeds.empty(); seeds = seeds.subspan(chunk_of(seeds.size()))) {
        Signing<File, Capacity>::expand(seeds.data(), static_cast<int>(chunk_of(seeds.size())),
                                        [&](int i, const auto& digest, const Bytes32& encoded) {
                                          SigningKey key(seeds[static_cast<std::size_t>(i)]);
                                          key.complete(digest, encoded);
                                          detail::call_unrecorded([&] {
                                            *out = std::move(key);
                                            ++out;
                                          });
                                        });
      }
      return std::move(out);
    });
  }

  /// The same for `count` new keys. Aborts with a message if the operating system gives no randomness.
  template <std::output_iterator<SigningKey> Out, class File = detail::ThisFile>
  static Out generate_batch(Out out, std::size_t count) {
    return detail::run_secret([&] {
      Seed seeds[kChunk];
      for (; count != 0; count -= chunk_of(count)) {
        if (!detail::fill_random(seeds, chunk_of(count) * sizeof(Seed)))
          detail::abort_with(detail::kNoKeyRandomness);
        out = from_seed_batch<Out, File>(std::move(out), {seeds, chunk_of(count)});
      }
      detail::wipe(seeds);
      return std::move(out);
    });
  }

 private:
  LIMBWISE_INLINE static std::size_t chunk_of(std::size_t left) { return left < kChunk ? left : kChunk; }

  // Runs the work in a secret scope. One item takes the single call's way, which has less stack to clear.
  template <class Work>
  static auto with_capacity_for(std::size_t count, const Work& work) {
    if (count == 1) return detail::run_secret([&] { return work.template operator()<1>(); });
    return detail::run_secret([&] { return work.template operator()<kChunk>(); });
  }

  template <class File, class Messages, class KeyAt>
  static bool sign_many(std::span<Signature> out, const Messages& messages, const KeyAt& key_at) {
    static_assert(std::ranges::random_access_range<const Messages> &&
                      !detail::TemporaryBytes<std::ranges::range_reference_t<const Messages>>,
                  "limbwise: the messages must stay in place while they are signed. Pass a vector, array or "
                  "span of them");
    if (std::ranges::size(messages) != out.size()) return false;
    const auto message_at = [&](std::size_t i) {
      return detail::call_unrecorded(
          [&] { return Message(std::ranges::begin(messages)[static_cast<std::ptrdiff_t>(i)]); });
    };
    for (std::size_t i = 0; i < out.size(); ++i) {
      for (const ByteView piece : message_at(i).after({}, {}).piece) {
        if (piece.size() != 0 && !detail::apart(out.data(), out.size_bytes(), piece.data(), piece.size()))
          return false;
      }
    }
    with_capacity_for(out.size(), [&]<int Capacity>() {
      for (std::size_t first = 0; first < out.size(); first += kChunk) {
        const auto at = [&](int i) { return first + static_cast<std::size_t>(i); };
        Signing<File, Capacity>::sign(
            &out[first], static_cast<int>(chunk_of(out.size() - first)), [&](int i) { return key_at(at(i)); },
            [&](int i) { return message_at(at(i)); });
      }
    });
    return true;
  }

  template <class File, class Record>
  static bool verify_many(std::span<const Signed> items, Rule rule, bool stop_early, const Record& record) {
    return Verifying<File>::many(
        rule, items.size(),
        [&](std::size_t i) {
          return detail::Claim{
              .key = &items[i].key.bytes(), .message = &items[i].message, .signature = &items[i].signature};
        },
        stop_early, record);
  }
};

}  // namespace limbwise
