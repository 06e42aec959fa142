// One pass of Highway's operations for the current HWY_TARGET. No include guard.

// Highway's own per-target guards open when they agree with this toggle.
#undef HWY_TARGET_TOGGLE
#ifdef HWY_HIGHWAY_PER_TARGET
#define HWY_TARGET_TOGGLE
#endif
#include <hwy/highway.h>
