#include "race.hpp"

#include <algorithm>
#include <bit>

#include "machine.hpp"
#include "table.hpp"

namespace limbwise::bench {
namespace {

// Seconds. Reading the clock takes some 25 ns, and some clocks tick every 42.
constexpr double kShortestReading = 2e-6;

auto& waiting_rows() {
  static std::vector<void (*)()> functions;
  return functions;
}

}  // namespace

void race(benchmark::State& state, std::size_t results, const std::function<void()>& own,
          const std::vector<Rival>& rivals, const std::function<bool()>& agree) {
  std::vector<double> own_times;
  std::vector<std::vector<double>> rival_times(rivals.size());
  std::vector<double> cycle_times;
  int calls = 1;
  const auto timed = [&](const std::function<void()>& call) {
    return seconds_for([&] {
             for (int i = 0; i < calls; ++i) call();
           }) /
           calls;
  };
  while (state.KeepRunning()) {
    own_times.push_back(timed(own));
    if (std::has_single_bit(own_times.size()) || own_times.size() % 256 == 0)
      cycle_times.push_back(seconds_per_cycle());
    for (std::size_t i = 0; i < rivals.size(); ++i) rival_times[i].push_back(timed(rivals[i].run));
    if (!agree()) {
      state.SkipWithError("a call failed, or its result differs from a rival's");
      return;
    }
    if (own_times.back() * calls < kShortestReading) calls *= 2;
  }
  const double time = typical(own_times);
  state.counters["ns_each"] = time * 1e9 / static_cast<double>(results);
  state.counters["cycles_each"] = time / typical(cycle_times) / static_cast<double>(results);
  for (std::size_t i = 0; i < rivals.size(); ++i)
    state.counters["vs_" + rivals[i].name] = typical(rival_times[i]) / time;
}

void register_race(const std::string& name, Measure measure,
                   const std::function<void(benchmark::State&)>& body) {
  const auto row = [=](benchmark::State& state) {
    state.SetLabel(measure == Measure::latency ? "latency" : "throughput");
    use_default_engine();
    body(state);
  };
  announce(name);
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the registry owns it
  benchmark::RegisterBenchmark(name, row)->Unit(benchmark::kMicrosecond);
}

Rows::Rows(void (*add)()) noexcept { waiting_rows().push_back(add); }

void Rows::register_all() {
  for (const auto add : waiting_rows()) add();
}

double typical(std::vector<double> samples) {
  const auto quartile = samples.begin() + (std::ssize(samples) / 4);
  std::ranges::nth_element(samples, quartile);
  return *quartile;
}

}  // namespace limbwise::bench
