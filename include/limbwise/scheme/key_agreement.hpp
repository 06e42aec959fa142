// The keys, agreement and batches of a Diffie-Hellman scheme, apart from its arithmetic.
#pragma once

#include <concepts>
#include <optional>
#include <span>

#include "limbwise/core/byte_view.hpp"
#include "limbwise/core/random.hpp"
#include "limbwise/lanes/secretly.hpp"
#include "limbwise/scheme/public_bytes.hpp"
#include "limbwise/scheme/secret_bytes.hpp"

namespace limbwise {
namespace detail {

// The compiler's messages quote these names.
struct WrongLengthOrTypeForThisSchemesBytes;
struct KeysOfDifferentSchemesDoNotMix;

}  // namespace detail

/// The calls of every DiffieHellman and light::DiffieHellman. Each `Code` has key types of its own.
template <class Code>
class KeyAgreement {
  template <class File>
  using Raw = typename Code::template Raw<File>;
  using Multiple = typename Code::Multiple;

  // Lets std::optional construct a SharedSecret in place, while users cannot.
  struct Agreed {};

 public:
  static constexpr std::size_t kSize = Code::kSize;
  /// Little-endian.
  using Bytes = std::array<std::uint8_t, kSize>;

  /// By default all zeros, with which every agreement fails.
  using PublicKey = detail::PublicBytes<Code, kSize>;

  /// Move-only, and wiped when moved or destroyed. Using one that has been moved from aborts. Hash it before
  /// using it as a key.
  class SharedSecret {
   public:
    LIMBWISE_INLINE SharedSecret(Agreed /*agreed*/, const std::uint8_t* bytes) : secret_(bytes) {}
    LIMBWISE_INLINE SharedSecret(SharedSecret&&) noexcept = default;
    LIMBWISE_INLINE SharedSecret& operator=(SharedSecret&&) noexcept = default;
    LIMBWISE_INLINE ~SharedSecret() = default;

    [[nodiscard]] LIMBWISE_INLINE const Bytes& bytes() const& { return secret_.get(); }
    void bytes() const&& = delete;

    /// Reveals only whether the two are equal.
    LIMBWISE_INLINE friend bool operator==(const SharedSecret& left, const SharedSecret& right) {
      return static_cast<bool>(detail::equal_bytes(left.bytes().data(), right.bytes().data(), kSize));
    }

   private:
    detail::SecretBytes<kSize> secret_;
  };

  /// Move-only, and wiped when moved or destroyed. Using a key that has been moved from aborts.
  class SecretKey {
   public:
    LIMBWISE_INLINE SecretKey(SecretKey&&) noexcept = default;
    LIMBWISE_INLINE SecretKey& operator=(SecretKey&&) noexcept = default;
    LIMBWISE_INLINE ~SecretKey() = default;

    /// Empty if the operating system gives no randomness.
    template <class = detail::ThisFile>
    [[nodiscard]] static std::optional<SecretKey> try_generate() {
      return detail::run_secret([]() -> std::optional<SecretKey> {
        std::uint8_t bytes[kSize];
        if (!detail::fill_random(bytes)) return std::nullopt;
        SecretKey key(bytes);
        detail::wipe(bytes);
        return key;
      });
    }

    /// Aborts with a message if the operating system gives no randomness.
    template <class File = detail::ThisFile>
    [[nodiscard]] static SecretKey generate() {
      return detail::run_secret([]() -> SecretKey {
        std::optional<SecretKey> key = try_generate<File>();
        if (!key) detail::abort_with(detail::kNoKeyRandomness);
        return std::move(*key);
      });
    }

    /// Any bytes are a key. They are kept as given, and clamped at each use.
    template <class = detail::ThisFile>
    [[nodiscard]] static SecretKey from_bytes(const Bytes& bytes) {
      return detail::run_secret([&] { return SecretKey(bytes.data()); });
    }

    template <class = detail::ThisFile>
    void export_to(std::span<std::uint8_t, kSize> out) const {
      detail::run_secret([&] { std::memcpy(out.data(), secret_.get().data(), kSize); });
    }

    /// For a buffer whose size is known only at run time. Writes nothing unless that size is kSize.
    template <std::convertible_to<std::span<std::uint8_t>> Buffer, class File = detail::ThisFile>
      requires(!std::convertible_to<Buffer, std::span<std::uint8_t, kSize>>)
    [[nodiscard]] bool export_to(Buffer&& buffer) const {
      const std::span<std::uint8_t> out = std::forward<Buffer>(buffer);
      if (out.size() == kSize) export_to<File>(out.template first<kSize>());
      return out.size() == kSize;
    }

