// Whether the CPU can run the code that this file's -march allows. A program may link a file that it calls
// only on newer CPUs, but that file's static initialisers run on all of them.
#pragma once

#include "limbwise/lanes/cpu.hpp"

#define LIMBWISE_TEXT(token) #token
// A feature's macro expands to 1 if the compiler may use that feature.
#define LIMBWISE_RUNS(macro, feature) (LIMBWISE_TEXT(macro)[0] != '1' || __builtin_cpu_supports(feature))

namespace limbwise::detail {
namespace {

#ifdef __x86_64__

// The features that compilers use in plain integer code, or one of each CPU generation that brings such.
[[gnu::target("arch=x86-64"), gnu::noinline]] inline bool cpu_runs_this_file() {
  __builtin_cpu_init();
  return LIMBWISE_RUNS(__SSSE3__, "ssse3") && LIMBWISE_RUNS(__SSE4_1__, "sse4.1") &&
         LIMBWISE_RUNS(__SSE4_2__, "sse4.2") && LIMBWISE_RUNS(__SSE4A__, "sse4a") &&
         LIMBWISE_RUNS(__POPCNT__, "popcnt") && LIMBWISE_RUNS(__AVX__, "avx") &&
         LIMBWISE_RUNS(__AVX2__, "avx2") && LIMBWISE_RUNS(__FMA__, "fma") && LIMBWISE_RUNS(__BMI__, "bmi") &&
         LIMBWISE_RUNS(__BMI2__, "bmi2") && LIMBWISE_RUNS(__AVX512F__, "avx512f") &&
         LIMBWISE_RUNS(__AVX512VL__, "avx512vl") && LIMBWISE_RUNS(__AVX512IFMA__, "avx512ifma") &&
         LIMBWISE_RUNS(__AVX512VBMI2__, "avx512vbmi2") && LIMBWISE_RUNS(__GFNI__, "gfni")
#ifdef __APX_F__
         && __builtin_cpu_supports("apxf")
#endif
      ;
}

#else

inline bool cpu_runs_this_file() {
#if defined(__ARM_FEATURE_SVE2) && defined(__linux__)
  return (getauxval(AT_HWCAP2) & HWCAP2_SVE2) != 0;
#elif defined(__ARM_FEATURE_SVE) && defined(__linux__)
  return cpu_has(Isa::sve);
#else
  return true;
#endif
}

#endif

}  // namespace
}  // namespace limbwise::detail

#undef LIMBWISE_RUNS
#undef LIMBWISE_TEXT
