// The constant vectors that instructions on lanes need.
#pragma once

#include <bit>

#include "limbwise/plan/instruction.hpp"

namespace limbwise::detail {
namespace {

// A constant that the compiler must load. If it saw the value it would rebuild it inside loops, or turn a
// multiplication by it into a longer sequence. Never written. Lanes 4 to 7 repeat the four, plus `Step`.
template <Word Step, Word... Lane>
alignas(64) [[gnu::used]] constinit Word hidden_lanes[8] = {Lane..., (Lane + Step)...};

}  // namespace

// These turn one lane's digit into that lane's entry.
constexpr Word half_indices(int lane) { return (Word{1} << 32) + (static_cast<Word>(lane) * 0x2'0000'0002); }
constexpr Word lane_mask(int digit) { return 0 - static_cast<Word>(digit); }
constexpr Word double_bits(int digit) { return std::bit_cast<Word>(static_cast<double>(digit)); }
// x86, NEON and SVE all give zero for a shift by the lane's width.
constexpr Word shift_for_factor(int factor) { return static_cast<Word>(factor == 0 ? 64 : factor - 1); }

// `width` bits for each lane, set where its digit is 1.
constexpr int lane_bits(Word digits, int width) {
  int bits = 0;
  for (int lane = 0; lane < 4; ++lane)
    bits |= (lane_digit(digits, lane) * ((1 << width) - 1)) << (lane * width);
  return bits;
}

}  // namespace limbwise::detail
