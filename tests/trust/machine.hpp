// What the checks need from the CPU, the operating system and the tool that runs them.
#pragma once

#include <sys/mman.h>

#include <cstdint>
#include <span>
#include <vector>

namespace limbwise::trust {

inline constexpr std::uint8_t kPaint = 0xa5;

// Memory between two pages that fault.
template <std::size_t Size>
class GuardedPages {
 public:
  GuardedPages()
      : start_(
            static_cast<std::uint8_t*>(mmap(nullptr, kAll, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))) {
    mprotect(start_ + kGuard, Size, PROT_READ | PROT_WRITE);
  }
  GuardedPages(const GuardedPages&) = delete;
  GuardedPages& operator=(const GuardedPages&) = delete;
  ~GuardedPages() { munmap(start_, kAll); }

  [[nodiscard]] std::span<std::uint8_t> bytes() const { return {start_ + kGuard, Size}; }

 private:
  static constexpr std::size_t kGuard = 65536;  // the largest page
  static constexpr std::size_t kAll = Size + (2 * kGuard);

  std::uint8_t* start_;
};

// Valgrind reports a branch or an address that depends on a secret, as it would for uninitialised memory.
void mark_secret(const void* address, std::size_t size);
void mark_public(const void* address, std::size_t size);
unsigned taint_errors();

// A hash of the branches and addresses since the last call, from instrument.py's code or from qemu_trace.cpp.
std::uint64_t take_trace();
// No system call has this number. It asks qemu_trace.cpp to write that hash to a file descriptor.
inline constexpr int kTraceRequest = 9999;

// MXCSR, or FPCR above FPSR.
using FloatState = std::uint64_t;
FloatState float_state();
void set_float_state(FloatState state);
// Each rounding mode without and with flush-to-zero and unmasked traps. The last has the most set.
std::vector<FloatState> float_states();

// Whether this CPU has a mode for data-independent timing, and is not in it.
bool lacks_timing_mode();

}  // namespace limbwise::trust
