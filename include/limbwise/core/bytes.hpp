// Little-endian byte strings: conversion to words, comparison and wiping.
#pragma once

#include <bit>
#include <cstring>
#include <span>

#include "limbwise/core/choice.hpp"
#include "limbwise/core/stack_depth.hpp"

namespace limbwise::detail {

static_assert(std::endian::native == std::endian::little, "limbwise needs a little-endian target");

// A non-negative integer below 2^Bits, least significant word first.
template <int Bits>
struct Words {
  static constexpr int kCount = words_for(Bits);
  static constexpr std::size_t kBytes = (Bits + 7) / 8;

  // Reads kBytes bytes and ignores any bits from position Bits up.
  LIMBWISE_INLINE static Words load(const std::uint8_t* bytes) {
    Words result{};
    std::memcpy(result.word, bytes, kBytes);
    result.word[kCount - 1] &= low_mask(Bits - ((kCount - 1) * kWordBits));
    return result;
  }
  LIMBWISE_INLINE void store(std::uint8_t* bytes) const { std::memcpy(bytes, word, kBytes); }

  LIMBWISE_INLINE constexpr Choice bit(int position) const {
    return Choice::from_bit(word[position / kWordBits] >> (position % kWordBits));
  }
  // The bit is clear before.
  LIMBWISE_INLINE constexpr void set_bit(int position, Choice value) {
    word[position / kWordBits] |= (value.mask() & 1) << (position % kWordBits);
  }

  LIMBWISE_INLINE constexpr Choice is_zero() const {
    Word any = 0;
    for (const Word part : word) any |= part;
    return Choice::from_mask(mask_if_zero(any));
  }

  Word word[kCount];
};

LIMBWISE_INLINE Choice equal_bytes(const std::uint8_t* left, const std::uint8_t* right, std::size_t size) {
  Word difference = 0;
  for (std::size_t i = 0; i < size; ++i)
    difference = opaque(difference | static_cast<Word>(left[i] ^ right[i]));
  return Choice::from_mask(mask_if_zero(difference));
}

LIMBWISE_INLINE bool apart(const void* first, std::size_t first_size, const void* second,
                           std::size_t second_size) {
  const auto x = __builtin_bit_cast(std::uintptr_t, first);
  const auto y = __builtin_bit_cast(std::uintptr_t, second);
  return x + first_size <= y || y + second_size <= x;
}

// Whether a batch may write the one range while it reads the other.
LIMBWISE_INLINE bool same_or_apart(const void* first, std::size_t first_size, const void* second,
                                   std::size_t second_size) {
  return (first == second && first_size == second_size) || apart(first, first_size, second, second_size);
}

template <class Out, class In>
LIMBWISE_INLINE bool can_write(std::span<Out> out, std::span<const In> in) {
  return out.size() == in.size() && same_or_apart(out.data(), out.size_bytes(), in.data(), in.size_bytes());
}

// Reverses the bytes unless the order is little-endian.
LIMBWISE_INLINE void copy_in_order(std::uint8_t* to, const std::uint8_t* from, std::size_t size,
                                   std::endian order) {
  if (order == std::endian::little && size != 0) std::memcpy(to, from, size);
  for (std::size_t i = 0; order != std::endian::little && i < size; ++i) to[i] = from[size - 1 - i];
}

// Leaves an object's words for the next statement to fill.
struct Unset {};

// Zeroes an object, even one that is never read again.
template <class Object>
LIMBWISE_INLINE void wipe(Object& object) {
  // In pieces, since g++ takes a slow string instruction for longer ones.
  constexpr std::size_t kPiece = 64;
  constexpr std::size_t kRest = sizeof object % kPiece;
  constexpr std::size_t kWhole = sizeof object - kRest;
  auto* const bytes = reinterpret_cast<unsigned char*>(&object);
  record_frame_if_long<sizeof object>();
  if constexpr (kWhole != 0) {
    for (std::size_t at = 0; at != kWhole; at += kPiece) {
      std::memset(bytes + at, 0, kPiece);
      asm volatile("" : : "r"(bytes) : "memory");
    }
  }
  if constexpr (kRest != 0) std::memset(bytes + kWhole, 0, kRest);
  asm volatile("" : : "r"(bytes) : "memory");
}

// For a local variable of code that runs only in a secret scope, which zeroizes the stack where it can.
template <class Object>
LIMBWISE_INLINE void wipe_local([[maybe_unused]] Object& object) {
  if constexpr (!kMeasuresStack) wipe(object);
}

// For a destructor, which ends up inside the standard library's functions. The linker shares those between
// files built for different CPUs, and the hidden size leaves the instructions to the C library.
LIMBWISE_INLINE void wipe_on_any_cpu(void* bytes, std::size_t size) {
  std::memset(bytes, 0, opaque(size));
  asm volatile("" : : "r"(bytes) : "memory");
}

}  // namespace limbwise::detail
