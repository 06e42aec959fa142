// What this CPU can run, and whether its FMA may see secrets.
#pragma once

#include <cstdint>

#include "limbwise/core/once.hpp"
#include "limbwise/core/word.hpp"

#if defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#include <sys/prctl.h>
#elif defined(__aarch64__) && (defined(__FreeBSD__) || defined(__OpenBSD__))
#include <sys/auxv.h>
#elif defined(__aarch64__) && (defined(__APPLE__) || defined(__NetBSD__))
#include <sys/sysctl.h>
#include <sys/types.h>
#ifdef __NetBSD__
#include <aarch64/armreg.h>
#endif
#endif

namespace limbwise {

enum class Isa : std::uint8_t { scalar, avx2, avx512, avx512ifma, neon, sve, sve2 };

namespace detail {
namespace {

#ifdef __x86_64__

// Tests every feature in Highway's target string for the set.
inline bool cpu_has(Isa isa) {
  __builtin_cpu_init();
  switch (isa) {
    case Isa::avx2:
      return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("sse4.2") &&
             __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
             __builtin_cpu_supports("fma") && __builtin_cpu_supports("f16c") &&
             __builtin_cpu_supports("aes") && __builtin_cpu_supports("pclmul");
    case Isa::avx512:
      return cpu_has(Isa::avx2) && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512cd") &&
             __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
             __builtin_cpu_supports("avx512bw");
    case Isa::avx512ifma:
      return cpu_has(Isa::avx512) && __builtin_cpu_supports("avx512ifma");
    default:
      return isa == Isa::scalar;
  }
}

inline bool cpu_has_adx() {
  __builtin_cpu_init();
  return __builtin_cpu_supports("adx") && __builtin_cpu_supports("bmi2");
}

inline bool beats_lesser_sets(Isa /*isa*/) { return true; }

inline bool serial_beats_neon() { return false; }

// Slow in a virtual machine, so callers keep their answers.
struct CpuId {
  explicit CpuId(unsigned leaf, unsigned subleaf = 0) : eax(leaf), ecx(subleaf) {
    __builtin_cpu_init();
    asm("cpuid" : "+a"(eax), "+c"(ecx), "=d"(edx) : : "ebx");
  }

  unsigned eax;
  unsigned ecx;
  unsigned edx = 0;
};

// Both are 0 for another vendor.
struct AmdModel {
  unsigned family = 0;
  unsigned model = 0;
};

// `signature` is EAX of CPUID's leaf 1.
constexpr AmdModel decode_amd_signature(unsigned signature) {
  return {.family = ((signature >> 8) & 0xf) + ((signature >> 20) & 0xff),
          .model = ((signature >> 4) & 0xf) | ((signature >> 12) & 0xf0)};
}

inline AmdModel get_amd_model() {
  return compute_once([] {
    const unsigned signature = CpuId(1).eax;
    return __builtin_cpu_is("amd") ? decode_amd_signature(signature) : AmdModel{};
  });
}

// Zen 3 to 5: see docs/security.md. Family 1Ah also has Zen 6, and models that are not yet assigned.
constexpr bool has_constant_time_fma(AmdModel cpu) {
  const bool zen5 =
      cpu.model < 0x50 || (cpu.model >= 0x60 && cpu.model < 0x80) || (cpu.model >= 0xd0 && cpu.model < 0xd8);
  return cpu.family == 0x19 || (cpu.family == 0x1a && zen5);
}

// No vendor promises data-independent timing for floating point. Intel and Arm promise it for integer
// multiplies, so secrets take those. AMD promises neither, so there measurements decide.
inline bool fma_may_see_secrets() { return has_constant_time_fma(get_amd_model()); }

// Whether 512-bit vectors are multiplied as often as shorter ones.
inline bool has_full_width_pipes() { return get_amd_model().family >= 0x1a; }

// Whether the CPU has APX's registers r16 to r31, and the operating system has enabled them.
inline bool cpu_has_apx() {
  return compute_once([] {
    const bool has_xgetbv = (CpuId(1).ecx & (1U << 27)) != 0;
    unsigned enabled_state = 0;
    if (has_xgetbv) asm volatile("xgetbv" : "=a"(enabled_state) : "c"(0) : "edx");
    return (enabled_state & (1U << 19)) != 0;
  });
}

// How long an operation on a whole vector takes beside one on words, where Zen 5 has 8.
inline std::size_t vector_time_in_eighths(Isa isa) {
  return isa == Isa::avx2 || has_full_width_pipes() ? 8 : 13;
}

// An Intel CPU that does not report MCDT_NO.
inline bool cpu_has_timing_mode() {
  return compute_once([] {
    const bool exempt = CpuId(0).eax >= 7 && CpuId(7).eax >= 2 && (CpuId(7, 2).edx & (1U << 5)) != 0;
    return __builtin_cpu_is("intel") && !exempt;
  });
}

#else

inline bool cpu_has(Isa isa) {
#if defined(__aarch64__) && defined(__linux__)
  constexpr Word kSve2WithAes = HWCAP2_SVE2 | HWCAP2_SVEAES;
  if (isa == Isa::sve) return (getauxval(AT_HWCAP) & HWCAP_SVE) != 0;
  if (isa == Isa::sve2) return cpu_has(Isa::sve) && (getauxval(AT_HWCAP2) & kSve2WithAes) == kSve2WithAes;
#endif
#ifdef __aarch64__
  if (isa == Isa::neon) return true;
#endif
  return isa == Isa::scalar;
}

inline bool cpu_has_adx() { return false; }

// SVE2 needs longer vectors than NEON's to win. SVE has no widening multiply, and needs 512 bits.
inline bool beats_lesser_sets([[maybe_unused]] Isa isa) {
#if defined(__aarch64__) && defined(__linux__)
  if (isa == Isa::sve || isa == Isa::sve2)
    return (prctl(PR_SVE_GET_VL) & PR_SVE_VL_LEN_MASK) >= (isa == Isa::sve ? 64 : 32);
#endif
  return true;
}

// Cores with SVE have a fast 64-bit multiplier, and earlier ones a slow one.
inline bool serial_beats_neon() { return cpu_has(Isa::sve); }

inline bool fma_may_see_secrets() { return false; }

// An estimate. A product of words takes two multiplications here.
inline std::size_t vector_time_in_eighths(Isa /*isa*/) { return 4; }

// Whether the CPU has Arm's DIT.
inline bool cpu_has_timing_mode() {
#ifdef __aarch64__
  return compute_once([] {
    [[maybe_unused]] constexpr unsigned long kHwcapDit = 1UL << 24;
#ifdef __linux__
    return (getauxval(AT_HWCAP) & kHwcapDit) != 0;
#elif defined(__FreeBSD__) || defined(__OpenBSD__)
    unsigned long features = 0;
    return elf_aux_info(AT_HWCAP, &features, sizeof features) == 0 && (features & kHwcapDit) != 0;
#elif defined(__APPLE__)
    int present = 0;
    std::size_t size = sizeof present;
    return sysctlbyname("hw.optional.arm.FEAT_DIT", &present, &size, nullptr, 0) == 0 && present != 0;
#elif defined(__NetBSD__)
    aarch64_sysctl_cpu_id registers{};
    std::size_t size = sizeof registers;
    return sysctlbyname("machdep.cpu0.cpu_id", &registers, &size, nullptr, 0) == 0 &&
           ((registers.ac_aa64pfr0 >> 48) & 0xf) != 0;
#else
    return false;
#endif
  });
#else
  return false;
#endif
}

#endif

}  // namespace
}  // namespace detail
}  // namespace limbwise
