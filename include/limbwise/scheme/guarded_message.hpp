// Gives signing the same message twice, even if the caller's bytes change during the call, as those of a
// mapped file can. One nonce with two challenges would reveal the key.
//
// A short message is copied once. A long one is copied in chunks on each pass, and each copy is both hashed
// and fingerprinted, so equal fingerprints mean that both passes hashed the same bytes.
#pragma once

#include "limbwise/scheme/fingerprint.hpp"

namespace limbwise::detail {
namespace {

// The longest message that is read only once.
inline constexpr std::size_t kMaxCopiedMessageBytes = 4096;

template <std::size_t ChunkBytes>
class GuardedMessage : ChunkSource {
  static_assert(ChunkBytes % FingerprintKey::kBlockBytes == 0);

 public:
  static std::size_t get_buffer_size(const SignedMessage& message) {
    const std::size_t body_size = message.body().size();
    return message.context_capacity() +
           (body_size > kMaxCopiedMessageBytes ? kSha512Block + ChunkBytes : body_size);
  }

  // `buffer` has get_buffer_size(message) bytes. `key` is first used by the first pass, if is_chunked().
  void open(const SignedMessage& message, std::uint8_t* buffer, const FingerprintKey& key) {
    source_ = message.body().data();
    size = message.body().size();
    read_chunk = [](ChunkSource& self) { return static_cast<GuardedMessage&>(self).copy_next_chunk(); };
    chunk_ = buffer + message.context_capacity() + (is_chunked() ? kSha512Block : 0);
    key_ = &key;
    const std::size_t copied_size = is_chunked() ? 0 : size;
    if (copied_size != 0) std::memcpy(chunk_, source_, copied_size);
    copy_ = message.relocate({chunk_, copied_size}, buffer);
    pin_copy();
  }

  [[nodiscard]] bool is_chunked() const { return size > kMaxCopiedMessageBytes; }

  // Its body is empty if is_chunked().
  [[nodiscard]] const SignedMessage& get_copy() const { return copy_; }

  // Appends the chunks, if any, to `pieces`, which end with get_copy(). Call it twice, and hash all of each
  // result.
  Pieces start_pass(Pieces pieces) {
    if (is_chunked()) {
      previous_fingerprint_ = std::exchange(fingerprint_, {});
      offset_ = 0;
      deferred_size_ = 0;
      header_size_ = 0;
      for (const ByteView piece : pieces.piece) header_size_ += piece.size();
      pieces.tail = this;
    }
    return pieces;
  }

  // After both passes.
  void abort_if_changed() const {
    if (is_chunked() && fingerprint_ != previous_fingerprint_)
      abort_with(
          "limbwise: the message changed while it was being signed. Sign a copy, or a prehashed digest\n");
  }

 private:
  // Keeps the compiler from reading the source in place of the copy.
  void pin_copy() const { asm volatile("" : : "r"(chunk_) : "memory"); }

  // Each result but the last ends with a block of the hash, which is fastest on whole blocks. The rest of the
  // copy is deferred to the next result.
  ByteView copy_next_chunk() {
    const std::size_t resumed_size = deferred_size_;
    std::memcpy(chunk_ - resumed_size, chunk_ + ChunkBytes - resumed_size, resumed_size);
    constexpr std::size_t kBlockBytes = FingerprintKey::kBlockBytes;
    const std::size_t count = size - offset_ < ChunkBytes ? size - offset_ : ChunkBytes;
    std::memcpy(chunk_, source_ + offset_, count);
    if (count != ChunkBytes) std::memset(chunk_ + count, 0, (0 - count) % kBlockBytes);
    pin_copy();
    offset_ += count;
    for (std::size_t i = 0; i < count; i += kBlockBytes) key_->absorb(fingerprint_, chunk_ + i);
    deferred_size_ = offset_ == size ? 0 : header_size_ % kSha512Block;
    return {chunk_ - resumed_size, resumed_size + count - deferred_size_};
  }

  SignedMessage copy_;
  const std::uint8_t* source_;
  std::uint8_t* chunk_;
  std::size_t offset_;
  std::size_t header_size_;
  std::size_t deferred_size_;
  const FingerprintKey* key_;
  FingerprintKey::Fingerprint fingerprint_;
  FingerprintKey::Fingerprint previous_fingerprint_;
};

}  // namespace
}  // namespace limbwise::detail
