// Every kind of FMA instruction in few kernels, for builds that differ in their floating-point flags.
#include "trust/operations/fields.hpp"
#include "trust/operations/moduli.hpp"
#include "trust/operations/schemes.hpp"
// clang-format off
#include "limbwise/big_uint.hpp"
#include "limbwise/x25519.hpp"
// clang-format on

namespace limbwise::trust {
namespace {

using enum Promise;
[[gnu::used]] constexpr Operation kOperations[] = {
    {"X25519 multiply", cleared, SchemeCalls<X25519>::multiply},
    {"transform arithmetic, unshaped", constant_time,
     FieldCalls<Field<Prime<"48 * 3^76 + 1">>>::arithmetic_on_lanes},
    {"Modulus pow_batch", cleared, ModulusCalls<Modulus<512, Montgomery::precomputed>>::pow_batch},
};
const Enrolled kEnrolled(kOperations);

}  // namespace
}  // namespace limbwise::trust
