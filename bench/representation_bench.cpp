// Times the limbs and methods that might beat the cost model's choice for LIMBWISE_PRIME.
#include <numeric>
#include <sstream>

#include "field_race.hpp"
#include "table.hpp"

namespace limbwise::bench {
namespace {

// Its row on the default engine competes. The others force each engine that has the multiplier it suits.
template <class Rep>
void add(const std::string& label, const std::string& argument, std::optional<Multiplier> suited = {}) {
  if constexpr (detail::check_field<P, Rep>() == detail::FieldFault::none) {
    static bool added = false;
    if (std::exchange(added, true)) return;
    const std::string row = "field/" LIMBWISE_PRIME_NAME "/representation/" + label + "/";
    const auto add_row = [&](const std::string& engine, const std::function<void()>& use) {
      register_race(row + engine, Measure::throughput, [=](benchmark::State& state) {
        use();
        on_lanes<Field<P, Rep>>(state, 64, kChain);
      });
    };
    add_row("default", [] {});
    enter_contest("representation for " LIMBWISE_PRIME_NAME, row + "default",
                  "using F = limbwise::Field<" LIMBWISE_PRIME_TYPE + argument + ">;");
    for (const Engine& engine : engines()) {
      if (engine.multiplier == suited) add_row(engine.name, engine.use);
    }
  }
}

template <int Limbs, int Bits, int ForLimbs>
void add_limbs(Multiplier suited) {
  constexpr int kCommon = std::gcd(Bits, ForLimbs);
  std::ostringstream label;
  label.precision(4);
  label << Limbs << 'x' << static_cast<double>(Bits) / ForLimbs;
  std::ostringstream argument;
  argument << ", limbwise::Representation<" << Limbs << ", limbwise::Radix{" << Bits / kCommon << ", "
           << ForLimbs / kCommon << "}>";
  add<Representation<Limbs, Radix{Bits / kCommon, ForLimbs / kCommon}>>(label.str(), argument.str(), suited);
}

// The planner's limbs, and one more, which carries less often.
template <Multiplier Unit>
void add_limbs_for() {
  constexpr auto kChosen = detail::kChosen<P, Automatic, Unit>;
  if constexpr (kChosen.found && kChosen.format.block == 0) {
    constexpr int kMore = kChosen.format.limbs + 1;
    add_limbs<kMore - 1, kChosen.format.radix_numerator, kChosen.format.radix_denominator>(Unit);
    if constexpr (P::kShape.folds()) {
      add_limbs<kMore, P::kBits, kMore>(Unit);
    } else {
      add_limbs<kMore, (P::kBits + 7 + kMore) / kMore, 1>(Unit);
    }
  }
}

template <Product How>
void add_product(const std::string& label) {
  add<AutomaticLimbs<Method{.product = How}>>(
      label, ", limbwise::AutomaticLimbs<limbwise::Method{.product = limbwise::Product::" + label + "}>",
      Multiplier::int32);
}

template <Carry How>
void add_carry(const std::string& label) {
  add<AutomaticLimbs<Method{.carry = How}>>(
      label + "_carry",
      ", limbwise::AutomaticLimbs<limbwise::Method{.carry = limbwise::Carry::" + label + "}>");
}

template <class Subject>
void register_representations() {
  add<Automatic>("automatic", "");
  // Longer primes loop, and unrolling them takes minutes.
  if constexpr (Subject::kBits <= detail::max_unrolled_bits(Multiplier::int32, Subject::kShape.folds())) {
#ifdef __x86_64__
    add_limbs_for<Multiplier::ifma>();
    add_limbs_for<Multiplier::fma>();
#endif
    add_limbs_for<Multiplier::int32>();
    add_product<Product::schoolbook>("schoolbook");
    add_product<Product::karatsuba>("karatsuba");
    add_product<Product::adk>("adk");
    add_carry<Carry::simple>("simple");
    add_carry<Carry::parallel>("parallel");
  }
}

const Rows kRows(register_representations<P>);

}  // namespace
}  // namespace limbwise::bench
