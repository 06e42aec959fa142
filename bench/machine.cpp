#include "machine.hpp"

#include <fstream>
#include <map>
#include <regex>

#include "limbwise/isa.hpp"
#include "race.hpp"

#ifdef __APPLE__
#include <sys/sysctl.h>
#endif

namespace limbwise::bench {
namespace {

constexpr int kSteps = 32768;

template <class Value, class Step>
double seconds_per_step(Value value, const Step& step) {
  const double seconds = seconds_for([&] {
    benchmark::DoNotOptimize(value);
    Value link = value;
#pragma GCC unroll 16
    for (int i = 0; i < kSteps; ++i) link = step(link);
    value = link;
    benchmark::DoNotOptimize(value);
  });
  return seconds / kSteps;
}

// On silicon an integer product takes at least two cycles, and a sum of doubles at most nine. An
// interpreter takes as long for any instruction, and a translator calls a function for floating point.
bool is_emulated() {
  const auto least = [](const auto& measure) {
    double seconds = measure();
    for (int i = 0; i < 20; ++i) seconds = std::min(seconds, measure());
    return seconds;
  };
  const double cycle = least(seconds_per_cycle);
  const double product =
      least([] { return seconds_per_step(3U, [](unsigned x) { return detail::opaque(x * x); }); });
  const double sum = least([] { return seconds_per_step(0.1, [](double x) { return x + 0.3; }); });
  return product < 1.5 * cycle || sum > 11 * cycle;
}

std::string cpu_name() {
#ifdef __APPLE__
  char brand[256]{};
  std::size_t size = sizeof brand - 1;
  return sysctlbyname("machdep.cpu.brand_string", brand, &size, nullptr, 0) == 0 ? brand : "unknown";
#else
  std::ifstream file("/proc/cpuinfo");
  std::map<std::string, std::string> facts;
  const std::regex pair(R"((.*?)\s*: (.*))");
  std::smatch parts;
  for (std::string line; std::getline(file, line) && !line.empty();) {
    if (std::regex_match(line, parts, pair)) facts[parts[1]] = parts[2];
  }
  // A virtual machine's name may leave the generation out.
  if (facts.contains("cpu family"))
    return facts["model name"] + " (family " + facts["cpu family"] + ", model " + facts["model"] + ")";
  if (facts.contains("CPU part"))
    return "Arm (implementer " + facts["CPU implementer"] + ", part " + facts["CPU part"] + ")";
  return "unknown";
#endif
}

}  // namespace

double seconds_per_cycle() {
  // Some CPUs add a constant in no time.
  return seconds_per_step(1U, [y = detail::opaque(1U)](unsigned x) { return detail::opaque(x + y); });
}

void use_default_engine() {
  static const Isa kDefault = active_isa();
  set_isa(kDefault);
}

void record_machine() {
  use_default_engine();
  const std::pair<const char*, std::string> facts[] = {
      {"limbwise_format", "1"},
      {"limbwise_version", LIMBWISE_VERSION},
      {"cpu", cpu_name()},
      {"emulated", is_emulated() ? "yes" : "no"},
      {"compiler", LIMBWISE_COMPILER},
      {"flags", LIMBWISE_FLAGS},
      {"clock", "steady_clock, and a chain of additions for cycles"},
      {"default", std::string(name(active_isa())) + "/" + std::string(name(active_multiplier()))}};
  const auto* const given = benchmark::internal::GetGlobalContext();
  for (const auto& [key, value] : facts) {
    if (given == nullptr || !given->contains(key)) benchmark::AddCustomContext(key, value);
  }
}

}  // namespace limbwise::bench
