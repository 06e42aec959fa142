// Every engine gives the scalar engine's results, in any surroundings.
#include <pthread.h>

#include <barrier>
#include <map>
#include <tuple>

#include "trust/checks.hpp"
#include "trust/machine.hpp"
// clang-format off
#include "limbwise/isa.hpp"
// clang-format on

// Every sanitizer defines it.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming,cert-dcl37-c,cert-dcl51-cpp)
extern "C" [[gnu::weak]] void __sanitizer_set_report_path(const char* path);

namespace limbwise::trust {
namespace {

std::string compare(const Operation& operation, const Setting& setting) {
  return compare_with_reference(operation, setting, attempt(operation, setting));
}

struct Worker {
  std::span<const Operation> chosen;
  std::size_t index;
  std::barrier<>* together;
  std::vector<Outcome> outcomes;
  pthread_t thread{};
};

void* work(void* erased) {
  Worker& worker = *static_cast<Worker*>(erased);
  for (const Operation& operation : worker.chosen) {
    worker.together->arrive_and_wait();
    worker.outcomes.push_back(attempt(operation, {.batch = 5}));
    set_isa(supported_isas()[(worker.index + worker.outcomes.size()) % supported_isas().size()]);
  }
  return nullptr;
}

}  // namespace

std::uint64_t reference_digest(const Operation& operation, const Setting& setting) {
  static std::map<std::tuple<std::string, Secrets, std::size_t>, std::uint64_t> known;
  const auto [entry, is_new] = known.try_emplace({operation.name, setting.secrets, setting.batch});
  if (is_new) {
    const Isa isa = active_isa();
    const Multiplier multiplier = active_multiplier();
    set_isa(Isa::scalar);
    entry->second = attempt(operation, {.secrets = setting.secrets, .batch = setting.batch}).digest;
    set_isa(isa, multiplier);
  }
  return entry->second;
}

std::string compare_with_reference(const Operation& operation, const Setting& setting,
                                   const Outcome& outcome) {
  if (!outcome.problem.empty()) return outcome.problem;
  return outcome.digest == reference_digest(operation, setting) ? ""
                                                                : "its results are not the scalar engine's";
}

std::string check_results(const Operation& operation) { return compare(operation, {}); }

std::string check_float_states(const Operation& operation) {
  std::vector<FloatState> states = float_states();
  if (active_multiplier() != Multiplier::fma) states = {states.back()};
  for (const FloatState wanted : states) {
    bool restored = false;
    const auto around = [&](Call call) {
      const FloatState usual = float_state();
      set_float_state(wanted);
      const FloatState given = float_state();  // without what this CPU lacks
      call();
      restored = float_state() == given;
      set_float_state(usual);
    };
    if (std::string problem = compare(operation, {.around = around}); !problem.empty()) return problem;
    if (!restored) return "it changed the floating-point state";
  }
  return "";
}

std::string check_buffers(const Operation& operation) {
  constexpr std::size_t kMostLanes = 8;
  std::string problem;
  for (std::size_t batch = 0; batch <= (2 * kMostLanes) + 1 && problem.empty(); ++batch)
    problem = compare(operation, {.batch = batch});
  for (std::size_t offset = 1; offset < 64 && active_isa() != Isa::scalar && problem.empty(); ++offset)
    problem = compare(operation, {.batch = kMostLanes, .offset = offset});
  return problem;
}

std::string check_threads(std::span<const Operation> chosen) {
  constexpr std::size_t kThreads = 16;
  std::barrier together(kThreads);
  std::vector<Worker> workers;
  workers.reserve(kThreads);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  // Sanitizers enlarge every frame.
  if (__sanitizer_set_report_path == nullptr) pthread_attr_setstacksize(&attributes, kThreadStack);
  while (workers.size() < kThreads) {
    Worker& worker = workers.emplace_back(
        Worker{.chosen = chosen, .index = workers.size(), .together = &together, .outcomes = {}});
    if (pthread_create(&worker.thread, &attributes, work, &worker) != 0) std::abort();
  }
  for (const Worker& worker : workers) pthread_join(worker.thread, nullptr);
  pthread_attr_destroy(&attributes);
  for (const Worker& worker : workers) {
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      const Outcome& outcome = worker.outcomes[i];
      if (!outcome.problem.empty() || outcome.digest != reference_digest(chosen[i], {.batch = 5}))
        return std::string(chosen[i].name) + ": a thread's results differ. " + outcome.problem;
    }
  }
  return "";
}

}  // namespace limbwise::trust
