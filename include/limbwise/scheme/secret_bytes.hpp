// Bytes that are wiped when they move or die.
#pragma once

#include <array>

#include "limbwise/core/bytes.hpp"

namespace limbwise::detail {

// These members end up inside the standard library's functions, such as std::optional's, which the linker
// shares between files built for different CPUs. Volatile words and bytes use no optional instruction.
template <std::size_t Size>
class SecretBytes {
 public:
  LIMBWISE_INLINE explicit SecretBytes(const std::uint8_t* source) { assign(source); }
  // For bytes that `assign` gives later.
  LIMBWISE_INLINE SecretBytes() = default;
  LIMBWISE_INLINE SecretBytes(SecretBytes&& other) noexcept { take(other); }
  LIMBWISE_INLINE SecretBytes& operator=(SecretBytes&& other) noexcept {
    if (this != &other) take(other);
    return *this;
  }
  SecretBytes(const SecretBytes&) = delete;
  SecretBytes& operator=(const SecretBytes&) = delete;
  LIMBWISE_INLINE ~SecretBytes() { clear(); }

  // Aborts once the bytes have moved away, since the zeros that remain are a key that anyone knows.
  [[nodiscard]] LIMBWISE_INLINE const std::array<std::uint8_t, Size>& get() const {
    if (!held_)
      abort_with(
          "limbwise: this key or shared secret has been moved from. Use the one that it was moved to\n");
    return bytes_;
  }

  LIMBWISE_INLINE void assign(const std::uint8_t* source) {
    // First, since an unoptimised build would keep a word on the stack during this call.
    volatile std::uint8_t* const target = bytes_.data();
    for (std::size_t i = 0; i < kInWords; i += sizeof(Word))
      reinterpret_cast<volatile AnyWord*>(target + i)->value =
          reinterpret_cast<const volatile AnyWord*>(source + i)->value;
    for (std::size_t i = kInWords; i != Size; ++i)
      target[i] = *static_cast<const volatile std::uint8_t*>(source + i);
  }

 private:
  static constexpr std::size_t kInWords = Size - (Size % sizeof(Word));
  static constexpr std::uint8_t kZeros[Size]{};

  struct [[gnu::packed, gnu::may_alias]] AnyWord {
    Word value;
  };

  LIMBWISE_INLINE void take(SecretBytes& other) {
    assign(other.bytes_.data());
    held_ = other.held_;
    other.clear();
  }
  LIMBWISE_INLINE void clear() {
    assign(kZeros);
    *static_cast<volatile bool*>(&held_) = false;
  }

  std::array<std::uint8_t, Size> bytes_;
  bool held_ = true;
};

}  // namespace limbwise::detail
