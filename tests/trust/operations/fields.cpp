// Single elements with each reduction, and formulas on lanes.
#include "trust/operations/fields.hpp"

namespace limbwise::trust {
namespace {

// Its p - 1 is a multiple of 16.
using Unshaped = FieldCalls<Field<Prime<"48 * 3^76 + 1">>>;
using Folded = FieldCalls<Field<Prime<"2^255 - 19">>>;
using Friendly = FieldCalls<Field<Prime<"2^256 - 2^224 + 2^192 + 2^96 - 1">>>;
using Trinomial = FieldCalls<Field<Prime<"2^448 - 2^224 - 1">>>;
using F = Field<Prime<"2^61 - 1">>;

void extension_on_lanes(Trial& t) {
  const auto zs = batch(t, [&] {
    const F real = drawn_element<F>(t);
    return Fp2(real, drawn_element<F>(t));
  });
  run_into<Fp2<F>>(t, [&](auto out) {
    return inverse_batch(out, zs) &&
           transform([](const auto& z, const auto& w) { return square(z) * w; }, out, zs, out);
  });
}

void own_work(Trial& t) {
  using Long = Field<Prime<"2^255 - 19">>;
  run(t, [&x = element<Long>(t)] {
    return secretly([&] {
      sample_timing_mode();
      return sqrt(x).value_or(x) / (x + 1);
    });
  });
}

using enum Promise;
[[gnu::used]] constexpr Operation kOperations[] = {
    {"Field arithmetic, unshaped", constant_time, Unshaped::arithmetic},
    {"Field arithmetic, folded", constant_time, Folded::arithmetic},
    {"Field arithmetic, friendly", constant_time, Friendly::arithmetic},
    {"Field arithmetic, trinomial", constant_time, Trinomial::arithmetic},
    {"Field powers, unshaped", constant_time, Unshaped::powers},
    {"Field powers, folded", constant_time, Folded::powers},
    {"Field conversions, unshaped", constant_time, Unshaped::conversions},
    {"Field conversions, folded", constant_time, Folded::conversions},
    {"Field to_hex", constant_time, [](Trial& t) { run(t, [&x = element<F>(t)] { return to_hex(x); }); },
     true},
    {"Field inverse_batch", constant_time, Unshaped::inverses},
    {"Fp2", constant_time, Unshaped::extension},
    {"Fp2 inverse_batch and transform", constant_time, extension_on_lanes},
    {"transform arithmetic, unshaped", constant_time, Unshaped::arithmetic_on_lanes},
    {"transform powers, unshaped", constant_time, Unshaped::powers_on_lanes},
    {"transform_quads", constant_time, FieldCalls<F>::quads},
    {"Packed", constant_time, FieldCalls<F>::packed, true},
    {"secretly", cleared, own_work},
};
const Enrolled kEnrolled(kOperations);

}  // namespace
}  // namespace limbwise::trust
