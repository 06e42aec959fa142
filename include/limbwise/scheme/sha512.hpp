// SHA-512 of one message that arrives in pieces.
#pragma once

#include <array>

#include "limbwise/core/byte_view.hpp"
#include "limbwise/lanes/secretly.hpp"
#include "limbwise/scheme/pieces.hpp"
#include "limbwise/scheme/sha512_rounds.hpp"

namespace limbwise {
namespace detail {

namespace {

// The padding takes at least a byte, and sixteen more for the length.
inline std::uint64_t sha512_block_count(std::uint64_t length) { return (length + 16) / kSha512Block + 1; }

// Fills what lies beyond the message in one of its blocks.
inline void sha512_pad(std::uint8_t* block, std::uint64_t index, std::uint64_t length) {
  const std::uint64_t start = index * kSha512Block;
  if (length >= start + kSha512Block) return;
  const auto used = static_cast<std::size_t>(length > start ? length - start : 0);
  std::memset(block + used, 0, kSha512Block - used);
  if (length >= start) block[used] = 0x80;
  if (index + 1 < sha512_block_count(length)) return;
  const Word bits[] = {__builtin_bswap64(length >> 61), __builtin_bswap64(length << 3)};
  std::memcpy(block + kSha512Block - sizeof bits, bits, sizeof bits);
}

inline void sha512_digest(Digest512& digest, const Word* state, int stride) {
  for (int i = 0; i < kSha512StateWords; ++i) {
    const Word big = __builtin_bswap64(state[i * stride]);
    std::memcpy(digest.data() + (i * 8), &big, sizeof big);
  }
}

}  // namespace

template <class File>
struct UnscopedSha512;

}  // namespace detail

/// Its time depends on the message's length alone.
class Sha512 {
 public:
  using Digest = detail::Digest512;

  LIMBWISE_INLINE Sha512() { restart(); }
  LIMBWISE_INLINE Sha512(const Sha512&) = default;
  LIMBWISE_INLINE Sha512& operator=(const Sha512&) = default;
  LIMBWISE_INLINE ~Sha512() {
    if (length_ != 0) detail::wipe_on_any_cpu(this, sizeof *this);
  }

  template <class File = detail::ThisFile>
  void update(ByteView piece) {
    detail::run_secret([&] { absorb<File>(piece); });
  }

  /// Wipes the message, and leaves the object ready for another.
  template <class File = detail::ThisFile>
  [[nodiscard]] Digest finish() {
    return detail::run_secret([&] { return take_digest<File>(); });
  }

  template <class File = detail::ThisFile>
  [[nodiscard]] static Digest hash(ByteView message) {
    return detail::run_secret([&] {
      Sha512 running;
      running.absorb<File>(message);
      return running.take_digest<File>();
    });
  }

 private:
  template <class File>
  friend struct detail::UnscopedSha512;

  template <class File>
  void absorb(ByteView piece) {
    using detail::kSha512Block;
    const std::uint8_t* next = piece.data();
    for (std::size_t left = piece.size(); left != 0;) {
      const auto used = static_cast<std::size_t>(length_ % kSha512Block);
      std::size_t taken = left < kSha512Block - used ? left : kSha512Block - used;
      if (taken == kSha512Block) {
        taken = left - (left % kSha512Block);
        detail::sha512_blocks<File>(state_, next, taken / kSha512Block);
      } else {
        std::memcpy(block_ + used, next, taken);
        if (used + taken == kSha512Block) detail::sha512_blocks<File>(state_, block_, 1);
      }
      next += taken;
      left -= taken;
      length_ += taken;
    }
  }

  template <class File>
  Digest take_digest() {
    for (std::uint64_t i = length_ / detail::kSha512Block; i < detail::sha512_block_count(length_); ++i) {
      detail::sha512_pad(block_, i, length_);
      detail::sha512_blocks<File>(state_, block_, 1);
    }
    Digest digest;
    detail::sha512_digest(digest, state_, 1);
    restart();
    return digest;
  }

  LIMBWISE_INLINE void restart() {
    std::memcpy(state_, detail::kSha512Start, sizeof state_);
    length_ = 0;
    detail::wipe(block_);
  }

  detail::Word state_[detail::kSha512StateWords];
  std::uint8_t block_[detail::kSha512Block];
  std::uint64_t length_;
};

// Sha512 for a caller that is in a secret scope already, or whose message is public.
template <class File>
struct detail::UnscopedSha512 {
  void update(ByteView piece) { hash.absorb<File>(piece); }
  Digest512 finish() { return hash.take_digest<File>(); }

  Sha512 hash;
};

}  // namespace limbwise
