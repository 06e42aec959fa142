// Conditions and optional values that do not reveal their outcome until asked.
#pragma once

#include <cstdio>
#include <cstdlib>

#include "limbwise/core/word.hpp"

// Marks the points where a secret outcome becomes public. A taint checker defines it to clear its marks.
#ifndef LIMBWISE_DECLASSIFY
#define LIMBWISE_DECLASSIFY(address, size) static_cast<void>(0)
#endif

namespace limbwise {
namespace detail {

[[noreturn]] LIMBWISE_INLINE void abort_with(const char* message) {
  static_cast<void>(std::fputs(message, stderr));
  std::abort();
}

LIMBWISE_INLINE bool reveal(Word mask) {
  LIMBWISE_DECLASSIFY(&mask, sizeof mask);
  return mask != 0;
}

}  // namespace detail

/// A secret truth value.
class [[nodiscard]] Choice {
 public:
  /// False.
  LIMBWISE_INLINE Choice() = default;
  /// True if the lowest bit is set.
  LIMBWISE_INLINE static constexpr Choice from_bit(detail::Word bit) {
    return Choice(detail::mask_from_bit(bit));
  }
  /// `mask` is all ones for true and zero for false.
  LIMBWISE_INLINE static constexpr Choice from_mask(detail::Word mask) { return Choice(mask); }
  [[nodiscard]] LIMBWISE_INLINE constexpr detail::Word mask() const { return detail::opaque(mask_); }

  /// Makes the outcome public.
  LIMBWISE_INLINE constexpr explicit operator bool() const {
    const detail::Word outcome = mask();
    return detail::at_compile_time() ? outcome != 0 : detail::reveal(outcome);
  }

  LIMBWISE_INLINE constexpr Choice operator!() const { return Choice(~mask_); }
  LIMBWISE_INLINE constexpr Choice operator&(Choice other) const { return Choice(mask_ & other.mask_); }
  LIMBWISE_INLINE constexpr Choice operator|(Choice other) const { return Choice(mask_ | other.mask_); }
  LIMBWISE_INLINE constexpr Choice operator^(Choice other) const { return Choice(mask_ ^ other.mask_); }

  LIMBWISE_INLINE constexpr Choice& operator^=(Choice other) { return *this = *this ^ other; }

 private:
  LIMBWISE_INLINE constexpr explicit Choice(detail::Word mask) : mask_(mask) {}
  detail::Word mask_ = 0;
};

/// A value that may be absent, where its presence is secret. `T` provides `select(Presence, T, T)`. On lanes,
/// `Presence` is a choice for each lane, and cannot be made public.
template <class T, class Presence = Choice>
class [[nodiscard]] Maybe {
 public:
  /// Empty.
  LIMBWISE_INLINE Maybe() = default;
  LIMBWISE_INLINE constexpr Maybe(const T& value, const Presence& present)
      : value_(value), present_(present) {}

  /// Constant-time.
  [[nodiscard]] LIMBWISE_INLINE constexpr Presence present() const { return present_; }
  [[nodiscard]] LIMBWISE_INLINE constexpr T value_or(const T& other) const {
    return select(present_, value_, other);
  }

  /// These make the outcome public. Asking for an absent value aborts.
  [[nodiscard]] LIMBWISE_INLINE constexpr bool has_value() const { return static_cast<bool>(present_); }
  LIMBWISE_INLINE constexpr explicit operator bool() const { return has_value(); }
  [[nodiscard]] LIMBWISE_INLINE constexpr T value() const { return *operator->(); }
  LIMBWISE_INLINE constexpr T operator*() const { return value(); }
  LIMBWISE_INLINE constexpr const T* operator->() const {
    if (!has_value()) detail::abort_with("limbwise: this Maybe holds no value\n");
    return &value_;
  }

 private:
  T value_{};
  Presence present_{};
};

}  // namespace limbwise
