// X25519, the key agreement of RFC 7748 on Curve25519.
#pragma once

#include "limbwise/core/supported.hpp"

#include "limbwise/isa.hpp"
#include "limbwise/scheme/diffie_hellman.hpp"

namespace limbwise {

using X25519 = DiffieHellman<MontgomeryCurve<detail::KnownPrime<"2^255 - 19">, 486662>,
                             Group{.base = 9,
                                   .order = "2^252 + 27742317777372353535851937790883648493",
                                   .cofactor = 8,
                                   .twist_cofactor = 4}>;

}  // namespace limbwise
