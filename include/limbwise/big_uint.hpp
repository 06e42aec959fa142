// Large integers, and arithmetic modulo one that is known only at run time. See docs/large-integers.md.
#pragma once

#include "limbwise/core/supported.hpp"

#include "limbwise/isa.hpp"
#include "limbwise/wide/modulus.hpp"
#include "limbwise/wide/redc.hpp"