    template <class File = detail::ThisFile>
    [[nodiscard]] PublicKey public_key() const {
      return detail::run_secret([&] {
        Bytes bytes = Raw<File>::multiply_base(secret_.get()).to_bytes();
        LIMBWISE_DECLASSIFY(&bytes, sizeof bytes);
        return PublicKey(bytes);
      });
    }

    /// Empty if `peer` has small order, which would make the secret a known value.
    template <class File = detail::ThisFile>
    [[nodiscard]] std::optional<SharedSecret> agree(const PublicKey& peer) const {
      return detail::run_secret([&] {
        Multiple u = Raw<File>::multiply(secret_.get(), peer.bytes());
        std::optional<SharedSecret> shared;
        accept<File>(shared, u);
        detail::wipe(u);
        return shared;
      });
    }

    /// \cond
    template <detail::ByteRange Buffer>
      requires(!std::convertible_to<const Buffer&, const Bytes&>)
    static detail::WrongLengthOrTypeForThisSchemesBytes from_bytes(const Buffer&) = delete;
    template <class Other, std::size_t Size>
      requires(!std::same_as<Other, Code>)
    detail::KeysOfDifferentSchemesDoNotMix agree(const detail::PublicBytes<Other, Size>&) const = delete;
    /// \endcond

   private:
    friend KeyAgreement;
    LIMBWISE_INLINE explicit SecretKey(const std::uint8_t* bytes) : secret_(bytes) {}

    template <class File>
    static void accept(std::optional<SharedSecret>& shared, const Multiple& u) {
      shared.reset();
      if (Raw<File>::is_degenerate(u)) return;
      Bytes bytes = u.to_bytes();
      shared.emplace(Agreed{}, bytes.data());
      detail::wipe(bytes);
    }

    detail::SecretBytes<kSize> secret_;
  };

  /// RFC 7748's raw function, which does not refuse a `u` of small order.
  template <class File = detail::ThisFile>
  [[nodiscard]] LIMBWISE_INLINE static Bytes multiply(const Bytes& secret, const Bytes& u) {
    return detail::run_secret([&] {
      Multiple multiple = Raw<File>::multiply(secret, u);
      const Bytes bytes = multiple.to_bytes();
      detail::wipe(multiple);
      return bytes;
    });
  }

  template <class File = detail::ThisFile>
  [[nodiscard]] LIMBWISE_INLINE static Bytes multiply_base(const Bytes& secret) {
    return detail::run_secret([&] { return Raw<File>::multiply_base(secret).to_bytes(); });
  }

  /// The batch calls return false, and write nothing, if the spans differ in length or if `out` overlaps an
  /// input without being the same span.
  template <class File = detail::ThisFile>
  [[nodiscard]] static bool multiply_batch(std::span<Bytes> out, std::span<const Bytes> secrets,
                                           std::span<const Bytes> us) {
    if (!detail::can_write(out, secrets) || !detail::can_write(out, us)) return false;
    detail::run_secret([&] {
      Raw<File>::multiply_many(
          out.size(), [&](std::size_t i) -> const Bytes& { return secrets[i]; },
          [&](std::size_t i) -> const Bytes& { return us[i]; },
          [&](std::size_t i, const Multiple& u) { out[i] = u.to_bytes(); });
    });
    return true;
  }

  template <class File = detail::ThisFile>
  [[nodiscard]] static bool multiply_base_batch(std::span<Bytes> out, std::span<const Bytes> secrets) {
    if (!detail::can_write(out, secrets)) return false;
    if (out.size() == 1) {  // which has less stack to clear
      out[0] = multiply_base<File>(secrets[0]);
      return true;
    }
    detail::run_secret([&] {
      Raw<File>::multiply_base_many(
          out.size(), [&](std::size_t i) -> const Bytes& { return secrets[i]; },
          [&](std::size_t i, const Multiple& u) { out[i] = u.to_bytes(); });
    });
    return true;
  }

  /// results[i] becomes keys[i].agree(peers[i]), so a peer of small order empties only its own entry.
  template <class File = detail::ThisFile>
  [[nodiscard]] static bool agree_batch(std::span<std::optional<SharedSecret>> results,
                                        std::span<const SecretKey> keys, std::span<const PublicKey> peers) {
    if (keys.size() != results.size() || peers.size() != results.size()) return false;
    detail::run_secret([&] {
      Raw<File>::multiply_many(
          results.size(), [&](std::size_t i) -> const Bytes& { return keys[i].secret_.get(); },
          [&](std::size_t i) -> const Bytes& { return peers[i].bytes(); },
          [&](std::size_t i, const Multiple& u) { SecretKey::template accept<File>(results[i], u); });
    });
    return true;
  }
};

}  // namespace limbwise
