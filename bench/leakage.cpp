// Whether any operation's time depends on its secrets on this CPU: Welch's t between fixed and random ones,
// after Reparaz, Balasch and Verbauwhede's dudect.
//
// Usage:  limbwise_leakage [SECONDS_EACH [PART_OF_A_NAME]]
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <random>
#include <string_view>

#include "trust/trial.hpp"
// clang-format off
#include "limbwise/isa.hpp"
// clang-format on

namespace limbwise::trust {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// Among hundreds of tests, chance alone passes 4 now and then.
constexpr double kLeak = 10;
constexpr std::size_t kLeastSamples = 600;

struct Sample {
  Secrets kind;
  double nanoseconds;
  std::size_t turn;
};

struct Moments {
  void add(double value) {
    const double gap = value - mean;
    mean += gap / ++count;
    squares += gap * (value - mean);
  }
  [[nodiscard]] double variance_of_mean() const { return squares / (count - 1) / count; }

  double count = 0;
  double mean = 0;
  double squares = 0;
};

struct Finding {
  double t = 0;
  double nanoseconds = 0;  // that the fixed secrets take longer
};

std::vector<Sample> measure(const Operation& operation, Seconds budget) {
  std::mt19937_64 random(std::random_device{}());
  std::vector<Sample> samples;
  double nanoseconds = 0;
  Setting setting{.batch = 8, .around = [&](Call call) {
                    const auto start = Clock::now();
                    call();
                    nanoseconds = Seconds(Clock::now() - start).count() * 1e9;
                  }};
  for (const auto start = Clock::now(); samples.size() < kLeastSamples || Clock::now() - start < budget;) {
    // Without a branch, which would leave its mark on the predictor.
    const Secrets kind = random() % 3;
    setting.secrets = kind;
    setting.salt = random();
    attempt(operation, setting);
    samples.push_back({.kind = kind, .nanoseconds = nanoseconds, .turn = samples.size()});
  }
  return samples;
}

// Interruptions only lengthen a call, so this also tries without the slower samples.
Finding strongest(std::vector<Sample> samples) {
  // Ties stay in their random order.
  std::ranges::sort(samples, {},
                    [](const Sample& sample) { return std::pair(sample.nanoseconds, sample.turn); });
  Finding found;
  for (const std::size_t percent : {50U, 90U, 99U}) {
    Moments of[3];
    for (const Sample& sample : std::span(samples).first(samples.size() * percent / 100))
      of[sample.kind].add(sample.nanoseconds);
    for (const Secrets fixed : {kZeros, kOnes}) {
      const double gap = of[fixed].mean - of[kRandom].mean;
      const double t =
          std::abs(gap) / std::sqrt(of[fixed].variance_of_mean() + of[kRandom].variance_of_mean());
      if (t > found.t) found = {.t = t, .nanoseconds = gap};
    }
  }
  return found;
}

// Whether the operation leaks if and only if it is the planted control.
bool behaves(const Operation& operation, bool planted, Seconds budget) {
  std::vector<Sample> samples = measure(operation, budget);
  const Finding found = strongest(samples);
  std::ranges::sort(samples, {}, &Sample::nanoseconds);
  const bool leaks = found.t >= kLeak;
  const char* const kVerdicts[2][2] = {{"", "LEAKS"}, {"MISSED: too noisy", "caught"}};
  std::printf("%-10s %-5s %-52s %8zu %10.0f %+9.1f %6.1f  %s\n", name(active_isa()).data(),
              name(active_multiplier()).data(), operation.name, samples.size(),
              samples[samples.size() / 2].nanoseconds, found.nanoseconds, found.t,
              kVerdicts[planted ? 1 : 0][leaks ? 1 : 0]);
  return leaks == planted;
}

int run_all(Seconds budget, std::string_view only) {
  const auto is_control = [](const Operation& operation) {
    return std::string_view(operation.name) == "planted delay";
  };
  std::vector<Operation> chosen = operations();
  std::erase_if(chosen, [&](const Operation& operation) {
    const std::string_view title = operation.name;
    return !is_control(operation) &&
           (title.starts_with("planted") || title.find(only) == std::string_view::npos);
  });
  if (chosen.size() < 2) {
    std::puts("No operation's name contains that text.");
    return 2;
  }
  std::printf("%-16s %-52s %8s %10s %9s %6s\n", "engine", "operation", "samples", "median ns", "gap ns",
              "|t|");
  int surprises = 0;
  // Each set with the multiplier that secrets take on this CPU.
  for (const Isa isa : supported_isas()) {
    set_isa(isa);
    for (const Operation& operation : chosen)
      surprises += behaves(operation, is_control(operation), budget) ? 0 : 1;
  }
  std::printf("%d of %zu rows are marked in capitals.\n", surprises, chosen.size() * supported_isas().size());
  return surprises == 0 ? 0 : 1;
}

}  // namespace
}  // namespace limbwise::trust

int main(int count, char** arguments) {
  char* end = nullptr;
  const double seconds = count > 1 ? std::strtod(arguments[1], &end) : 0.5;
  const bool in_range = seconds > 0 && seconds <= 600;
  if (count > 3 || (end != nullptr && *end != '\0') || !in_range) {
    std::puts(
        "usage: limbwise_leakage [SECONDS_EACH [PART_OF_A_NAME]], with more than 0 and at most 600 seconds");
    return 2;
  }
  if (std::setvbuf(stdout, nullptr, _IOLBF, 0) != 0) return 2;
  return limbwise::trust::run_all(std::chrono::duration<double>(seconds), count > 2 ? arguments[2] : "");
}
