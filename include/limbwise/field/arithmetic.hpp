// Binds a field to an executor. An arithmetic runs each operation of plan/kernel.hpp in one of three ways:
// as one unrolled program, as loops over blocks of limbs, or on a single element's words.
#pragma once

#include "limbwise/field/looped.hpp"
#include "limbwise/field/unrolled.hpp"
#include "limbwise/field/wordwise.hpp"
#include "limbwise/plan/validate.hpp"

namespace limbwise::detail {
namespace {

template <class Spec, class Executor, Multiplier Unit, Goal Aim, Layout Lay>
constexpr auto arithmetic_for() {
  if constexpr (Spec::template kInWords<Unit>) {
    return Wordwise<Spec, 1>{};
  } else if constexpr (kChosen<typename Spec::Prime, typename Spec::Rep, Unit>.format.block != 0) {
    return Looped<Spec, Executor, Unit>{};
  } else {
    // Only the 32-bit multiplier's limbs are short enough to share a lane.
    return Unrolled<Spec, Executor, Unit, Aim, Unit == Multiplier::int32 ? Lay : Layout::plain>{};
  }
}

template <class Spec, class Executor, Multiplier Unit, Goal Aim, Layout Lay = Layout::plain>
using Arithmetic = decltype(arithmetic_for<Spec, Executor, Unit, Aim, Lay>());

// One element in each lane of the engine's widest vector.
template <class Spec, class Engine>
using WideArithmetic = Arithmetic<Spec, typename Engine::Wide, Engine::kMultiplier, Goal::throughput>;

template <class Spec, class Engine>
constexpr Goal compact_goal() {
  using Wide = WideArithmetic<Spec, Engine>;
  if constexpr (Wide::kLazy && Engine::kMultiplier != Multiplier::ifma && Engine::kIsa != Isa::avx2) {
    if (Wide::fuses()) return Goal::compact;
  }
  return Goal::throughput;
}

// The same with its products called, except on IFMA, where they are short, and on AVX2, where that is slower.
template <class Spec, class Engine>
using CompactArithmetic =
    Arithmetic<Spec, typename Engine::Wide, Engine::kMultiplier, compact_goal<Spec, Engine>()>;

// Whether one task is faster spread over an engine's lanes. They do not pay for one word, nor in loops whose
// every sum carries, short of IFMA's products.
template <class Spec, class Engine>
inline constexpr bool kSplitsOneTask = !std::is_void_v<typename Engine::Quad> &&
                                       Spec::Prime::kBits > kWordBits &&
                                       (WideArithmetic<Spec, Engine>::kLazy ||
                                        Engine::kMultiplier == Multiplier::ifma);

// For a task that is not spread.
template <class Engine>
using SerialEngine = std::conditional_t<Engine::kIsa == Isa::scalar, Engine, Scalar<Multiplier::int64>>;

// Calls `work` with an arithmetic of exactly four lanes, for an engine that has vectors.
template <class Spec, class Engine, Layout Lay = Layout::plain, class Work>
void with_four_lanes(const Work& work) {
  if constexpr (requires { typename Engine::ShortQuad; }) {
    if (Engine::Quad::lanes() < 4)
      return work(Arithmetic<Spec, typename Engine::ShortQuad, Engine::kMultiplier, Goal::latency, Lay>{});
  }
  work(Arithmetic<Spec, typename Engine::Quad, Engine::kMultiplier, Goal::latency, Lay>{});
}

// The same with each element spread over two of eight lanes, where the engine has those.
template <class Spec, class Engine, class Work>
void with_four_by_two_lanes(const Work& work) {
  using Wide = typename Engine::Wide;
  if constexpr (Wide::kMaxLanes == 8) {
    if constexpr (kChosenHalves<typename Spec::Prime, Engine::kMultiplier>.found) {
      if (Wide::lanes() == 8)
        return work(Unrolled<Spec, Wide, Engine::kMultiplier, Goal::latency, Layout::halves>{});
    }
  }
  with_four_lanes<Spec, Engine>(work);
}

}  // namespace
}  // namespace limbwise::detail
