// Users' own curves. The primes are short, to compile quickly.
#include "trust/operations/schemes.hpp"
// clang-format off
#include "limbwise/curves.hpp"
// clang-format on

namespace limbwise::trust {
namespace {

using P = Prime<"2^89 - 1">;
using F = Field<P>;
// Its prime is unshaped, and its clamp multiplies.
using Line = SchemeCalls<
    DiffieHellman<KummerLine<Prime<"0xc546562ab1">, 38, 17>,
                  Group{.base = 2,
                        .order = "0x31519a2237",
                        .cofactor = 4,
                        .twist_cofactor = 8,
                        .clamp = {.low_bit = 0, .free_below = 34, .top_bit = 36, .multiplier = 12}}>>;

// NOLINTBEGIN(bugprone-unchecked-optional-access): no secret here is 2 or -2
const auto& secret_curve(Trial& t) {
  return kept(t, [&] { return *RuntimeMontgomeryCurve<P>::create(drawn_element<F>(t)); });
}

void ladder(Trial& t) {
  const F& a = element<F>(t);
  run(t, [&, &scalar = secret<F::Bytes>(t)] {
    return RuntimeMontgomeryCurve<P>::create(a)->ladder(scalar, a + 3);
  });
}
// NOLINTEND(bugprone-unchecked-optional-access)

void ladder_batch(Trial& t) {
  const auto& curve = secret_curve(t);
  const auto us = elements<F>(t);
  run_into<F>(t,
              [&, scalars = secrets<F::Bytes>(t)](auto out) { return curve.ladder_batch(out, scalars, us); });
}

using enum Promise;
[[gnu::used]] constexpr Operation kOperations[] = {
    {"Kummer multiply", kClearedIfOptimised, Line::multiply},
    {"Kummer multiply_base", kClearedIfOptimised, Line::multiply_base},
    {"Kummer agree", cleared, Line::agree},
    {"Kummer multiply_batch", cleared, Line::multiply_batch},
    {"Kummer multiply_base_batch", cleared, Line::multiply_base_batch},
    {"create and ladder with a secret A", constant_time, ladder},
    {"ladder_batch with a secret A", cleared, ladder_batch},
};
const Enrolled kEnrolled(kOperations);

}  // namespace
}  // namespace limbwise::trust
