// The plain data that enters and leaves an arithmetic's lanes.
#pragma once

#include "limbwise/core/bytes.hpp"
#include "limbwise/lanes/targets.hpp"
#include "limbwise/plan/kernel.hpp"

namespace limbwise::detail {
namespace {

template <class Arith>
struct LaneMask;

// One instance for all engines, and so one error.
template <bool Allowed>
constexpr bool report_branch() {
  static_assert(
      Allowed,
      "limbwise: a formula cannot branch, as each lane has its own outcome. Use select(choice, x, y)");
  return Allowed;
}

template <class Arith>
struct RowsOf : std::type_identity<scalar::Transposer<Arith::kMaxLanes>> {};

template <class Arith>
  requires requires { typename Arith::Executor; }
struct RowsOf<Arith> : std::type_identity<typename Arith::Executor::Rows> {};

// Puts the `Count` words at each words_of(lane) into lane order.
template <class Arith, int Count, class WordsOf>
LIMBWISE_HOT void gather(Word* rows, const WordsOf& words_of) {
  [&]<int... Lane>(std::integer_sequence<int, Lane...>) __attribute__((always_inline)) {
    RowsOf<Arith>::type::template gather<Count>(rows, words_of(Lane)...);
  }(std::make_integer_sequence<int, Arith::kMaxLanes>{});
}

// The reverse.
template <class Arith, int Count, class WordsOf>
LIMBWISE_HOT void scatter(const Word* rows, const WordsOf& words_of) {
  [&]<int... Lane>(std::integer_sequence<int, Lane...>) __attribute__((always_inline)) {
    RowsOf<Arith>::type::template scatter<Count>(rows, words_of(Lane)...);
  }(std::make_integer_sequence<int, Arith::kMaxLanes>{});
}

// `Count` arbitrary words in each lane.
template <class Arith, int Count>
struct LaneWords {
  using Limits = RawWords<Count>;

  [[nodiscard]] LIMBWISE_HOT Word at(int index, int lane) const {
    return word[(index * Arith::kMaxLanes) + lane];
  }

  template <int Bits>
  LIMBWISE_HOT void set(int lane, const Words<Bits>& value) {
#pragma GCC unroll 16
    for (int i = 0; i < Count; ++i) word[(i * Arith::kMaxLanes) + lane] = value.word[i];
  }

  // The position is public. Those outside the words are false.
  template <std::integral Position>
  [[nodiscard]] LIMBWISE_HOT LaneMask<Arith> bit(Position position) const {
    const auto index = static_cast<std::size_t>(position);
    LaneMask<Arith> mask{};
    if (index >= Count * kWordBits) return mask;
    for (int lane = 0; lane < Arith::kMaxLanes; ++lane)
      mask.word[lane] = 0 - ((at(static_cast<int>(index / kWordBits), lane) >> (index % kWordBits)) & 1);
    return mask;
  }

  // The bit is clear before.
  LIMBWISE_HOT void set_bit(int position, const LaneMask<Arith>& value) {
    for (int lane = 0; lane < Arith::kMaxLanes; ++lane)
      word[(position / kWordBits * Arith::kMaxLanes) + lane] |= (value.word[lane] & 1)
                                                                << (position % kWordBits);
  }

  alignas(Arith::kAlignment) typename Arith::Cell word[Count * Arith::kMaxLanes];
};

// A secret truth value in each lane: all ones or zero.
template <class Arith>
struct LaneMask : LaneWords<Arith, 1> {
  LaneMask() = default;
  LIMBWISE_HOT LaneMask(Choice choice) {  // NOLINT(google-explicit-constructor): it stands for every lane
    const Word mask = choice.mask();
    for (Word& lane : this->word) lane = mask;
  }

  LIMBWISE_HOT friend LaneMask operator&(const LaneMask& left, const LaneMask& right) {
    LaneMask mask;
    for (int lane = 0; lane < Arith::kMaxLanes; ++lane) mask.word[lane] = left.word[lane] & right.word[lane];
    return mask;
  }
  LIMBWISE_HOT friend LaneMask operator^(const LaneMask& left, const LaneMask& right) {
    LaneMask mask;
    for (int lane = 0; lane < Arith::kMaxLanes; ++lane) mask.word[lane] = left.word[lane] ^ right.word[lane];
    return mask;
  }
  // In place, since g++ copies a mask in halves, which a whole load then waits for.
  LIMBWISE_HOT LaneMask& operator^=(const LaneMask& other) {
    for (int lane = 0; lane < Arith::kMaxLanes; ++lane) this->word[lane] ^= other.word[lane];
    return *this;
  }

  LIMBWISE_HOT friend LaneMask operator|(const LaneMask& left, const LaneMask& right) {
    return left ^ right ^ (left & right);
  }
  LIMBWISE_HOT friend LaneMask operator!(const LaneMask& mask) { return mask ^ Choice::from_bit(1); }

  explicit operator bool() const { return report_branch<sizeof(Arith) == 0>(); }
};

// A single element's stored words in each lane.
template <class Arith>
struct LaneValues : LaneWords<Arith, Arith::Value::kCount> {
  using Value = typename Arith::Value;

  // value_of(lane) is a reference.
  template <class ValueOf>
  LIMBWISE_HOT void set_all(const ValueOf& value_of) {
    gather<Arith, Value::kCount>(this->word, [&](int lane) { return &value_of(lane).word[0]; });
  }

  LIMBWISE_HOT void broadcast(const Value& value) {
    // Not a pointer, whose words would go in pairs and then be exchanged.
    struct Same {
      const Word* word;
      LIMBWISE_HOT Word operator[](int index) const { return word[index]; }
    };
    gather<Arith, Value::kCount>(this->word, [&](int /*lane*/) { return Same{value.word}; });
  }

  [[nodiscard]] LIMBWISE_HOT Value get(int lane) const {
    Value value;
#pragma GCC unroll 16
    for (int i = 0; i < Value::kCount; ++i) value.word[i] = this->at(i, lane);
    return value;
  }
};

// Stands for an operand that lies elsewhere.
template <class OwnLimits>
struct Borrowed {
  using Limits = OwnLimits;
  const Word* word;
};

}  // namespace
}  // namespace limbwise::detail
