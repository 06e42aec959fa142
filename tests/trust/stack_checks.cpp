// Runs calls on a stack of its own, to see how much they take and what they leave.
#include <ucontext.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>

#include "trust/checks.hpp"
#include "trust/machine.hpp"
// clang-format off
#include "limbwise/lanes/secretly.hpp"
// clang-format on

#ifdef __riscv
#pragma GCC diagnostic ignored "-Wpedantic"  // its ucontext_t has an array of no items
#endif

namespace limbwise::trust {
namespace {

// A call ends in a trap, for which the kernel saves every register on a second stack.
class OwnStack {
 public:
  static OwnStack& get() {
    static OwnStack only;
    return only;
  }

  // With `in_scope`, only the frames that limbwise records are zeroized: `secretly`'s default would hide a
  // missing record.
  void run(Call call, bool in_scope) {
    in_scope_ = in_scope;
    std::ranges::fill(stack_.bytes(), kPaint);
    std::ranges::fill(registers_.bytes(), kPaint);
    call_ = call;
    start_ = blank_;
    start_.uc_stack.ss_sp = stack_.bytes().data();
    start_.uc_stack.ss_size = stack_.bytes().size();
    makecontext(&start_, enter, 0);
    returned_ = false;
    swapcontext(&back_, &start_);
    if (!returned_) std::abort();  // the trap was an illegal instruction of the call's
  }

  [[nodiscard]] std::span<const std::uint8_t> used() const {
    const auto bytes = stack_.bytes();
    return {std::ranges::find_if(bytes, [](std::uint8_t byte) { return byte != kPaint; }), bytes.end()};
  }
  [[nodiscard]] std::span<const std::uint8_t> registers() const { return registers_.bytes(); }
  [[nodiscard]] bool left_result_in_registers() const { return call_.result_in_registers && !in_scope_; }

 private:
  OwnStack() {
    getcontext(&blank_);
    stack_t second{};
    second.ss_sp = registers_.bytes().data();
    second.ss_size = registers_.bytes().size();
    sigaltstack(&second, nullptr);
    struct sigaction action{};
    action.sa_handler = [](int /*signal*/) { setcontext(&get().back_); };
    action.sa_flags = SA_ONSTACK;
    for (const int signal : {SIGILL, SIGTRAP}) sigaction(signal, &action, nullptr);
  }

  static void enter() {
    if (get().in_scope_) {
      secretly<0>(get().call_);
    } else {
      get().call_();
    }
    get().returned_ = true;
    __builtin_trap();
  }

  GuardedPages<8 * kThreadStack> stack_;
  GuardedPages<kThreadStack / 2> registers_;
  ucontext_t blank_{};
  ucontext_t start_{};
  ucontext_t back_{};
  Call call_{};
  bool in_scope_ = false;
  volatile bool returned_ = false;
};

struct Peak {
  std::size_t bytes = 0;
  const char* name = "";
};
Peak peak;

Outcome attempt_on_own_stack(const Operation& operation, Secrets secrets) {
  const bool in_scope = operation.promise == Promise::constant_time;
  return attempt(operation,
                 {.secrets = secrets, .around = [=](Call call) { OwnStack::get().run(call, in_scope); }});
}

// A key, its recoded digits and any value made from them all differ between two secrets.
std::string difference_between_secrets(const Operation& operation) {
  const OwnStack& own = OwnStack::get();
  attempt_on_own_stack(operation, kRandom);
  const std::vector<std::uint8_t> stack(own.used().begin(), own.used().end());
  const std::vector<std::uint8_t> registers(own.registers().begin(), own.registers().end());
  const Outcome outcome = attempt_on_own_stack(operation, kRandom + 1);
  const auto left = std::ranges::mismatch(stack, own.used()).in1;
  if (left != stack.end())
    return "it leaves a secret " + std::to_string(stack.end() - left) + " bytes down the stack";
  if (!own.left_result_in_registers() && !std::ranges::equal(registers, own.registers()))
    return "it leaves a secret in a register";
  return outcome.problem;
}

}  // namespace

// A secret makes the same difference every time. A first use, or a switch of tasks, does not.
std::string check_residue(const Operation& operation) {
  std::string problem = difference_between_secrets(operation);
  for (int more = 8; more > 0 && !problem.empty(); --more) problem = difference_between_secrets(operation);
  return problem;
}

std::string check_stack(const Operation& operation) {
  // What a thread's start and its own storage may take.
  constexpr std::size_t kReserved = 8192;
  const Outcome outcome = attempt_on_own_stack(operation, kRandom);
  const std::size_t used = OwnStack::get().used().size();
  if (used > peak.bytes && used < kThreadStack) peak = {.bytes = used, .name = operation.name};
  if (used + kReserved > kThreadStack) return "it takes " + std::to_string(used) + " bytes of stack";
  return compare_with_reference(operation, {}, outcome);
}

std::string peak_stack() { return std::to_string(peak.bytes) + " bytes, by " + peak.name; }

}  // namespace limbwise::trust
