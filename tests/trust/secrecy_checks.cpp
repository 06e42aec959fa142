// No branch, address or division depends on a secret.
#include "trust/checks.hpp"
#include "trust/machine.hpp"

namespace limbwise::trust {

std::string check_taint(const Operation& operation) {
  const unsigned before = taint_errors();
  // Valgrind has four lanes: a group of those, a pair and one more.
  const Outcome outcome = attempt(operation, {.batch = 7});
  return taint_errors() == before ? outcome.problem : "a branch or an address depends on a secret";
}

std::string check_trace(const Operation& operation) {
  std::uint64_t trace = 0;
  Setting setting{.around = [&](Call call) {
    take_trace();
    call();
    trace = take_trace();
  }};
  const auto trace_for = [&](Secrets secrets) {
    setting.secrets = secrets;
    attempt(operation, setting);
    return trace;
  };
  std::uint64_t first = trace_for(kRandom);
  const std::uint64_t second = trace_for(kZeros);
  // A first use builds tables.
  if (first != second) first = trace_for(kRandom);
  return first == second && first == trace_for(kOnes) ? "" : "its trace depends on a secret";
}

}  // namespace limbwise::trust
