// From a secret's bytes to its scalar.
#pragma once

#include "limbwise/scheme/group.hpp"

namespace limbwise::detail {
namespace {

template <Clamp Rule>
struct Clamping {
  // The scalar over the multiplier, and without the bits that are always clear.
  using Short = Words<Rule.top_bit + 1 - Rule.low_bit>;
  static constexpr Integer kLargest =
      (Integer::power_of_two(Rule.top_bit) + Integer::power_of_two(Rule.free_below) - Integer(1)) *
      Integer(Rule.multiplier);
  static constexpr int kBits = kLargest.bits();
  using Scalar = Words<kBits>;

  static Short without_step(const std::uint8_t* secret) {
    auto value = masked(secret);
    const Short scalar = slice<Rule.low_bit, Rule.top_bit + 1 - Rule.low_bit>(value);
    wipe(value);
    return scalar;
  }

  static Scalar whole(const std::uint8_t* secret) {
    auto value = masked(secret);
    Scalar scalar{};
    const Word carry = add_row<false, value.kCount>(scalar.word, Rule.multiplier, value.word);
    if constexpr (Scalar::kCount > value.kCount) scalar.word[value.kCount] = carry;
    wipe(value);
    return scalar;
  }

 private:
  static Words<Rule.top_bit + 1> masked(const std::uint8_t* secret) {
    constexpr auto kFree = words_of<Rule.top_bit + 1>(Integer::power_of_two(Rule.free_below) -
                                                      Integer::power_of_two(Rule.low_bit));
    auto value = Words<Rule.top_bit + 1>::load(secret);
    for (int i = 0; i < value.kCount; ++i) value.word[i] &= kFree.word[i];
    value.set_bit(Rule.top_bit, Choice::from_bit(1));
    return value;
  }
};

}  // namespace
}  // namespace limbwise::detail
