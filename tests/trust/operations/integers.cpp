// Large integers and run-time moduli.
#include "trust/operations/moduli.hpp"
// clang-format off
#include "limbwise/big_uint.hpp"
// clang-format on

namespace limbwise::trust {
namespace {

using Calls = ModulusCalls<Modulus<512, Montgomery::precomputed>>;

template <int Radix, Addition... Method>
void sums(Trial& t) {
  using N = BigUint<600, Radix>;
  const N& x = number<N>(t);
  run(t, [&, &y = number<N>(t)] {
    N sum = x;
    Choice carry = y.bit(0);
    ((carry = sum.template assign_difference<Method>(y, sum, sum.template assign_sum<Method>(sum, x, carry))),
     ...);
    return select(carry ^ sum.is_zero(), sum + y, sum - y);
  });
}

template <Redc... Method>
void reductions(Trial& t) {
  auto& bytes = secret<BigUint<896>::Bytes>(t);
  bytes[bytes.size() - 1] = bytes[bytes.size() - 2] = 0;
  run(t, [&] {
    return std::array{
        montgomery_reduce<Prime<"2^216 * 3^137 - 1">, Method>(BigUint<896>::from_bytes(bytes))...};
  });
}

using enum Promise;
using enum Addition;
using enum Redc;
[[gnu::used]] constexpr Operation kOperations[] = {
    {"BigUint sums", constant_time, sums<64, chain, kogge_stone, population_count>},
    {"BigUint sums, radix 52", constant_time, sums<52, chain, kogge_stone, population_count, saturating>},
    {"BigUint conversions and comparisons", constant_time, convert_number<BigUint<601>>},
    {"montgomery_reduce", constant_time,
     reductions<existing_generic, existing_specific, proposed_generic, proposed_specific>},
    {"Modulus create", cleared, Calls::create},
    {"Modulus pow", cleared, Calls::pow<>},
    {"Modulus pow, machine integer", cleared, Calls::pow_small},
    {"Modulus inverse", cleared, Calls::inverse},
    {"Modulus reduce", cleared, Calls::reduce<BigUint<1200>>},
    {"Modulus products and sums", constant_time, Calls::products},
    {"Modulus integer operands", constant_time, Calls::integer_operands},
    {"Modulus pow, integer base", cleared, Calls::pow_of_integer},
    {"Modulus pow_batch", cleared, Calls::pow_batch},
    {"Modulus pow_batch, two moduli", cleared, Calls::pow_with_moduli},
    {"Modulus mul_batch", cleared, Calls::mul_batch},
};
const Enrolled kEnrolled(kOperations);

}  // namespace
}  // namespace limbwise::trust
