// For the one file that compiles a scheme of <limbwise/light.hpp>. See docs/installing.md.
#pragma once

#include "limbwise/core/supported.hpp"

#include "limbwise/light.hpp"
#include "limbwise/scheme/instantiate.hpp"
