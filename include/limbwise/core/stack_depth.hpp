// Measures how deep secret work goes into the stack, which varies with the prime, the backend and the
// compiler.
//
// Every function whose frame can be large calls record_frame, or a function that does. That reads the stack
// pointer, so it stays exact whatever the compiler inlines. tests/trust/frames.py checks the rule in the
// compiler's output.
#pragma once

#include "limbwise/core/word.hpp"

namespace limbwise::detail {

// No call takes more stack than this.
inline constexpr std::size_t kStackBudget = std::size_t{128} * 1024;

// The stack addresses that the outermost secret scope of a thread must zeroize. Both are 0 outside one.
struct StackMark {
  std::uintptr_t top;
  std::uintptr_t deepest;
};

#if defined(LIMBWISE_POSIX) || defined(_WIN32)
inline constexpr bool kMeasuresStack = true;
LIMBWISE_PROCESS_WIDE inline constinit thread_local StackMark stack_mark{};
#else
// Bare metal may have tasks, but no thread-local storage.
inline constexpr bool kMeasuresStack = false;
extern StackMark stack_mark;
#endif

namespace {

// Zeroized below every recorded frame: 4 KiB for the registers that lazy binding saves, and the
// rest for small functions that record nothing. tests/trust/frames.py reads the two values.
inline constexpr std::size_t kUnrecordedBytes = kOptimised ? 6144 : 16384;

#if defined(__x86_64__) || defined(__aarch64__)
LIMBWISE_INLINE std::uintptr_t get_stack_pointer() {
  std::uintptr_t pointer = 0;
  char local;  // an operand in the frame, so that the prologue precedes the instruction
#ifdef __x86_64__
  asm volatile("{mov %%rsp, %0|mov %0, rsp}" : "=r"(pointer), "=m"(local));
#else
  asm volatile("mov %0, sp" : "=r"(pointer), "=m"(local));
#endif
  return pointer;
}
#else
[[gnu::noinline]] inline std::uintptr_t get_stack_pointer() {
  asm volatile("");  // or the compiler treats this function as pure, and moves its calls
  return __builtin_bit_cast(std::uintptr_t, __builtin_frame_address(0));
}
#endif

LIMBWISE_INLINE void record_address([[maybe_unused]] std::uintptr_t address) {
  if constexpr (kMeasuresStack) {
    if (address < stack_mark.deepest) stack_mark.deepest = address;
  }
}

// Includes the calling function's frame, and kUnrecordedBytes below it, in what the secret scope zeroizes.
LIMBWISE_INLINE constexpr void record_frame() {
  if (kMeasuresStack && !at_compile_time()) record_address(get_stack_pointer() - kUnrecordedBytes);
}

// For a primitive on operands of `Bytes` bytes: any function that it is inlined into records its frame.
// Operands of up to 1088 bits make small frames, and their arithmetic is too fast to afford the check.
template <std::size_t Bytes>
LIMBWISE_INLINE constexpr void record_frame_if_long() {
  if constexpr (Bytes > 136) record_frame();
}

// For a helper that all the routines of a class call. Unoptimised, each of those has a large frame.
LIMBWISE_INLINE void record_frame_if_unoptimised() {
  if constexpr (!kOptimised) record_frame();
}

// Calls the user's code from within a secret scope. It may switch to a fiber, whose addresses must not enter
// the mark.
template <class Call>
decltype(auto) call_unrecorded(const Call& call) {
  if constexpr (kMeasuresStack) {
    const struct Resume {
      StackMark paused;
      ~Resume() { stack_mark = paused; }
    } resume{stack_mark};
    stack_mark = {};
    return call();
  } else {
    return call();
  }
}

}  // namespace
}  // namespace limbwise::detail
