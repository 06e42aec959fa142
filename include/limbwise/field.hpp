// Arithmetic modulo any prime: single elements, and formulas on lanes. See docs/fields.md and docs/lanes.md.
#pragma once

#include "limbwise/core/supported.hpp"

#include "limbwise/field/audit.hpp"
#include "limbwise/field/describe.hpp"
#include "limbwise/field/fp2.hpp"
#include "limbwise/field/fuse.hpp"
#include "limbwise/field/inverse_batch.hpp"
#include "limbwise/field/packed.hpp"
#include "limbwise/field/quad.hpp"
#include "limbwise/field/text.hpp"
#include "limbwise/isa.hpp"
