// Scalar elements modulo a drawn prime.
#include "trust/operations/drawn.hpp"

namespace limbwise::trust {
namespace {

void convert_to_hex(Trial& t) {
  run(t, [&x = element<DrawnField>(t)] { return to_hex(x); });
}

[[gnu::used]] constexpr Operation kOperations[] = {
    {"drawn Field arithmetic", constant_time, DrawnCalls::arithmetic},
    {"drawn Field powers", constant_time, DrawnCalls::powers},
    {"drawn Field conversions", constant_time, DrawnCalls::conversions},
    {"drawn Field to_hex", constant_time, convert_to_hex, true},
    {"drawn Field inverse_batch", constant_time, DrawnCalls::inverses},
    {"drawn Fp2", constant_time, DrawnCalls::extension},
    {"drawn Fp2 pow", constant_time, DrawnCalls::extension_power},
};
const Enrolled kEnrolled(kOperations);

}  // namespace
}  // namespace limbwise::trust
