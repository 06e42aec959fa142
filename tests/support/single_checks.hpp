// Compares single elements with the oracle.
#pragma once

#include <catch2/catch_test_macros.hpp>

#include "support/field_cases.hpp"

namespace limbwise::test {
namespace {

template <class P>
void check_single_elements() {
  using F = Field<P>;
  const FieldCases cases(P::kShape, P::kBits <= 1024 ? 60 : 8);
  // The scalar set also keeps single elements off ADX.
  for (const Isa isa : {Isa::scalar, active_isa()}) {
    set_isa(isa);
    const std::vector<F> xs = decoded<F>(cases.xs);
    const std::vector<F> ys = decoded<F>(cases.ys);
    std::array<std::vector<F>, kRingFormulas + kRootFormulas> results;
    for (std::size_t i = 0; i < xs.size(); ++i) {
      auto next = results.begin();
      for (const F& result : ring_formulas(xs[i], ys[i])) next++->push_back(result);
      for (const F& result : root_formulas(xs[i], ys[i])) next++->push_back(result);
    }
    for (std::size_t formula = 0; formula < results.size(); ++formula)
      cases.check(formula, encoded(results[formula]));
    cases.check_reduced(encoded<F>({F::from_bytes_reduced(cases.long_bytes)}));
  }
  const std::span<const std::uint8_t> too_large = cases.too_large;
  CHECK(!F::from_bytes(too_large.first(too_large.size() / 2)));
  CHECK(!F::from_bytes(too_large.last(too_large.size() / 2)));
}

template <class... P>
void check_each_prime() {
  (check_single_elements<P>(), ...);
}

}  // namespace
}  // namespace limbwise::test
