// Multi-scalar multiplication modulo a drawn prime, by Straus's and by Pippenger's method.
#include "trust/operations/drawn.hpp"
#include "trust/operations/points.hpp"
// clang-format off
#include "limbwise/curves.hpp"
// clang-format on

namespace limbwise::trust {
namespace {

using Calls = PointCalls<TwistedEdwardsCurve<DrawnPrime, 1, LIMBWISE_DRAWN_NON_SQUARE>>;

[[gnu::used]] constexpr Operation kOperations[] = {
    {"drawn multi_multiply_vartime", none, Calls::multi_multiply<>},
    {"drawn multi_multiply_vartime, long", none, Calls::multi_multiply<30>},
};
const Enrolled kEnrolled(kOperations);

}  // namespace
}  // namespace limbwise::trust
