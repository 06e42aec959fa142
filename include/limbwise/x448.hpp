// X448, the key agreement of RFC 7748 on Curve448.
#pragma once

#include "limbwise/core/supported.hpp"

#include "limbwise/isa.hpp"
#include "limbwise/scheme/diffie_hellman.hpp"

namespace limbwise {

using X448 =
    DiffieHellman<MontgomeryCurve<detail::KnownPrime<"2^448 - 2^224 - 1">, 156326>,
                  Group{.base = 5,
                        .order = "2^446 - 0x8335dc163bb124b65129c96fde933d8d723a70aadc873d6d54a7bb0d",
                        .cofactor = 4,
                        .twist_cofactor = 4}>;

}  // namespace limbwise
