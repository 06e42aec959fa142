// Every ladder against the oracle, and so against each other. Compiled once for each size of prime.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <memory>

#include "support/named_ladders.hpp"

#ifndef LIMBWISE_PRIME_TEXT
#define LIMBWISE_PRIME_TEXT "2^89 - 1"
#endif

namespace limbwise::test {
namespace {

using P = Prime<LIMBWISE_PRIME_TEXT>;
using enum Ladder;

// Otherwise four_by_two would quietly run four_way.
static_assert(detail::kChosenHalves<P, Multiplier::int32>.found &&
              detail::kChosenHalves<P, Multiplier::ifma>.found &&
              detail::kChosenHalves<P, Multiplier::fma>.found);

TEST_CASE("dense packing halves a transform's instructions modulo " LIMBWISE_PRIME_TEXT) {
  using namespace detail;
  constexpr Format kFormat = Plan<P, Automatic, Multiplier::int32, Goal::latency, Layout::dense>::kFormat;
  const auto program = std::make_unique<Program>(Multiplier::int32);
  const Planner planner(*program, kFormat);
  const Regs x = load_limbs(planner, 1, settled_bounds(kFormat));
  add_lane_multiples(planner, each_limb(planner, Op::shuffle, x, {}, kZero, lane_digits(1, 0, 3, 2)), x,
                     lane_digits(1, -1, 1, -1));
  const auto dense = std::make_unique<DensePacking>(*program, kFormat.limbs);
  for (const Op op : {Op::shuffle, Op::negate_lanes, Op::add})
    CHECK(std::ranges::count(std::span(dense->packed.code, static_cast<std::size_t>(dense->packed.size)), op,
                             &Instruction::op) == (kFormat.limbs + 1) / 2);
}

TEST_CASE("the Montgomery ladders modulo " LIMBWISE_PRIME_TEXT) {
  const MontgomeryCurve<P, 156326> curve;
  check_ladders(
      P::kShape,
      [](const Big& k, const Big& u) { return montgomery_multiple(modulus(P::kShape), 156326, k, u); },
      {{"serial", single<Strategy{.ladder = serial}>(curve)},
       {"2-way", single<Strategy{.ladder = two_way}>(curve)},
       {"4-way", single<Strategy{.ladder = four_way}>(curve)},
       {"4-way for a small A", single<Strategy{.ladder = four_way_small_a}>(curve)},
       {"4x2", single<Strategy{.ladder = four_by_two}>(curve)},
       {"dense 4-way", single<Strategy{.ladder = four_way, .dense = true}>(curve)},
       {"small base", small_base<four_way_small_a>(curve), false}});
}

TEST_CASE("the Kummer ladders modulo " LIMBWISE_PRIME_TEXT) {
  const KummerLine<P, 410, 103> line;
  check_ladders(
      P::kShape,
      [](const Big& k, const Big& u) { return kummer_multiple(modulus(P::kShape), 410, 103, k, u); },
      {{"serial", single<Strategy{.ladder = serial}>(line)},
       {"4-way", single<Strategy{.ladder = four_way}>(line)},
       {"4x2", single<Strategy{.ladder = four_by_two}>(line)},
       {"dense 4-way", single<Strategy{.ladder = four_way, .dense = true}>(line)},
       {"small base", small_base<four_way>(line), false}});
}

}  // namespace
}  // namespace limbwise::test
