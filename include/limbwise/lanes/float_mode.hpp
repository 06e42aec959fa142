// FMA kernels are proved for one rounding mode, and their roundings must neither trap nor leave a flag.
#pragma once

#include <type_traits>

#include "limbwise/plan/format.hpp"

namespace limbwise::detail {

enum class Rounding : std::uint8_t { nearest, towards_zero };

// Sets a rounding with traps masked, then puts the caller's mode and flags back. <cfenv> would need libm
// and also saves the slow x87 state.
template <Rounding Mode>
class FloatMode {
 public:
  FloatMode(const FloatMode&) = delete;
  FloatMode& operator=(const FloatMode&) = delete;

#ifdef __x86_64__
  LIMBWISE_INLINE FloatMode() {
    // With every flag set, as TimingMode has them.
    static constexpr std::uint32_t kControl = Mode == Rounding::nearest ? 0x1fbf : 0x7fbf;
    asm volatile("stmxcsr %0\n\tldmxcsr %1" : "=m"(control_) : "m"(kControl) : "memory");
  }
  LIMBWISE_INLINE ~FloatMode() { asm volatile("ldmxcsr %0" : : "m"(control_) : "memory"); }

 private:
  std::uint32_t control_ = 0;
#elif defined(__aarch64__)
  LIMBWISE_INLINE FloatMode() {
    asm volatile("mrs %0, fpcr\n\tmrs %1, fpsr\n\tmsr fpcr, %x2"
                 : "=&r"(control_), "=&r"(status_)
                 : "rZ"(Word{Mode == Rounding::nearest ? 0 : 3} << 22)
                 : "memory");
  }
  LIMBWISE_INLINE ~FloatMode() {
    asm volatile("msr fpcr, %0\n\tmsr fpsr, %1" : : "r"(control_), "r"(status_) : "memory");
  }

 private:
  Word control_ = 0;
  Word status_ = 0;
#endif
};

struct NoFloatMode {};

template <Multiplier Unit, Rounding Mode = Rounding::nearest>
using FloatModeFor = std::conditional_t<Unit == Multiplier::fma, FloatMode<Mode>, NoFloatMode>;

}  // namespace limbwise::detail
