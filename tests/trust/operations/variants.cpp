// Other means to the same operations: ladders, loops, reductions and group laws that are not the usual ones.
#include "trust/operations/fields.hpp"
#include "trust/operations/moduli.hpp"
#include "trust/operations/points.hpp"
#include "trust/operations/schemes.hpp"
// clang-format off
#include "limbwise/big_uint.hpp"
#include "limbwise/curves.hpp"
// clang-format on

namespace limbwise::trust {
namespace {

using P = Prime<"2^89 - 1">;
using Curve = MontgomeryCurve<P, 32290>;
using F = Curve::Field;
using Untabled =
    DiffieHellman<Curve,
                  Group{.base = 16, .order = "0x7ffffffffffd3f9fc5e68f", .cofactor = 4, .twist_cofactor = 4},
                  Strategy{.table = false}>;
using Edwards = TwistedEdwardsCurve<P, 4, 3>;
using Looped = FieldCalls<Field<Prime<"17 * 3^482 + 398">>>;
using Serial = ModulusCalls<Modulus<512, Montgomery::limb_by_limb>>;

template <Strategy How>
void ladder(Trial& t) {
  const F& u = element<F>(t);
  run(t, [&, &scalar = secret<F::Bytes>(t)] { return Curve::ladder<How>(scalar, u); });
}

using enum Promise;
[[gnu::used]] constexpr Operation kOperations[] = {
    {"multiply_base without a table", constant_time, SchemeCalls<Untabled>::multiply_base},
    {"ladder, two_way", constant_time, ladder<Strategy{.ladder = Ladder::two_way}>},
    {"ladder, dense", constant_time, ladder<Strategy{.dense = true}>},
    {"ladder, four_by_two", constant_time, ladder<Strategy{.ladder = Ladder::four_by_two}>},
    {"Point multiply, a = 1", cleared, PointCalls<Edwards>::multiply},
    {"Point sums and encodings, a = 1", constant_time, PointCalls<Edwards>::sums_and_encodings},
    {"Field arithmetic, long", constant_time, Looped::arithmetic},
    {"transform arithmetic, looped", constant_time, Looped::arithmetic_on_lanes},
    {"Modulus pow, limb_by_limb", cleared, Serial::pow<BigUint<32>>},
};
const Enrolled kEnrolled(kOperations);

}  // namespace
}  // namespace limbwise::trust
