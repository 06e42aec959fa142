// Everything that is compiled with one vector target's CPU features. No include guard.

// NEON is always there. Highway would switch SVE off for it, and then nothing from a file built with SVE
// could be inlined.
#ifdef LIMBWISE_WITH_IFMA
HWY_PUSH_ATTRIBUTES(HWY_TARGET_STR ",avx512ifma")
#elif HWY_TARGET != HWY_NEON_WITHOUT_AES
HWY_BEFORE_NAMESPACE();
#endif

// clang-format off
#include "limbwise/lanes/transposer-inl.hpp"
#include "limbwise/lanes/executor-inl.hpp"
#include "limbwise/lanes/vector_unit-inl.hpp"
#include "limbwise/lanes/limb_unit-inl.hpp"
#include "limbwise/lanes/columns-inl.hpp"
#include "limbwise/lanes/adders-inl.hpp"
// clang-format on
#if HWY_TARGET == HWY_NEON_WITHOUT_AES
#include "limbwise/lanes/neon_unit-inl.hpp"
#endif

#ifdef LIMBWISE_WITH_IFMA
HWY_POP_ATTRIBUTES
#elif HWY_TARGET != HWY_NEON_WITHOUT_AES
HWY_AFTER_NAMESPACE();
#endif

#undef LIMBWISE_TARGET
