// Chooses an engine at run time, and calls into it.
#pragma once

#include <atomic>

#include "limbwise/lanes/engine.hpp"
#include "limbwise/lanes/timing_mode.hpp"
#include "limbwise/lanes/word_row.hpp"

namespace limbwise::detail {

inline constexpr int kIsaCount = static_cast<int>(Isa::sve2) + 1;
inline constexpr int kMultiplierCount = static_cast<int>(Multiplier::fma) + 1;

struct alignas(4) Selection {
  Isa isa;
  Multiplier multiplier;
  bool forced = false;  // otherwise a field may take a multiplier that suits it better
};

// One for the whole program, whatever each file was compiled for: -1, or a set times kSelectionStride plus a
// multiplier, which is kMultiplierCount if it is left open.
inline constexpr int kSelectionStride = kMultiplierCount + 1;
LIMBWISE_PROCESS_WIDE inline constinit std::atomic<int> forced_selection{-1};

// Only public data may take FMA on every CPU.
enum class Secrecy : std::uint8_t { secret, open };

namespace {

// What this CPU can run of the engines in this file.
class Offer {
 public:
  template <class... Engine>
  explicit Offer(EngineList<Engine...> /*engines*/) {
    (add(Engine::kIsa, Engine::kMultiplier), ...);
    for (const Secrecy data : {Secrecy::secret, Secrecy::open})
      defaults[static_cast<int>(data)] = default_for(fastest_isa, data);
  }

  [[nodiscard]] bool has(Selection selection) const {
    const int set = static_cast<int>(selection.isa);
    for (int i = 0; set < kIsaCount && i < multiplier_count[set]; ++i) {
      if (multipliers[set][i] == selection.multiplier) return true;
    }
    return false;
  }

  // The set's fastest multiplier that may see such data.
  [[nodiscard]] Selection default_for(Isa isa, Secrecy data = Secrecy::secret) const {
    const Multiplier* fastest = multipliers[static_cast<int>(isa) % kIsaCount];
    if (*fastest == Multiplier::fma && data == Secrecy::secret && !fma_may_see_secrets()) ++fastest;
    return {.isa = isa, .multiplier = *fastest};
  }

  Isa isas[kIsaCount]{};
  int isa_count = 0;
  Multiplier multipliers[kIsaCount][kMultiplierCount]{};
  int multiplier_count[kIsaCount]{};
  Isa fastest_isa = Isa::scalar;
  Selection defaults[2]{};  // for each Secrecy

