// Times a call beside its rivals, call by call, so that drift in the clock cancels.
#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <string>
#include <vector>

namespace limbwise::bench {

struct Rival {
  std::string name;
  std::function<void()> run;
};

// Each call makes `results` results. After each round, `agree` compares them and refreshes the inputs.
// Reports `ns_each`, `cycles_each`, and for each rival `vs_<name>`: its time over that of `own`.
void race(benchmark::State& state, std::size_t results, const std::function<void()>& own,
          const std::vector<Rival>& rivals, const std::function<bool()>& agree);

// Whether each result waits for the last, or many are under way.
enum class Measure : std::uint8_t { latency, throughput };

inline Measure measure_of_batch(std::size_t count) {
  return count == 1 ? Measure::latency : Measure::throughput;
}

// Each row starts on the default engine.
void register_race(const std::string& name, Measure measure,
                   const std::function<void(benchmark::State&)>& body);

// Has main call a function that registers rows.
struct Rows {
  explicit Rows(void (*add)()) noexcept;
  static void register_all();
};

// The lower quartile, which a busy machine disturbs less than the mean.
double typical(std::vector<double> samples);

}  // namespace limbwise::bench
