// The parameters that draw.py defines. The defaults serve clang-tidy.
#pragma once

#include "trust/operations/fields.hpp"

#ifndef LIMBWISE_DRAWN_PRIME
#define LIMBWISE_DRAWN_PRIME "2^89 - 1"
#define LIMBWISE_DRAWN_ORDER "0x7ffffffffffd3f9fc5e68f"
#define LIMBWISE_DRAWN_TWIST_COFACTOR 4  // NOLINT(modernize-macro-to-enum)
#define LIMBWISE_DRAWN_NON_SQUARE 3      // NOLINT(modernize-macro-to-enum)
#define LIMBWISE_DRAWN_MODULUS_BITS 128  // NOLINT(modernize-macro-to-enum)
#endif

namespace limbwise::trust {
namespace {

using DrawnPrime = Prime<LIMBWISE_DRAWN_PRIME>;
using DrawnField = Field<DrawnPrime>;
using DrawnCalls = FieldCalls<DrawnField>;
using enum Promise;

}  // namespace
}  // namespace limbwise::trust
