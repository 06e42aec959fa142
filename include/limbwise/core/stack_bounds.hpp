// What the operating system knows about the calling thread's stacks.
#pragma once

#include "limbwise/core/once.hpp"
#include "limbwise/core/word.hpp"

#ifdef LIMBWISE_POSIX
#include <csignal>
#endif
#ifdef __linux__
#include <pthread.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#endif

namespace limbwise::detail {
namespace {

// Empty by default.
struct AddressRange {
  [[nodiscard]] bool contains(std::uintptr_t address) const { return address - begin < size; }

  std::uintptr_t begin = 0;
  std::size_t size = 0;
};

#ifdef __linux__
// As far as it may grow. The kernel puts the program's name at its top. pthread_getattr_np would read /proc
// in glibc, and in musl report only the part in use.
inline AddressRange get_main_stack() {
  return compute_once([] {
    constexpr std::size_t kSizeIfUnlimited = std::size_t{1} << 28;
    rlimit limit{};
    getrlimit(RLIMIT_STACK, &limit);
    const auto size =
        static_cast<std::size_t>(limit.rlim_cur < kSizeIfUnlimited ? limit.rlim_cur : kSizeIfUnlimited);
    return AddressRange{.begin = getauxval(AT_EXECFN) - size, .size = size};
  });
}

inline AddressRange get_thread_stack() {
  static constinit thread_local AddressRange range;
  static constinit thread_local bool queried = false;
  if (queried) return range;
  queried = true;
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return range;
  void* begin = nullptr;
  pthread_attr_getstack(&attributes, &begin, &range.size);
  pthread_attr_destroy(&attributes);
  range.begin = __builtin_bit_cast(std::uintptr_t, begin);
  return range;
}
#endif

// Empty unless the thread has an alternate stack for signal handlers.
inline AddressRange get_signal_stack() {
#ifdef LIMBWISE_POSIX
  if (stack_t stack{}; sigaltstack(nullptr, &stack) == 0 && (stack.ss_flags & SS_DISABLE) == 0)
    return {.begin = __builtin_bit_cast(std::uintptr_t, stack.ss_sp), .size = stack.ss_size};
#endif
  return {};
}

// The stack that contains `pointer`, if that is known. A fiber's is not, and nor is a thread's outside Linux,
// where threads get 512 KiB or more by default.
inline AddressRange find_stack(std::uintptr_t pointer) {
  // A signal stack may be an array on the thread's own.
  if (const AddressRange stack = get_signal_stack(); stack.contains(pointer)) return stack;
#ifdef __linux__
  if (const AddressRange stack = get_main_stack(); stack.contains(pointer)) return stack;
  if (const AddressRange stack = get_thread_stack(); stack.contains(pointer)) return stack;
#endif
  return {};
}

// The address `size` bytes below `pointer`, or a higher one if the stack is known to end before that.
[[gnu::noinline]] inline std::uintptr_t find_address_below(std::uintptr_t pointer, std::size_t size) {
  // For memset, its lazy binding and a signal.
  constexpr std::size_t kReservedBytes = 8192;
  const AddressRange stack = find_stack(pointer);
  if (stack.size == 0 || pointer - stack.begin >= size + kReservedBytes) return pointer - size;
  return pointer - stack.begin > kReservedBytes ? stack.begin + kReservedBytes : pointer;
}

}  // namespace
}  // namespace limbwise::detail
