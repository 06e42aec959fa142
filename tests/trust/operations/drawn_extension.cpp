// Vectorized Fp2, quads and Packed modulo a drawn prime.
#include "trust/operations/drawn.hpp"

namespace limbwise::trust {
namespace {

[[gnu::used]] constexpr Operation kOperations[] = {
    {"drawn transform on Fp2", constant_time, DrawnCalls::extension_on_lanes},
    {"drawn transform_quads", constant_time, DrawnCalls::quads},
    {"drawn Packed", constant_time, DrawnCalls::packed, true},
};
const Enrolled kEnrolled(kOperations);

}  // namespace
}  // namespace limbwise::trust
