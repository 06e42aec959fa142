// What Ed25519 signs: bytes, and which of RFC 8032's three variants they belong to.
#pragma once

#include <cstring>
#include <optional>

#include "limbwise/core/present.hpp"
#include "limbwise/scheme/pieces.hpp"

namespace limbwise::detail {

/// Separates one use of a key from another.
class SigningContext {
 public:
  static constexpr std::size_t kMaxSize = 255;

  /// No bytes.
  LIMBWISE_INLINE SigningContext() = default;

  /// Copies the bytes. Empty if there are more than kMaxSize.
  template <class = ThisFile>
  [[nodiscard]] static std::optional<SigningContext> from_bytes(ByteView bytes) {
    if (bytes.size() > kMaxSize) return std::nullopt;
    SigningContext context;
    context.counted_[0] = static_cast<std::uint8_t>(bytes.size());
    if (bytes.size() != 0) std::memcpy(context.counted_ + 1, bytes.data(), bytes.size());
    return present(context);
  }

 private:
  friend class SignedMessage;
  std::uint8_t counted_[1 + kMaxSize]{};
};

/// Borrows its bytes and its context, and refuses a temporary that owns them.
class SignedMessage {
 public:
  /// For plain Ed25519.
  LIMBWISE_INLINE SignedMessage() = default;
  LIMBWISE_INLINE SignedMessage(const std::uint8_t* data, std::size_t size) : body_(data, size) {}
  template <std::convertible_to<ByteView> Buffer>
  // NOLINTNEXTLINE(google-explicit-constructor): it stands for any buffer
  LIMBWISE_INLINE SignedMessage(const Buffer& bytes) : body_(bytes) {}
  template <TemporaryBytes Temporary>
  SignedMessage(Temporary&& bytes) = delete;  // NOLINT(bugprone-forwarding-reference-overload)

  /// For Ed25519ctx, even if the context has no bytes.
  LIMBWISE_INLINE SignedMessage(ByteView bytes, const SigningContext& context)
      : SignedMessage(bytes, context.counted_, false) {}
  SignedMessage(ByteView bytes, const SigningContext&& temporary) = delete;
  template <TemporaryBytes Temporary>
  SignedMessage(Temporary&& bytes, const SigningContext& context) = delete;

  /// For Ed25519ph, from the SHA-512 digest of the message.
  [[nodiscard]] LIMBWISE_INLINE static SignedMessage prehashed(const Digest512& digest) {
    return {digest, kNoContext, true};
  }
  [[nodiscard]] LIMBWISE_INLINE static SignedMessage prehashed(const Digest512& digest,
                                                               const SigningContext& context) {
    return {digest, context.counted_, true};
  }
  static void prehashed(const Digest512&& temporary) = delete;
  static void prehashed(const Digest512&& temporary, const SigningContext& context) = delete;
  static void prehashed(const Digest512& digest, const SigningContext&& temporary) = delete;

  // What RFC 8032 hashes: the variant and context, two given pieces, and then the bytes.
  [[nodiscard]] LIMBWISE_INLINE Pieces after(ByteView first, ByteView second) const {
    if (counted_context_ == nullptr) return Pieces{{first, second, body_}};
    return Pieces{{{kLabels[prehashed_ ? 1 : 0], sizeof kLabels[0] - 1},
                   {counted_context_, std::size_t{1} + counted_context_[0]},
                   first,
                   second,
                   body_}};
  }

  /// \cond
  [[nodiscard]] LIMBWISE_INLINE ByteView body() const { return body_; }

  // The bytes that `relocate` may write.
  [[nodiscard]] LIMBWISE_INLINE std::size_t context_capacity() const {
    return counted_context_ == nullptr ? 0 : sizeof(SigningContext);
  }

  // The same variant with another body, and with its context copied to `context_buffer`.
  [[nodiscard]] LIMBWISE_INLINE SignedMessage relocate(ByteView body, std::uint8_t* context_buffer) const {
    if (counted_context_ == nullptr) return {body, nullptr, false};
    context_buffer[0] = *static_cast<const volatile std::uint8_t*>(counted_context_);
    std::memcpy(context_buffer + 1, counted_context_ + 1, context_buffer[0]);
    return {body, context_buffer, prehashed_};
  }
  /// \endcond

 private:
  static constexpr std::uint8_t kLabels[][34] = {"SigEd25519 no Ed25519 collisions\0",
                                                 "SigEd25519 no Ed25519 collisions\1"};
  static constexpr std::uint8_t kNoContext[1]{};

  LIMBWISE_INLINE SignedMessage(ByteView body, const std::uint8_t* counted_context, bool prehashed)
      : body_(body), counted_context_(counted_context), prehashed_(prehashed) {}

  ByteView body_;
  const std::uint8_t* counted_context_ = nullptr;
  bool prehashed_ = false;
};

// A message that lasts for one call, and so may be made of temporaries.
class PassedMessage : public SignedMessage {
 public:
  // NOLINTBEGIN(google-explicit-constructor): it is a parameter type
  LIMBWISE_INLINE PassedMessage() = default;
  LIMBWISE_INLINE PassedMessage(const SignedMessage& message) : SignedMessage(message) {}
  LIMBWISE_INLINE PassedMessage(const std::uint8_t* data, std::size_t size) : SignedMessage(data, size) {}
  LIMBWISE_INLINE PassedMessage(ByteView bytes, const SigningContext& context)
      : SignedMessage(bytes, context) {}
  template <std::convertible_to<ByteView> Buffer>
  LIMBWISE_INLINE PassedMessage(const Buffer& bytes) : SignedMessage(bytes) {}
  // NOLINTEND(google-explicit-constructor)
  // Its closing zero may or may not be meant. The compiler's message quotes this parameter's name.
  template <std::size_t PassALiteralAsAStringView>
  PassedMessage(const char (&)[PassALiteralAsAStringView]) = delete;
};

}  // namespace limbwise::detail
