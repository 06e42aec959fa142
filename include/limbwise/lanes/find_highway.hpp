// Includes the base of Highway, or stops with one error, as core/supported.hpp does.
#pragma once

#if !__has_include(<hwy/base.h>)
#include "limbwise: Highway's headers are missing. Install Highway 1.2 or later, and name its folder with -I"
#endif

#include <hwy/base.h>
#include <hwy/detect_targets.h>

#if !defined(HWY_MAJOR) || (HWY_MAJOR == 1 && HWY_MINOR < 2)
#include "limbwise: this Highway is too old. Install Highway 1.2 or later, and name its folder with -I"
#endif
