// Runs checks on every operation that is linked in, with each engine forced in turn.
//
// Usage:  trust CHECK... [SET...] [--only=TEXT]
// A named instruction set must be there; without any, all of this CPU's run.
#include <algorithm>
#include <cstdio>
#include <string_view>

#include "trust/checks.hpp"
// clang-format off
#include "limbwise/isa.hpp"
// clang-format on

namespace limbwise::trust {
namespace {

struct Check {
  std::string_view name;
  std::string (*run)(const Operation&);
  Promise least;
  // The planted faults that it must catch, or it shows nothing.
  std::vector<std::string_view> catches;
};

std::vector<Check> all_checks() {
  return {{"results", check_results, Promise::none, {}},
          {"float_states", check_float_states, Promise::none, {"planted rounding"}},
          {"buffers", check_buffers, Promise::none, {"planted overrun"}},
          {"stack", check_stack, Promise::none, {"planted frame"}},
          {"taint", check_taint, Promise::constant_time, {"planted branch", "planted address"}},
#ifdef __x86_64__
          {"trace",
           check_trace,
           Promise::constant_time,
           {"planted branch", "planted address", "planted division"}},
#else
          {"trace", check_trace, Promise::constant_time, {"planted branch", "planted address"}},
#endif
          {"residue", check_residue, Promise::constant_time, {"planted copy"}}};
}

bool passes_on_engine(const Check& check, std::span<const Operation> chosen) {
  const std::string where =
      std::string(check.name) + " " + name(active_isa()).data() + "/" + name(active_multiplier()).data();
  // Valgrind runs ADX, but hides it from CPUID.
  if (check.name == "taint" && active_isa() == Isa::avx2) detail::adx_state = detail::Adx::on;
  bool good = true;
  const auto report = [&](std::string_view operation, const std::string& problem) {
    if (!problem.empty())
      std::printf("FAILED %s: %s: %s\n", where.c_str(), operation.data(), problem.c_str());
    good = good && problem.empty();
  };
  int count = 0;
  for (const Operation& operation : chosen) {
    if (operation.promise < check.least) continue;
    report(operation.name, check.run(operation));
    ++count;
  }
  for (const std::string_view fault : check.catches) {
    const auto planted = std::ranges::find(operations(), fault, &Operation::name);
    report(fault, planted == operations().end() || check.run(*planted).empty() ? "it was not caught" : "");
  }
  std::printf("ran %s: %d operations\n", where.c_str(), count);
  return good;
}

bool passes(const Check& check, std::span<const Operation> chosen, std::span<const Isa> isas) {
  bool good = true;
  for (const Isa isa : isas) {
    if (supported_multipliers(isa).empty()) {
      std::printf("FAILED: %s cannot run here\n", name(isa).data());
      good = false;
    }
    for (const Multiplier multiplier : supported_multipliers(isa))
      good = set_isa(isa, multiplier) && passes_on_engine(check, chosen) && good;
  }
  if (check.name == "stack") std::printf("peak stack: %s\n", peak_stack().c_str());
  // For comparing builds.
  for (const Operation& operation : check.name == "results" ? chosen : chosen.first(0))
    std::printf("digest %016llx %s\n", static_cast<unsigned long long>(reference_digest(operation)),
                operation.name);
  return good;
}

std::vector<Operation> choose(std::string_view text) {
  std::vector<Operation> chosen = operations();
  std::erase_if(chosen, [&](const Operation& operation) {
    const std::string_view title = operation.name;
    return title.starts_with("planted") || title.find(text) == std::string_view::npos;
  });
  return chosen;
}

int run_checks(std::vector<std::string_view> words) {
  const auto take = [&](std::string_view word) { return std::erase(words, word) != 0; };
  std::string_view only;
  if (!words.empty() && words.back().starts_with("--only=")) {
    only = words.back().substr(words.back().find('=') + 1);
    words.pop_back();
  }
  const bool threads = take("threads");
  std::vector<Check> checks = all_checks();
  std::erase_if(checks, [&](const Check& check) { return !take(check.name); });
  std::vector<Isa> isas;
  for (int set = 0; set <= static_cast<int>(Isa::sve2); ++set) {
    if (take(name(static_cast<Isa>(set)))) isas.push_back(static_cast<Isa>(set));
  }
  const std::vector<Operation> chosen = choose(only);
  if (!words.empty() || chosen.empty() || (checks.empty() && !threads)) {
    std::puts(
        "usage: trust CHECK... [SET...] [--only=PART_OF_A_NAME]\n"
        "checks: threads results float_states buffers stack taint trace residue");
    return 2;
  }

  const std::string problem = threads ? check_threads(chosen) : "";
  if (threads)
    std::printf("%s threads: %zu operations %s\n", problem.empty() ? "ran" : "FAILED", chosen.size(),
                problem.c_str());
  if (isas.empty()) isas.assign(supported_isas().begin(), supported_isas().end());
  bool good = problem.empty();
  for (const Check& check : checks) good = passes(check, chosen, isas) && good;
  return good ? 0 : 1;
}

}  // namespace
}  // namespace limbwise::trust

int main(int count, char** arguments) {
  // So that a crash keeps what came before it.
  if (std::setvbuf(stdout, nullptr, _IOLBF, 0) != 0) return 2;
  return limbwise::trust::run_checks({arguments + 1, arguments + count});
}
