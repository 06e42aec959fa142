// The sizes that take the most stack, and X448.
#include "trust/operations/fields.hpp"
#include "trust/operations/moduli.hpp"
#include "trust/operations/schemes.hpp"
// clang-format off
#include "limbwise/big_uint.hpp"
#include "limbwise/catalogue/primes.hpp"
#include "limbwise/curves.hpp"
#include "limbwise/x448.hpp"
// clang-format on

namespace limbwise::trust {
namespace {

using Longest = Field<primes::MFP4096>;
using ShortExponent = BigUint<512>;  // long enough for the largest table

void product_across_lanes(Trial& t) {
  run(t, [&x = element<Field<Prime<"3^1292+1442">>>(t)] { return square(x) * x; });
}

void power_on_lanes(Trial& t) {
  const auto xs = elements<Longest>(t);
  run_into<Longest>(t, [&, exponents = secrets<std::array<std::uint8_t, 1>>(t)](auto out) {
    return transform([](const auto& x, const auto& exponent) { return inverse(pow(x, exponent)); }, out, xs,
                     exponents);
  });
}

using enum Promise;
[[gnu::used]] constexpr Operation kOperations[] = {
    {"X448 agree", cleared, SchemeCalls<X448>::agree},
    {"X448 multiply_batch", cleared, SchemeCalls<X448>::multiply_batch},
    {"X448 multiply_base", cleared, SchemeCalls<X448>::multiply_base},
    {"Field product across lanes", constant_time, product_across_lanes},
    {"Field inverse_batch, 4096 bits", constant_time, FieldCalls<Longest>::inverses},
    {"transform power, 4096 bits", constant_time, power_on_lanes},
    {"Modulus pow_batch, 1152 bits", cleared, ModulusCalls<Modulus<1152>>::pow_batch},
    {"Modulus pow_batch, two moduli of 4480 bits", cleared, ModulusCalls<Modulus<4480>>::pow_with_moduli},
    {"Modulus pow, 8192 bits", cleared, ModulusCalls<Modulus<8192>>::pow<ShortExponent>},
    {"Modulus inverse, 8192 bits", cleared, ModulusCalls<Modulus<8192>>::inverse},
};
const Enrolled kEnrolled(kOperations);

}  // namespace
}  // namespace limbwise::trust
