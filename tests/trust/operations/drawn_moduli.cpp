// Large integers and moduli of a drawn length.
#include "trust/operations/drawn.hpp"
#include "trust/operations/moduli.hpp"
// clang-format off
#include "limbwise/big_uint.hpp"
// clang-format on

namespace limbwise::trust {
namespace {

using Calls = ModulusCalls<Modulus<LIMBWISE_DRAWN_MODULUS_BITS>>;

void reduce_by_montgomery(Trial& t) {
  using Wide = BigUint<128 * ((DrawnPrime::kBits + 63) / 64)>;
  run(t, [&x = number<Wide>(t)] { return montgomery_reduce<DrawnPrime, Redc::existing_generic>(x); });
}

[[gnu::used]] constexpr Operation kOperations[] = {
    {"drawn BigUint conversions and comparisons", constant_time, convert_number<Calls::N>},
    {"drawn montgomery_reduce", constant_time, reduce_by_montgomery},
    {"drawn Modulus create", cleared, Calls::create},
    {"drawn Modulus pow", kClearedIfOptimised, Calls::pow<BigUint<512>>},
    {"drawn Modulus pow, integer base", kClearedIfOptimised, Calls::pow_of_integer},
    {"drawn Modulus inverse", kClearedIfOptimised, Calls::inverse},
    {"drawn Modulus reduce", kClearedIfOptimised, Calls::reduce<BigUint<8192>>},
    {"drawn Modulus products and sums", constant_time, Calls::products},
    {"drawn Modulus integer operands", constant_time, Calls::integer_operands},
    {"drawn Modulus pow_batch", cleared, Calls::pow_batch},
    {"drawn Modulus pow_batch, two moduli", cleared, Calls::pow_with_moduli},
    {"drawn Modulus mul_batch", cleared, Calls::mul_batch},
};
const Enrolled kEnrolled(kOperations);

}  // namespace
}  // namespace limbwise::trust
