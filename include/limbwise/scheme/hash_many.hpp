// Hashes several messages, one in each lane.
#pragma once

#include <span>

#include "limbwise/scheme/sha512.hpp"

namespace limbwise::detail {

namespace {

template <class Hash>
Digest512 hash_pieces(const Pieces& message) {
  Hash running;
  const auto update = [&](ByteView piece) {
    if (piece.size() != 0) running.update(std::span(piece.data(), piece.size()));
    return piece.size() != 0;
  };
  for (const ByteView piece : message.piece) update(piece);
  for (bool more = message.tail != nullptr; more;) more = update(message.tail->read_chunk(*message.tail));
  return running.finish();
}

// For a secret message, the caller opens a secret scope.
template <class Hash>
Digest512 hash_one(const Pieces& message) {
  if constexpr (std::is_same_v<Hash, Sha512>) {
    return hash_pieces<UnscopedSha512<ThisFile>>(message);
  } else {
    // The user's hash records no frames. A batch that calls it leaves this much of kStackBudget.
    record_user_stack(kStackBudget / 4);
    return call_unrecorded([&] { return hash_pieces<Hash>(message); });
  }
}

// Gives a message's blocks in turn, with their padding.
class BlockReader {
 public:
  BlockReader() = default;
  explicit BlockReader(const Pieces& message) : rest_(message) {
    for (const ByteView piece : message.piece) length_ += piece.size();
    if (message.tail != nullptr) length_ += message.tail->size;
    end_ = sha512_block_count(length_);
  }

  [[nodiscard]] bool done() const { return index_ == end_; }

  // Valid until the next call.
  const std::uint8_t* next() {
    const std::uint8_t* block = joined_;
    std::size_t filled = 0;
    const auto consume = [&](ByteView& piece) {
      const std::size_t taken = piece.size() < kSha512Block - filled ? piece.size() : kSha512Block - filled;
      if (taken == kSha512Block) {
        block = piece.data();
      } else if (taken != 0) {
        std::memcpy(joined_ + filled, piece.data(), taken);
      }
      piece = {piece.data() + taken, piece.size() - taken};
      filled += taken;
    };
    for (ByteView& piece : rest_.piece) consume(piece);
    // Every piece is empty by now, so the first can hold the next chunk.
    if (filled < kSha512Block && rest_.tail != nullptr)
      consume(rest_.piece[0] = rest_.tail->read_chunk(*rest_.tail));
    sha512_pad(joined_, index_++, length_);
    return block;
  }

 private:
  Pieces rest_{};
  std::uint64_t length_ = 0;
  std::uint64_t index_ = 0;
  std::uint64_t end_ = 0;
  std::uint8_t joined_[kSha512Block];
};

// A lane takes the next message when its own ends, so unequal lengths leave none idle until the last.
template <class Wide>
class HashLanes {
  static constexpr int kLanes = Wide::kMaxLanes;

 public:
  HashLanes(const Pieces* messages, Digest512* digests, int count)
      : messages_(messages), digests_(digests), count_(count) {}
  HashLanes(const HashLanes&) = delete;
  HashLanes& operator=(const HashLanes&) = delete;
  ~HashLanes() {
    wipe(state_);
    wipe(readers_);
  }

  void run() {
    for (int lane = 0; lane < Wide::lanes(); ++lane) start(lane);
    // All lanes take about as long as two blocks alone.
    while (busy_ > 1) step();
    for (int lane = 0; lane < kLanes; ++lane) {
      if (!readers_[lane].done()) finish_alone(lane);
    }
  }

 private:
  void start(int lane) {
    if (started_ == count_) return;
    digest_of_[lane] = digests_ + started_;
    readers_[lane] = BlockReader(messages_[started_++]);
    for (int i = 0; i < kSha512StateWords; ++i) state_[(i * kLanes) + lane] = kSha512Start[i];
    ++busy_;
  }

  void step() {
    static constexpr std::uint8_t kIdle[kSha512Block]{};
    const std::uint8_t* blocks[kLanes];
    for (int lane = 0; lane < kLanes; ++lane)
      blocks[lane] = readers_[lane].done() ? kIdle : readers_[lane].next();
    Word* const state = state_;
    const std::uint8_t* const* const all = blocks;
    Wide::template enter<sha512_in_lanes<Wide>>(state, all);
    for (int lane = 0; lane < kLanes; ++lane) {
      if (blocks[lane] == kIdle || !readers_[lane].done()) continue;
      sha512_digest(*digest_of_[lane], state_ + lane, kLanes);
      --busy_;
      start(lane);
    }
  }

  void finish_alone(int lane) {
    Word state[kSha512StateWords];
    for (int i = 0; i < kSha512StateWords; ++i) state[i] = state_[(i * kLanes) + lane];
    while (!readers_[lane].done()) sha512_blocks(state, readers_[lane].next(), 1);
    sha512_digest(*digest_of_[lane], state, 1);
    wipe(state);
  }

  alignas(sizeof(Word) * kLanes) Word state_[kSha512StateWords * kLanes]{};
  BlockReader readers_[kLanes];
  Digest512* digest_of_[kLanes]{};
  const Pieces* messages_;
  Digest512* digests_;
  int count_;
  int started_ = 0;
  int busy_ = 0;
};

// Another Hash than ours takes the messages in turn.
template <class Hash>
void hash_many(Digest512* digests, const Pieces* messages, int count) {
  bool done = false;
  if constexpr (std::is_same_v<Hash, Sha512>) {
    dispatch_on_words(
        [&]<class Engine>(Engine /*engine*/) {
          if constexpr (Engine::Wide::kMaxLanes > 1) {
            done = count > 1;
            if (done) HashLanes<typename Engine::Wide>(messages, digests, count).run();
          }
        },
        Engines{});
  }
  for (int i = 0; i < count && !done; ++i) digests[i] = hash_one<Hash>(messages[i]);
}

}  // namespace
}  // namespace limbwise::detail
