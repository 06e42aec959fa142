#include <benchmark/benchmark.h>

#include "machine.hpp"
#include "race.hpp"
#include "table.hpp"

int main(int count, char** given) {
  namespace bench = limbwise::bench;
  // It gives the default rows about two minutes. A later flag overrides it.
  std::string pace = "--benchmark_min_time=0.15s";
  std::vector<char*> arguments(given, given + count + 1);
  arguments.insert(arguments.begin() + 1, pace.data());
  ++count;
  benchmark::Initialize(&count, arguments.data());
  if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) return 2;

  bench::record_machine();
  bench::Rows::register_all();
  bench::Table table;
  const std::size_t rows = benchmark::RunSpecifiedBenchmarks(&table);
  benchmark::Shutdown();
  return rows == 0 || table.failed() ? 1 : 0;
}
