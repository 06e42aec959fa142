// One field on every engine, through the public calls. The build compiles this file for each of several.
#include "limbwise/catalogue.hpp"
#include "support/field_cases.hpp"
#include "support/lane_checks.hpp"

namespace limbwise::test {
namespace {

using namespace primes;
using F = Field<LIMBWISE_FIELD>;

// Sets `Count` columns of results, from formula `first` on, and compares them.
template <std::size_t Count, class Formulas>
void check_formulas(const FieldCases& cases, std::size_t first, const Formulas& formulas) {
  const std::vector<F> xs = decoded<F>(cases.xs);
  std::array<std::vector<F>, Count> results;
  results.fill(std::vector<F>(xs.size()));
  REQUIRE(transform(formulas, std::apply([](auto&... column) { return std::tie(column...); }, results), xs,
                    decoded<F>(cases.ys)));
  for (const std::vector<F>& column : results) cases.check(first++, encoded(column));
}

TEST_CASE("formulas on lanes match the oracle") {
  const FieldCases cases(F::Spec::Prime::kShape, F::kBits <= 1024 ? 23 : 7);
  each_engine("lanes", [&] {
    LIMBWISE_NOTE_ENGINE();
    check_formulas<kRingFormulas>(cases, 0, [](const auto& x, const auto& y) { return ring_formulas(x, y); });
    check_formulas<kRootFormulas>(cases, kRingFormulas,
                                  [](const auto& x, const auto& y) { return root_formulas(x, y); });

    const std::vector<F> xs = decoded<F>(cases.xs);
    std::vector<F> inverses(xs.size());
    REQUIRE(inverse_batch(inverses, xs));
    cases.check(kRingFormulas, encoded(inverses));
  });
}

TEST_CASE("extreme limbs match the oracle") { check_field_on_lanes<F::Spec::Prime, F::Spec::Rep>(); }

}  // namespace
}  // namespace limbwise::test
