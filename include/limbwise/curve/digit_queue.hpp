// Sorts public terms by one signed digit of each, and hands them out from the largest magnitude down.
#pragma once

#include <utility>

#include "limbwise/curve/digits.hpp"

namespace limbwise::detail {
namespace {

template <int MaxMagnitude, std::size_t Capacity>
class DigitQueue {
 public:
  LIMBWISE_HOT DigitQueue() {}  // NOLINT(modernize-use-equals-default): most links need no zeros

  LIMBWISE_HOT void push(std::size_t term, BoothDigit digit) {
    next_[term] = std::exchange(first_[digit.magnitude], static_cast<Link>((2 * term) + 2 + digit.negative));
  }

  // Or 1, if there is none.
  [[nodiscard]] LIMBWISE_HOT int largest() const {
    int magnitude = MaxMagnitude;
    while (magnitude > 1 && first_[magnitude] == 0) --magnitude;
    return magnitude;
  }

  // After the last push.
  LIMBWISE_HOT void start_at(int magnitude) {
    first_[0] = 0;
    magnitude_ = magnitude;
    waiting_ = first_[magnitude];
  }

  // Moves to the next term whose digit is not zero, and calls passed(m) for each magnitude that it leaves.
  // If there is none, it returns false, and stays where it was.
  template <class Passed>
  LIMBWISE_HOT bool advance(const Passed& passed) {
    for (; waiting_ == 0; waiting_ = first_[--magnitude_]) {
      if (magnitude_ == 0) return false;
      passed(magnitude_);
    }
    index = (waiting_ / 2U) - 1;
    positive = (waiting_ & Word{1}) - 1;
    waiting_ = next_[index];
    return true;
  }

  // Of the term that it is at.
  std::size_t index = 0;
  Word positive = 0;  // a mask

 private:
  using Link = std::uint16_t;  // twice a term's number from 1, plus its sign bit; 0 ends a chain
  static_assert(2 * Capacity < 0xffff);

  Link first_[MaxMagnitude + 1]{};
  Link next_[Capacity];
  Link waiting_ = 0;
  int magnitude_ = 0;
};

}  // namespace
}  // namespace limbwise::detail
