// What the arithmetics that run proved programs have in common.
#pragma once

#include "limbwise/field/lane_words.hpp"
#include "limbwise/field/single.hpp"
#include "limbwise/lanes/dispatch.hpp"
#include "limbwise/lanes/float_mode.hpp"
#include "limbwise/plan/choose.hpp"

namespace limbwise::detail {
namespace {

template <class OwnSpec, class OwnExecutor, Multiplier Unit, Goal Aim, Layout Lay = Layout::plain>
struct OnExecutor {
  using Spec = OwnSpec;
  using Prime = typename Spec::Prime;
  using Executor = OwnExecutor;
  using Cell = Word;
  using Plan = detail::Plan<Prime, typename Spec::Rep, Unit, Aim, Lay>;
  using Value = Words<Prime::kBits>;
  static constexpr Multiplier kMultiplier = Unit;
  static constexpr Layout kLayout = Lay;
  static constexpr int kLimbs = Plan::kFormat.limbs;
  static constexpr int kMaxLanes = Executor::kMaxLanes;
  static constexpr std::size_t kAlignment = sizeof(Word) * kMaxLanes;

  static int lanes() { return Executor::lanes(); }

  // Calls a LIMBWISE_HOT formula. Elements on vectors may be operated on only inside one.
  template <auto Formula, class... Arguments>
  static void enter(Arguments&... arguments) {
    [[maybe_unused]] const FloatModeFor<Unit> mode;
    Executor::template enter<Formula>(arguments...);
  }

  // The same from within a formula, to keep one copy of something long.
  template <auto Formula, class... Arguments>
  LIMBWISE_HOT static void call(Arguments&... arguments) {
    Executor::template enter<Formula>(arguments...);
  }
};

// The limits of an arithmetic whose every result is fully carried.
struct AlwaysSettled {
  static constexpr Bounds kBounds{};
  static constexpr bool kProved = true;
};

}  // namespace
}  // namespace limbwise::detail
