// Compiles the executor once for each instruction set, as detail::scalar, detail::avx2 and so on.
//
// Highway's own dispatch needs libhwy and a source file to re-include, and does not know IFMA. So this file
// includes Highway's operations itself, into private namespaces, and then restores Highway's preprocessor
// state for the including file. It is the only file that leans on Highway's internals.
#pragma once

#include <bit>
#include <type_traits>
#include <utility>

#include "limbwise/core/stack_depth.hpp"
#include "limbwise/lanes/addition.hpp"
#include "limbwise/lanes/column_sums.hpp"
#include "limbwise/lanes/cpu.hpp"
#include "limbwise/lanes/inlining.hpp"
#include "limbwise/lanes/scalar_unit.hpp"
#include "limbwise/lanes/step.hpp"
#include "limbwise/lanes/vector_constants.hpp"
#include "limbwise/plan/slots.hpp"
#include "limbwise/plan/spills.hpp"

#define LIMBWISE_TARGET scalar
// clang-format off
#include "limbwise/lanes/transposer-inl.hpp"
#include "limbwise/lanes/executor-inl.hpp"
// clang-format on
#undef LIMBWISE_TARGET

#if defined(__x86_64__) || defined(__aarch64__)

#include "limbwise/lanes/find_highway.hpp"

#pragma push_macro("HWY_TARGET")
#pragma push_macro("HWY_TARGET_TOGGLE")

// Skips the dispatch half of highway.h.
#pragma push_macro("HWY_HIGHWAY_INCLUDED")
#undef HWY_HIGHWAY_INCLUDED
#define HWY_HIGHWAY_INCLUDED

// Highway's functions must leave no weak symbols, even at -O0: see core/linkage.hpp.
#pragma push_macro("HWY_INLINE")
#undef HWY_INLINE
#define HWY_INLINE inline __attribute__((always_inline))

// Its debug checks would need libhwy.
#pragma push_macro("HWY_IS_DEBUG_BUILD")
#undef HWY_IS_DEBUG_BUILD
#define HWY_IS_DEBUG_BUILD 0
#pragma push_macro("HWY_DASSERT")
#undef HWY_DASSERT
#define HWY_DASSERT(condition) static_cast<void>(sizeof(condition))

// Each pass flips Highway's per-target include guards, so the number of passes must be even.
#ifdef __x86_64__

#define LIMBWISE_VECTOR_REGISTER "v"

#define N_AVX2 limbwise_avx2
#undef HWY_TARGET
#define HWY_TARGET HWY_AVX2
#include "limbwise/lanes/highway_pass-inl.hpp"
#define LIMBWISE_TARGET avx2
#include "limbwise/lanes/target-inl.hpp"
#undef N_AVX2

#define N_AVX3 limbwise_avx512
#undef HWY_TARGET
#define HWY_TARGET HWY_AVX3
#include "limbwise/lanes/highway_pass-inl.hpp"
#define LIMBWISE_TARGET avx512
#include "limbwise/lanes/target-inl.hpp"
#define LIMBWISE_TARGET avx512ifma
#define LIMBWISE_WITH_IFMA
#include "limbwise/lanes/target-inl.hpp"
#undef LIMBWISE_WITH_IFMA
#undef N_AVX3

#else

#define LIMBWISE_VECTOR_REGISTER "w"

#define N_SCALAR limbwise_padding
#undef HWY_TARGET
#define HWY_TARGET HWY_SCALAR
#include "limbwise/lanes/highway_pass-inl.hpp"
#undef N_SCALAR

#define N_NEON_WITHOUT_AES limbwise_neon
#undef HWY_TARGET
#define HWY_TARGET HWY_NEON_WITHOUT_AES
#include "limbwise/lanes/highway_pass-inl.hpp"
#define LIMBWISE_TARGET neon
#include "limbwise/lanes/target-inl.hpp"
#undef N_NEON_WITHOUT_AES

// Highway rules SVE out on some compilers.
#if (HWY_ATTAINABLE_TARGETS & HWY_SVE) && (HWY_ATTAINABLE_TARGETS & HWY_SVE2)
#define LIMBWISE_HAS_SVE

// Some of Highway's functions for SVE are plain templates, which the linker would share with a file that is
// built for one vector length. The passes reopen these namespaces, whose members have internal linkage.
// clang-format off
// NOLINTNEXTLINE(modernize-concat-nested-namespaces)
namespace hwy { inline namespace limbwise_private { inline namespace {
namespace limbwise_sve {}
namespace limbwise_sve2 {}
}}}  // namespace hwy::limbwise_private
// clang-format on

// Highway counts the lanes by this pattern. Rounded down to a power of two, which all our code assumes, a
// 384-bit vector has four.
#include <arm_sve.h>
#define SV_ALL SV_POW2  // NOLINT(readability-identifier-naming)

#define N_SVE limbwise_sve
#undef HWY_TARGET
#define HWY_TARGET HWY_SVE
#include "limbwise/lanes/highway_pass-inl.hpp"
#define LIMBWISE_TARGET sve
#include "limbwise/lanes/target-inl.hpp"
#undef N_SVE

#define N_SVE2 limbwise_sve2
#undef HWY_TARGET
#define HWY_TARGET HWY_SVE2
#include "limbwise/lanes/highway_pass-inl.hpp"
#define LIMBWISE_TARGET sve2
#include "limbwise/lanes/target-inl.hpp"
#undef N_SVE2
#undef SV_ALL
#endif

#endif

#undef LIMBWISE_VECTOR_REGISTER
#pragma pop_macro("HWY_DASSERT")
#pragma pop_macro("HWY_IS_DEBUG_BUILD")
#pragma pop_macro("HWY_INLINE")
#pragma pop_macro("HWY_HIGHWAY_INCLUDED")
#pragma pop_macro("HWY_TARGET_TOGGLE")
#pragma pop_macro("HWY_TARGET")
// HWY_NAMESPACE and the like, for the including file's own target.
#include <hwy/ops/set_macros-inl.h>

#endif
