// Ladders and key agreement modulo a drawn prime.
#include "trust/operations/drawn.hpp"
#include "trust/operations/schemes.hpp"
// clang-format off
#include "limbwise/curves.hpp"
// clang-format on

namespace limbwise::trust {
namespace {

using Curve = MontgomeryCurve<DrawnPrime, 486662>;
using Calls = SchemeCalls<DiffieHellman<Curve, Group{.base = 9,
                                                     .order = LIMBWISE_DRAWN_ORDER,
                                                     .cofactor = 4,
                                                     .twist_cofactor = LIMBWISE_DRAWN_TWIST_COFACTOR}>>;

void run_ladder(Trial& t) {
  const DrawnField& u = element<DrawnField>(t);
  run(t, [&, &scalar = secret<std::array<std::uint8_t, 3>>(t)] { return Curve::ladder(scalar, u); });
}

void run_ladder_batch(Trial& t) {
  const auto us = elements<DrawnField>(t);
  run_into<DrawnField>(t, [&, scalars = secrets<DrawnField::Bytes>(t)](auto out) {
    return Curve::ladder_batch(out, scalars, us);
  });
}

[[gnu::used]] constexpr Operation kOperations[] = {
    {"drawn ladder", kClearedIfOptimised, run_ladder},
    {"drawn ladder_batch", cleared, run_ladder_batch},
    {"drawn multiply", kClearedIfOptimised, Calls::multiply},
    {"drawn multiply_base", kClearedIfOptimised, Calls::multiply_base},
    {"drawn multiply_base_batch", cleared, Calls::multiply_base_batch},
    {"drawn agree", cleared, Calls::agree},
    {"drawn agree_batch", cleared, Calls::agree_batch},
};
const Enrolled kEnrolled(kOperations);

}  // namespace
}  // namespace limbwise::trust
