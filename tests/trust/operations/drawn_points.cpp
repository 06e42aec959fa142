// The constant-time calls of an Edwards curve modulo a drawn prime.
#include "trust/operations/drawn.hpp"
#include "trust/operations/points.hpp"
// clang-format off
#include "limbwise/curves.hpp"
// clang-format on

namespace limbwise::trust {
namespace {

using Calls = PointCalls<TwistedEdwardsCurve<DrawnPrime, 1, LIMBWISE_DRAWN_NON_SQUARE>>;

[[gnu::used]] constexpr Operation kOperations[] = {
    {"drawn Point multiply", cleared, Calls::multiply},
    {"drawn Point sums and encodings", constant_time, Calls::sums_and_encodings},
};
const Enrolled kEnrolled(kOperations);

}  // namespace
}  // namespace limbwise::trust
