#include "trust/machine.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>

#ifdef __x86_64__
#include <cpuid.h>
#include <xmmintrin.h>
#elif defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

#if defined(__x86_64__) && __has_include(<valgrind/memcheck.h>)
#include <valgrind/memcheck.h>
#define LIMBWISE_WITH_VALGRIND
#endif

namespace limbwise::trust {

#ifdef LIMBWISE_WITH_VALGRIND
void mark_secret(const void* address, std::size_t size) { VALGRIND_MAKE_MEM_UNDEFINED(address, size); }
void mark_public(const void* address, std::size_t size) { VALGRIND_MAKE_MEM_DEFINED(address, size); }
unsigned taint_errors() { return VALGRIND_COUNT_ERRORS; }
#else
void mark_secret(const void* /*address*/, std::size_t /*size*/) {}
void mark_public(const void* /*address*/, std::size_t /*size*/) {}
unsigned taint_errors() { return 0; }
#endif

#ifdef __x86_64__

extern "C" {
[[gnu::used]] volatile std::uint64_t limbwise_trace = 0;
}

std::uint64_t take_trace() {
  const std::uint64_t trace = limbwise_trace;
  limbwise_trace = 0;
  return trace;
}

FloatState float_state() { return _mm_getcsr(); }
void set_float_state(FloatState state) { _mm_setcsr(static_cast<unsigned>(state)); }

std::vector<FloatState> float_states() {
  return {0x1f80, 0x3f80, 0x5f80, 0x7f80, 0x8040, 0xa040, 0xc040, 0xe040};
}

bool lacks_timing_mode() {
  static const bool kNeeded = [] {
    std::array<unsigned, 4> leaf{};
    const bool has_leaf =
        __get_cpuid_count(7, 0, leaf.data(), &leaf[1], &leaf[2], &leaf[3]) != 0 && leaf[0] >= 2;
    __get_cpuid_count(7, 2, leaf.data(), &leaf[1], &leaf[2], &leaf[3]);
    return __builtin_cpu_is("intel") && (!has_leaf || (leaf[3] & (1U << 5)) == 0);
  }();
#ifdef LIMBWISE_WITH_VALGRIND
  if (RUNNING_ON_VALGRIND != 0) return false;  // which drops the flags
#endif
  return kNeeded && _mm_getcsr() != 0x1fbf;
}

#else

std::uint64_t take_trace() {
  static const std::array<int, 2> kPipe = [] {
    std::array<int, 2> ends{-1, -1};
    return pipe2(ends.data(), O_NONBLOCK) == 0 ? ends : std::array{-1, -1};
  }();
  std::uint64_t trace = 0;
  syscall(kTraceRequest, kPipe[1]);
  return read(kPipe[0], &trace, sizeof trace) > 0 ? trace : 0;
}

#ifdef __aarch64__

FloatState float_state() {
  std::uint64_t control = 0;
  std::uint64_t status = 0;
  asm volatile("mrs %0, fpcr\n\tmrs %1, fpsr" : "=r"(control), "=r"(status));
  return (control << 32) | status;
}
void set_float_state(FloatState state) {
  asm volatile("msr fpcr, %0\n\tmsr fpsr, %1" : : "r"(state >> 32), "r"(state & 0xffff'ffff));
}

std::vector<FloatState> float_states() {
  std::vector<FloatState> states;
  for (const FloatState rest : {0U, 0x100'9f00U}) {
    for (FloatState rounding = 0; rounding < 4; ++rounding) states.push_back(((rounding << 22) | rest) << 32);
  }
  return states;
}

bool lacks_timing_mode() {
#ifdef __linux__
  if ((getauxval(AT_HWCAP) & HWCAP_DIT) == 0) return false;
#endif
  std::uint64_t dit = 0;
  asm volatile("mrs %0, s3_3_c4_c2_5" : "=r"(dit));
  return dit == 0;
}

#else

// Other targets use no floating point.
FloatState float_state() { return 0; }
void set_float_state(FloatState /*state*/) {}
std::vector<FloatState> float_states() { return {0}; }
bool lacks_timing_mode() { return false; }

#endif
#endif

}  // namespace limbwise::trust
