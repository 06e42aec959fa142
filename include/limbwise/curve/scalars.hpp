// Secret scalars, and their bits on lanes.
#pragma once

#include "limbwise/field/lane_words.hpp"

namespace limbwise::detail {
namespace {

// Little-endian integers of one length, `stride` bytes apart.
struct Scalars {
  const std::uint8_t* bytes;
  std::size_t bits;
  std::size_t stride = 0;

  [[nodiscard]] LIMBWISE_HOT constexpr Scalars from(int index) const {
    return {.bytes = bytes + (static_cast<std::size_t>(index) * stride), .bits = bits, .stride = stride};
  }

  // Of the first one.
  LIMBWISE_HOT constexpr Choice bit(std::size_t position) const {
    return Choice::from_bit(Word{bytes[position / 8]} >> (position % 8));
  }
};

// The first `count` scalars, one in each lane, for reading each bit in turn from the top. Bits are
// shifted out as they are read, so none is left to wipe.
template <class Arith>
class LaneScalars {
 public:
  LIMBWISE_HOT LaneScalars(const Scalars& scalars, int count) : scalars_(scalars), count_(count) {}

  LIMBWISE_HOT LaneMask<Arith> bit(std::size_t position) {
    if (position + 1 == scalars_.bits || (position + 1) % kWordBits == 0) read_word_with(position);
    const LaneMask<Arith> top = words_.bit(kWordBits - 1);
    for (Word& word : words_.word) word <<= 1;
    return top;
  }

 private:
  // A whole word at a time, since a vector load waits for the narrower stores that feed it.
  LIMBWISE_HOT void read_word_with(std::size_t position) {
    for (int lane = 0; lane < count_; ++lane) {
      Word word = 0;
      for (std::size_t end = (position / 8) + 1; end > position / kWordBits * 8; --end)
        word = (word << 8) | scalars_.from(lane).bytes[end - 1];
      words_.word[lane] = word << (kWordBits - 1 - (position % kWordBits));
    }
  }

  LaneWords<Arith, 1> words_{};
  Scalars scalars_;
  int count_;
};

}  // namespace
}  // namespace limbwise::detail