 private:
  void add(Isa isa, Multiplier multiplier) {
    if (!cpu_has(isa)) return;
    const int set = static_cast<int>(isa);
    if (multiplier_count[set] == 0) isas[isa_count++] = isa;
    multipliers[set][multiplier_count[set]++] = multiplier;
    if (beats_lesser_sets(isa)) fastest_isa = isa;
  }
};

inline const Offer& offer() {
  return compute_once([] { return Offer{Engines{}}; });
}

inline bool force(Selection selection) {
  if (!offer().has(selection)) return false;
  const int multiplier = selection.forced ? static_cast<int>(selection.multiplier) : kMultiplierCount;
  forced_selection.store((static_cast<int>(selection.isa) * kSelectionStride) + multiplier,
                         std::memory_order_relaxed);
  allow_adx(selection.isa != Isa::scalar);
  return true;
}

// A file whose compiler lacks the forced set takes its own default.
inline Selection active_selection(Secrecy data = Secrecy::secret) {
  const int code = forced_selection.load(std::memory_order_relaxed);
  if (code >= 0) {
    const auto isa = static_cast<Isa>(code / kSelectionStride);
    const int multiplier = code % kSelectionStride;
    const Selection forced =
        multiplier == kMultiplierCount
            ? offer().default_for(isa, data)
            : Selection{.isa = isa, .multiplier = static_cast<Multiplier>(multiplier), .forced = true};
    if (offer().has(forced)) return forced;
  }
  return offer().defaults[static_cast<int>(data)];
}

// The same set, found in fewer steps.
inline Isa active_set() {
  const int code = forced_selection.load(std::memory_order_relaxed);
  const Offer& offered = offer();
  return code >= 0 && offered.multiplier_count[code / kSelectionStride] != 0
             ? static_cast<Isa>(code / kSelectionStride)
             : offered.fastest_isa;
}

// For one ladder or one multiple of a point, where scalar code can beat short vectors.
inline Selection selection_for_one_task(Secrecy data) {
  const Selection active = active_selection(data);
  return active.isa == Isa::neon && !active.forced && serial_beats_neon() ? offer().default_for(Isa::scalar)
                                                                          : active;
}

// How many of a batch to run one in each lane. The rest are quicker alone.
template <class Engine, class Count>
Count grouped_part(Count count, bool long_ladder = false) {
  const Count rest = beyond_groups(count, Engine::Wide::lanes());
  return rest <= static_cast<Count>(Engine::singles_per_group(long_ladder)) ? count - rest : count;
}

// The part of kStackBudget that elements on lanes may take. Unoptimised frames reuse no stack slots.
inline constexpr std::size_t kElementStackBytes = kStackBudget * 3 / (kOptimised ? 4 : 8);

// For dispatching a call that has `Extra` more elements on the stack than the field's other calls.
template <class Spec, int Extra>
struct WithExtraElements : Spec {
  static constexpr int kLiveElementCount = Spec::kLiveElementCount + Extra;
};

// Whether Spec::kLiveElementCount elements on the engine's lanes fit kElementStackBytes.
template <class Spec, class Engine>
constexpr bool fits_stack() {
  if constexpr (Engine::Wide::kMaxLanes == 1) {
    return true;  // without planning a representation
  } else {
    constexpr std::size_t kLimbBytes = sizeof(Word) * Engine::Wide::kMaxLanes;
    return kLimbBytes * Spec::template kLimbCount<Engine::kMultiplier> * Spec::kLiveElementCount <=
           kElementStackBytes;
  }
}

// The engine itself, its fallback if the multiplier cannot hold the field's representation, or one with fewer
// lanes if the elements would not fit the stack. Two lanes are slower than scalar code.
template <class Spec, class Engine>
constexpr auto engine_that_holds() {
  if constexpr (!Spec::template kRunsOn<Engine::kMultiplier>) {
    return engine_that_holds<Spec, typename Engine::Fallback>();
  } else if constexpr (fits_stack<Spec, Engine>()) {
    return Engine{};
  } else if constexpr (Engine::Wide::kMaxLanes > 4) {
    return engine_that_holds<Spec, OnFourLanes<Engine>>();
  } else {
    return Scalar<Multiplier::int64>{};
  }
}

// Calls `work` with the active engine, or with the next one that can hold the field's representation.
template <class Spec, class Work, class... Engine>
void dispatch(const Work& work, EngineList<Engine...> /*engines*/, Selection active = active_selection()) {
  if constexpr (((Engine::kMultiplier == Multiplier::fma) || ...)) {
    if (Spec::prefers_int32_to_fma() && active.multiplier == Multiplier::fma && !active.forced)
      active.multiplier = Multiplier::int32;
  }
  record_frame();  // which may hold the variables of any engine, whichever runs
  const TimingMode mode;
  static_cast<void>(((active.isa == Engine::kIsa && active.multiplier == Engine::kMultiplier &&
                      (work(engine_that_holds<Spec, Engine>()), true)) ||
                     ...));
}

// For work on plain words: calls it with the integer engine of the active instruction set.
template <class Work, class... Engine>
void dispatch_on_words(const Work& work, EngineList<Engine...> /*engines*/) {
  record_frame();
  const Isa active = active_set();
  const auto tries = [&]<class Next>(Next engine) {
    if constexpr (Next::kMultiplier == Multiplier::int32) {
      if (active == Next::kIsa) work(engine);
    }
  };
  (tries(Engine{}), ...);
}

}  // namespace
}  // namespace limbwise::detail
