// Decides which items of a transform repay entering the lanes. The rest run on single elements' words.
#pragma once

#include <tuple>

#include "limbwise/field/generic.hpp"

namespace limbwise::detail {

// What a formula does to one item: kProduct for each product, and 1 for each cheaper operation. Past kLong,
// entering the lanes no longer matters.
struct Workload {
  static constexpr Word kProduct = 1 << 10;
  static constexpr Word kLong = 32 * kProduct;

  [[nodiscard]] constexpr double cycles(double product, double sum) const {
    const Word products = total / kProduct;
    return (static_cast<double>(products) * product) + (static_cast<double>(total % kProduct) * sum);
  }

  Word total;
};

namespace {

// An arithmetic for compile time, whose elements hold the work that made them. A value that is used twice
// counts twice, which errs towards the lanes.
template <class Spec>
struct Tally : Wordwise<Spec, 1> {
  static constexpr bool kTallies = true;

  template <class Operation, class... Operands>
  static constexpr void run(Word* result, const Operands&... operands) {
    Word total = (operands.word[0] + ...);
    if constexpr (requires { Operation::kIsProduct; }) {
      total += Workload::kProduct;
    } else if constexpr (!std::is_same_v<Operation, operation::Copy>) {
      ++total;
    }
    // A trap ends the constant evaluation, so a long formula costs the compiler little.
    if (total >= Workload::kLong || total % Workload::kProduct > Workload::kProduct / 4) __builtin_trap();
    for (int i = 0; i < Tally::kLimbs; ++i) result[i] = total;
  }
};

template <class Type>
concept TupleLike = requires { typename std::tuple_size<Type>::type; };

template <class Result>
constexpr Word work_in(const Result& result) {
  if constexpr (LaneElement<Result>) {
    return result.word[0];
  } else if constexpr (requires { result.c1; }) {
    return work_in(result.c0) + work_in(result.c1);
  } else if constexpr (TupleLike<Result>) {
    return std::apply([](const auto&... part) { return (Word{0} + ... + work_in(part)); }, result);
  } else {
    return Workload::kLong;
  }
}

template <class Formula, class... Operand>
constexpr Word work_of_call() {
  Formula formula{};
  std::tuple<Operand...> operands{};
  return work_in(std::apply(formula, operands));
}

// A formula counts as long if it has state, or cannot run at compile time.
template <class Formula, class... Operand>
constexpr Workload workload_of() {
  if constexpr (std::is_empty_v<Formula> && std::is_default_constructible_v<Formula> &&
                std::is_invocable_v<Formula&, Operand&...>) {
    if constexpr (requires { typename std::integral_constant<Word, work_of_call<Formula, Operand...>()>; })
      return {work_of_call<Formula, Operand...>()};
  }
  return {Workload::kLong};
}

// The estimates are in cycles. They have been checked only on Zen 5.
constexpr double cycles_on_words(const Shape& prime, Workload work) {
  const int words = words_for(prime.bits);
  const Integer digits = prime.value() + Integer(1);
  int reducing = prime.folds() ? 1 : 0;
  for (int i = 0; i < words && !prime.folds(); ++i) reducing += digits.word(i) != 0 ? 1 : 0;
  return work.cycles(5 + (1.4 * words * (words + reducing)), 2.2 * words);
}

// `crossings` is how many of an item's elements enter or leave.
constexpr double cycles_on_lanes(const Format& format, Workload work, int crossings) {
  const bool loops = format.block != 0;
  const double product = 0.35 * estimated_cost(format);
  const double crossing = 12 + (8 * words_for(format.prime.bits)) + (loops ? product : 0);
  return work.cycles(product, format.limbs * (loops ? 4 : 1)) + (crossings * crossing);
}

// How many of `count` items to run one in each lane.
template <class Arith, Workload Work, int Crossings>
std::size_t worth_lanes(std::size_t count, Isa isa) {
  constexpr auto kItem = static_cast<std::size_t>(cycles_on_words(Arith::Prime::kShape, Work));
  constexpr auto kGroup = static_cast<std::size_t>(cycles_on_lanes(Arith::Plan::kFormat, Work, Crossings));
  // Nothing overlaps with a last group.
  constexpr std::size_t kWait = 50;
  const std::size_t group = (kGroup * vector_time_in_eighths(isa)) >> 3;
  if (group >= kItem * static_cast<std::size_t>(Arith::lanes())) return 0;
  const std::size_t rest = beyond_groups(count, Arith::lanes());
  return group + kWait < kItem * rest ? count : count - rest;
}

}  // namespace
}  // namespace limbwise::detail
