// Turns a prime and a representation that cannot work together into one readable compile error.
#pragma once

#include <algorithm>

#include "limbwise/plan/choose.hpp"

namespace limbwise::detail {

enum class FieldFault : std::uint8_t {
  none,
  limb_count,
  radix,
  too_few_limbs,
  too_many_limbs,
  karatsuba_blocks,
  method_on_loops,
  overflow
};

template <class Prime, class Rep>
constexpr FieldFault check_representation() {
  constexpr Radix kRadix = Rep::kRadix;
  if constexpr (Rep::kLimbs < 1 || Rep::kLimbs > kMaxLimbs) {
    return FieldFault::limb_count;
  } else if constexpr (kRadix.denominator < 1 || kRadix.denominator > 1000 ||
                       kRadix.numerator < 8 * kRadix.denominator || kRadix.numerator > 1'000'000) {
    return FieldFault::radix;
  } else {
    constexpr Format kFormat = named_format<Prime, Rep>(Multiplier::int64);
    if constexpr (kFormat.excess() < 0) {
      return FieldFault::too_few_limbs;
    } else if constexpr (!reaches_top_limb(kFormat)) {
      return FieldFault::too_many_limbs;
    } else if constexpr (block_counts(kFormat, Rep::kMethod).size == 0) {
      return FieldFault::karatsuba_blocks;
    } else {
      // What the widest multiplier cannot hold, none can.
      return kChosen<Prime, Rep, Multiplier::int64>.found ? FieldFault::none : FieldFault::overflow;
    }
  }
}

template <class Prime, class Rep>
constexpr FieldFault check_field() {
  if constexpr (NamesLimbs<Rep>) {
    return check_representation<Prime, Rep>();
  } else if constexpr (std::is_same_v<Rep, Automatic>) {
    return FieldFault::none;
  } else {
    if (kChosen<Prime, Rep, Multiplier::int64>.found) return FieldFault::none;
    return Prime::kBits > kMaxLimbs * 56 ? FieldFault::method_on_loops : FieldFault::karatsuba_blocks;
  }
}

// Compilers print the template arguments, and so a representation that works, beside the message.
template <FieldFault Fault, class ThisWouldWork>
constexpr void report_field() {
  static_assert(Fault != FieldFault::method_on_loops,
                "limbwise: a method needs at most 48 limbs, and this prime takes more. Leave the method out");
  static_assert(
      Fault != FieldFault::limb_count,
      "limbwise: the number of limbs is out of range. Use 1 to 48 limbs, or leave the representation out");
  static_assert(
      Fault != FieldFault::radix,
      "limbwise: the radix is not usable. Use at least 8 bits, as a number such as 25.5 or as a fraction "
      "such as Radix{85, 3}");
  static_assert(
      Fault != FieldFault::too_few_limbs,
      "limbwise: too few limbs. Limbs times radix must reach the prime's length in bits: add limbs, "
      "raise the radix, or leave the representation out");
  static_assert(Fault != FieldFault::too_many_limbs,
                "limbwise: too many limbs: the top one would be empty, or nearly. Remove limbs, lower the "
                "radix, or leave the "
                "representation out");
  static_assert(
      Fault != FieldFault::karatsuba_blocks,
      "limbwise: these limbs do not split into that many equal Karatsuba blocks. Use a block count that "
      "divides the limbs and gives each block a whole number of bits");
  static_assert(
      Fault != FieldFault::overflow,
      "limbwise: this representation could overflow on every multiplier. Use more limbs of a smaller "
      "radix, or leave the representation out");
}

template <class CheckedPrime, class CheckedRep>
struct FieldSpec {
  using Prime = CheckedPrime;
  using Rep = CheckedRep;

  static constexpr bool kAutomatic = std::is_same_v<Rep, Automatic>;

  // Left to itself, the 64-bit multiplier takes whole words and needs no plan, unless lazy limbs can fold by
  // c.
  template <Multiplier Unit>
  static constexpr bool kInWords = Unit == Multiplier::int64 && kAutomatic &&
                                   (Prime::kShape.c == 0 || Prime::kBits > max_unrolled_bits(Unit, true));

  // Where both can hold the field, and the user has forced neither.
  static consteval bool prefers_int32_to_fma() {
    constexpr const Choosing& kIntegers = kChosen<Prime, Rep, Multiplier::int32>;
    constexpr bool kCheaper =
        estimated_cost(kIntegers.format) < estimated_cost(kChosen<Prime, Rep, Multiplier::fma>.format);
    return kIntegers.found && kCheaper;
  }

  // The most elements that a call has on the stack: a ladder's, or a square root's, which adds two for each
  // halving of the exponent of 2 in p - 1. The stack check of tests/trust measures what they come to.
  static constexpr int kLiveElementCount = std::max(
      32, 22 + (2 * bit_length(static_cast<Word>((Prime::kShape.value() - Integer(1)).trailing_zeros()))));

  template <Multiplier Unit>
  static constexpr int kLimbCount = kChosen<Prime, Rep, Unit>.format.limbs;

  template <Multiplier Unit>
  static constexpr bool kRunsOn = [] {
    if constexpr (kInWords<Unit>) {
      return true;
    } else {
      return kChosen<Prime, Rep, Unit>.found;
    }
  }();
};

template <class Prime, class Rep>
constexpr auto checked_field() {
  constexpr FieldFault kFault = check_field<Prime, Rep>();
  if constexpr (std::is_same_v<Prime, PlaceholderPrime>) {
    return FieldSpec<Prime, Automatic>{};
  } else if constexpr (kFault == FieldFault::none) {
    return FieldSpec<Prime, Rep>{};
  } else {
    constexpr Choosing kWorks = kChosen<Prime, Automatic, Multiplier::int64>;
    constexpr Radix kRadix{kWorks.format.radix_numerator, kWorks.format.radix_denominator};
    report_field<kFault,
                 std::conditional_t<kWorks.found, Representation<kWorks.format.limbs, kRadix>, Automatic>>();
    return FieldSpec<Prime, Automatic>{};
  }
}

template <class Prime, class Rep = Automatic>
using CheckedField = decltype(checked_field<Prime, Rep>());

}  // namespace limbwise::detail
