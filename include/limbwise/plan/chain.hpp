// Addition chains for fixed exponents: a sliding window, and the runs of ones that the leading run leaves.
#pragma once

#include "limbwise/core/integer.hpp"
#include "limbwise/core/list.hpp"

namespace limbwise::detail {

// One accumulator and some slots, which both start as the base in slot 0. Each part is optional.
struct ChainStep {
  static constexpr std::uint8_t kNone = 0xff;

  std::uint8_t load = kNone;
  std::uint16_t squarings = 0;
  std::uint8_t multiply = kNone;
  std::uint8_t store = kNone;
};

template <int MaxBits>
using Chain = List<ChainStep, MaxBits + 64>;

namespace {

template <int MaxBits>
class ChainBuilder {
 public:
  // The exponent is at least 1, and the window's table fits the slots.
  constexpr ChainBuilder(const Integer& exponent, int window, int slot_count)
      : slots_(slot_count), next_(exponent.bits() - 1) {
    for (int i = 0; i <= next_; ++i) bit_[i] = ((exponent.word(i / kWordBits) >> (i % kWordBits)) & 1) != 0;
    make_table(window);
    if (const int run = run_at(MaxBits); run > window) {
      make_leading_run(run);
    } else {
      steps.push({.load = take_window(window)});
    }
    while (next_ >= 0) {
      const int before = next_;
      while (next_ >= 0 && !bit_[next_]) --next_;
      std::uint8_t slot = next_ < 0 ? ChainStep::kNone : take_run(window);
      if (slot == ChainStep::kNone && next_ >= 0) slot = take_window(window);
      steps.push({.squarings = static_cast<std::uint16_t>(before - next_), .multiply = slot});
    }
  }

  Chain<MaxBits> steps;

 private:
  struct Run {
    int length;
    int step;
  };

  // Slot 1 is the square, and slot k from 2 up is the power 2k - 1.
  constexpr void make_table(int window) {
    if (window == 1) return;
    steps.push({.squarings = 1, .store = 1});
    for (used_ = 2; used_ <= 1 << (window - 1); ++used_)
      steps.push({.multiply = static_cast<std::uint8_t>(used_ == 2 ? 0 : 1),
                  .store = static_cast<std::uint8_t>(used_)});
  }

  // Doubling a run needs its value in a slot. Slot 1 is free for that, unless a later run keeps it.
  constexpr void make_leading_run(int length) {
    steps.push({.load = 0, .store = 1});
    for (int shift = bit_length(static_cast<unsigned>(length)) - 2; shift >= 0; --shift) {
      const int half = length >> (shift + 1);
      steps.push({.squarings = static_cast<std::uint16_t>(half), .multiply = 1, .store = 1});
      if ((length >> shift) % 2 == 1) steps.push({.squarings = 1, .multiply = 0, .store = 1});
      runs_.push({.length = length >> shift, .step = steps.size - 1});
    }
    next_ -= length;
  }

  [[nodiscard]] constexpr int run_at(int most) const {
    int length = 0;
    while (length < most && length <= next_ && bit_[next_ - length]) ++length;
    return length;
  }

  constexpr std::uint8_t take_run(int window) {
    const int available = runs_.size == 0 ? 0 : run_at(runs_[runs_.size - 1].length);
    for (int i = runs_.size - 1; i >= 0 && runs_[i].length > window; --i) {
      std::uint8_t& slot = steps[runs_[i].step].store;
      if (runs_[i].length > available || (slot == 1 && used_ == slots_)) continue;
      if (slot == 1) {
        slot = static_cast<std::uint8_t>(used_++);
        if (i + 1 < runs_.size) steps[runs_[i].step + 1].multiply = slot;
      }
      next_ -= runs_[i].length;
      return slot;
    }
    return ChainStep::kNone;
  }

  constexpr std::uint8_t take_window(int window) {
    int last = next_ + 1 > window ? next_ + 1 - window : 0;
    while (!bit_[last]) ++last;
    int value = 0;
    for (; next_ >= last; --next_) value = (2 * value) + (bit_[next_] ? 1 : 0);
    return static_cast<std::uint8_t>(value == 1 ? 0 : (value + 1) / 2);
  }

  bool bit_[MaxBits]{};
  List<Run, 16> runs_;
  int slots_;
  int used_ = 2;
  int next_;
};

// The chain with the fewest products, for at least 3 slots.
template <int MaxBits>
constexpr Chain<MaxBits> shortest_chain(const Integer& exponent, int slot_count) {
  const auto cost = [](const Chain<MaxBits>& chain) {
    int operations = 0;
    for (const ChainStep& step : chain)
      operations += step.squarings + (step.multiply != ChainStep::kNone ? 1 : 0);
    return operations;
  };
  Chain<MaxBits> best = ChainBuilder<MaxBits>(exponent, 2, slot_count).steps;
  for (int window = 1; 1 << (window - 1) < slot_count; window += window == 1 ? 2 : 1) {
    const Chain<MaxBits> chain = ChainBuilder<MaxBits>(exponent, window, slot_count).steps;
    if (cost(chain) < cost(best)) best = chain;
  }
  return best;
}

}  // namespace
}  // namespace limbwise::detail
