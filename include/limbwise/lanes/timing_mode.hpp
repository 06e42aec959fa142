// Some CPUs promise that an instruction's time does not depend on its operands only in a certain mode.
#pragma once

#include "limbwise/lanes/cpu.hpp"

namespace limbwise::detail {
namespace {

// Enters that mode where there is one, and then puts the caller's back.
class TimingMode {
 public:
  LIMBWISE_INLINE constexpr TimingMode() {
    if (at_compile_time() || !cpu_has_timing_mode()) return;
    before_ = read();
    if (before_ != kSteady) write(kSteady);
  }
  TimingMode(const TimingMode&) = delete;
  TimingMode& operator=(const TimingMode&) = delete;
  LIMBWISE_INLINE constexpr ~TimingMode() {
    if (before_ != kSteady) write(before_);
  }

 private:
#ifdef __x86_64__
  // Intel's guidance on MXCSR configuration dependent timing, which affects vector multiplications.
  using Mode = std::uint32_t;
  static constexpr Mode kSteady = 0x1fbf;

  LIMBWISE_INLINE static Mode read() {
    Mode mode = 0;
    asm volatile("stmxcsr %0" : "=m"(mode));
    return mode;
  }
  LIMBWISE_INLINE static void write(Mode mode) {
    asm volatile("lfence\n\tldmxcsr %0\n\tlfence" : : "m"(mode) : "memory");
  }
#elif defined(__aarch64__)
  // PSTATE.DIT, by a name that every assembler takes.
  using Mode = Word;
  static constexpr Mode kSteady = Mode{1} << 24;

  LIMBWISE_INLINE static Mode read() {
    Mode mode = 0;
    asm volatile("mrs %0, s3_3_c4_c2_5" : "=r"(mode));
    return mode;
  }
  LIMBWISE_INLINE static void write(Mode mode) {
    asm volatile("msr s3_3_c4_c2_5, %0" : : "r"(mode) : "memory");
    // Apple's guide asks for a speculation barrier after setting it. This one needs no FEAT_SB.
    if (mode == kSteady) asm volatile("dsb nsh\n\tisb sy" : : : "memory");
  }
#else
  using Mode = int;
  static constexpr Mode kSteady = 0;

  static Mode read() { return kSteady; }
  static void write(Mode /*mode*/) {}
#endif

  Mode before_ = kSteady;
};

}  // namespace
}  // namespace limbwise::detail
