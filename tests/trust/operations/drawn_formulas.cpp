// Vectorized elements modulo a drawn prime.
#include "trust/operations/drawn.hpp"

namespace limbwise::trust {
namespace {

[[gnu::used]] constexpr Operation kOperations[] = {
    {"drawn transform arithmetic", constant_time, DrawnCalls::arithmetic_on_lanes},
    {"drawn transform powers", constant_time, DrawnCalls::powers_on_lanes},
};
const Enrolled kEnrolled(kOperations);

}  // namespace
}  // namespace limbwise::trust
