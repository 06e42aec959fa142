// Whether the FMA multiplier's time depends on its operands: chains of products on very different values,
// interleaved. Each counter is one kind's time over that of random values.
#include <benchmark/benchmark.h>

#include <chrono>
#include <map>
#include <random>

#include "comparison.hpp"
#include "limbwise/field/element.hpp"
#include "limbwise/isa.hpp"
#include "table.hpp"

namespace limbwise::bench {
namespace {

using P = Prime<"2^255 - 19">;
using Spec = detail::CheckedField<P>;
using Value = detail::Words<P::kBits>;

template <class Arith>
LIMBWISE_HOT void multiply_repeatedly(detail::LaneValues<Arith>& values) {
  const detail::Element<Arith> factor = decode(values);
  detail::Element<Arith> product = factor;
  for (int i = 0; i < 2000; ++i) product = product * factor;
  values = encode(product);
}

template <class Engine>
void time_operands(benchmark::State& state) {
  using Arith = detail::Arithmetic<Spec, typename Engine::Wide, Multiplier::fma, detail::Goal::throughput>;
  std::mt19937_64 random(1);
  std::map<std::string, std::vector<double>> times;
  while (state.KeepRunning()) {
    const std::pair<const char*, Value> kinds[] = {
        {"zero", {}},
        {"powers_of_two", {{2}}},
        {"cancelling", {{~20ULL + 1, ~0ULL, ~0ULL, ~0ULL >> 1}}},  // p - 1
        {"random", {{random(), random(), random(), random() >> 1}}}};
    for (const auto& [kind, value] : kinds) {
      detail::LaneValues<Arith> values;
      for (int lane = 0; lane < Arith::kMaxLanes; ++lane) values.set(lane, value);
      const auto start = std::chrono::steady_clock::now();
      Arith::template enter<multiply_repeatedly<Arith>>(values);
      const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
      benchmark::DoNotOptimize(values);
      times[kind].push_back(time.count());
    }
  }
  for (const auto& [kind, samples] : times)
    state.counters[kind] = typical(samples) / typical(times["random"]);
}

template <class Engine>
void register_engine() {
  if constexpr (Engine::kMultiplier == Multiplier::fma) {
    if (supported_multipliers(Engine::kIsa).empty()) return;
    const std::string row = "fma_timing/" + std::string(name(Engine::kIsa));
    announce(row);
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the registry owns it
    benchmark::RegisterBenchmark(row, time_operands<Engine>);
  }
}

}  // namespace

void register_fma_timing() {
  []<class... Engine>(detail::EngineList<Engine...> /*engines*/) {
    (register_engine<Engine>(), ...);
  }(detail::Engines{});
}

}  // namespace limbwise::bench
