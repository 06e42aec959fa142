// A public key as it travels. Each Scheme has a type of its own.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "limbwise/core/bytes.hpp"
#include "limbwise/core/present.hpp"

namespace limbwise::detail {

/// A scheme's `PublicKey`.
template <class Scheme, std::size_t Size>
class PublicBytes {
  using Bytes = std::array<std::uint8_t, Size>;

 public:
  LIMBWISE_INLINE PublicBytes() = default;
  LIMBWISE_INLINE constexpr explicit PublicBytes(const Bytes& bytes) : bytes_(bytes) {}

  /// Empty unless there are exactly Size bytes.
  template <class = ThisFile>
  [[nodiscard]] static std::optional<PublicBytes> from_bytes(std::span<const std::uint8_t> bytes) {
    if (bytes.size() != Size) return std::nullopt;
    PublicBytes key;
    std::memcpy(key.bytes_.data(), bytes.data(), Size);
    return present(key);
  }

  [[nodiscard]] LIMBWISE_INLINE constexpr const Bytes& bytes() const& { return bytes_; }
  void bytes() const&& = delete;

  LIMBWISE_INLINE friend bool operator==(const PublicBytes& left, const PublicBytes& right) {
    return std::memcmp(&left.bytes_, &right.bytes_, Size) == 0;
  }

 private:
  Bytes bytes_{};
};

}  // namespace limbwise::detail
