// A borrowed run of bytes, from whatever users keep their bytes in.
#pragma once

#include <concepts>
#include <span>  // and its concepts of ranges: <ranges> would take half of light.hpp's time

#include "limbwise/core/word.hpp"

namespace limbwise {
namespace detail {

template <class Type, class... Candidate>
concept OneOf = (std::same_as<Type, Candidate> || ...);

// Not an array of char, which may or may not end in a zero that belongs to the text.
template <class Buffer>
concept ByteRange = std::ranges::contiguous_range<const Buffer> && std::ranges::sized_range<const Buffer> &&
                    (OneOf<std::ranges::range_value_t<Buffer>, std::uint8_t, std::byte> ||
                     (OneOf<std::ranges::range_value_t<Buffer>, char, char8_t> && !std::is_array_v<Buffer>));

// What a forwarding reference deduces for a temporary that owns its bytes.
template <class Deduced>
concept TemporaryBytes = ByteRange<std::remove_cvref_t<Deduced>> && !std::ranges::borrowed_range<Deduced>;

// A place to write bytes, whose type fixes its size as one of these.
template <class Buffer, std::size_t... Size>
concept FixedBuffer = (std::convertible_to<Buffer, std::span<std::uint8_t, Size>> || ...);

}  // namespace detail

/// Made from a span, array, vector or string of bytes, or from a pointer and a size.
class ByteView {
 public:
  LIMBWISE_INLINE ByteView() = default;
  LIMBWISE_INLINE constexpr ByteView(const std::uint8_t* data, std::size_t size) : data_(data), size_(size) {}
  template <detail::ByteRange Buffer>
  // NOLINTNEXTLINE(google-explicit-constructor): it stands for any buffer
  LIMBWISE_INLINE ByteView(const Buffer& buffer)
      : data_(reinterpret_cast<const std::uint8_t*>(std::ranges::data(buffer))),
        size_(std::ranges::size(buffer)) {}

  [[nodiscard]] LIMBWISE_INLINE constexpr const std::uint8_t* data() const { return data_; }
  [[nodiscard]] LIMBWISE_INLINE constexpr std::size_t size() const { return size_; }

 private:
  const std::uint8_t* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace limbwise
