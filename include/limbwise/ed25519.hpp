// Ed25519, the signatures of RFC 8032. See docs/signatures.md.
#pragma once

#include "limbwise/core/supported.hpp"

#include "limbwise/isa.hpp"
#include "limbwise/scheme/eddsa.hpp"

namespace limbwise {

using Ed25519 = Ed25519With<Sha512>;

}  // namespace limbwise
