// Arithmetic whose every operation is one unrolled program, proved for its operands' bounds.
#pragma once

#include "limbwise/field/on_executor.hpp"

namespace limbwise::detail {
namespace {

template <class Spec, class Executor, Multiplier Unit, Goal Aim, Layout Lay = Layout::plain>
struct Unrolled : OnExecutor<Spec, Executor, Unit, Aim, Lay> {
  using Plan = typename Unrolled::OnExecutor::Plan;
  using Settled = detail::Settled<Plan>;
  template <class Operation, class... Limits>
  using Result = Kernel<Plan, Operation, Limits...>;
  static constexpr bool kLazy = true;

  // A longer program spills its operands anyway, and calling it saves compile time. With few registers, a
  // formula of shorter ones would already overflow the micro-op cache: so any product on the 32-bit
  // multiplier is called, and on FMA any of more than 6 limbs.
  static constexpr int kMostInlined = [] {
    if (Aim == Goal::compact) return 80;
    if (!Executor::kFewRegisters || Aim == Goal::latency) return 300;
    if (Unit == Multiplier::int32) return 80;
    return Unit == Multiplier::fma && Plan::kFormat.limbs > 6 ? 150 : 300;
  }();
  template <class Run>
  static constexpr bool kInlines = Run::kBuilt.program.size <= kMostInlined;

  // Whether `update` joins a formula into one program. One on quads has few products, so on FMA it still fits
  // the micro-op cache with up to 12 limbs.
  static constexpr bool fuses() {
    using Product = Result<operation::Multiply, Settled, Settled>;
    return Lay == Layout::dense || kInlines<Product> ||
           (Aim == Goal::latency && Unit == Multiplier::fma && Product::kBuilt.program.size <= 700);
  }

  // Short steps that wait for each other would lose more by passing their results through memory, and the
  // shortest programs hardly spill.
  static constexpr bool plans_spills(int size) {
    const bool waits = Aim == Goal::latency && kInlines<Result<operation::Multiply, Settled, Settled>>;
    return kOptimised && Executor::kPlannedRegisters > 0 && !waits && size > 150 && size <= kMostToSpill;
  }
  template <class Run>
  using Placed = std::conditional_t<plans_spills(Run::kBuilt.program.size),
                                    WithSpills<Run, Executor::kPlannedRegisters>, Run>;

  template <class Operation, class... Operands>
  LIMBWISE_HOT static void run(Word* result, const Operands&... operands) {
    using Run = Result<Operation, typename Operands::Limits...>;
    if constexpr (kInlines<Run>) {
      run_inline<Executor, Run>(result, &operands.word[0]...);
    } else {
      Executor::template call<Placed<decltype(twin<Run, Operation, Operands...>())>>(result,
                                                                                     &operands.word[0]...);
    }
  }

 private:
  // Most bounds lead to the same instructions as settled ones, and then one copy serves all.
  template <class Run, class Operation, class... Operands>
  static constexpr auto twin() {
    if constexpr (requires { Operation::kIsProduct; }) {
      using Plain = Result<Operation, std::conditional_t<true, Settled, Operands>...>;
      return std::conditional_t<Run::kBuilt.program.runs_like(Plain::kBuilt.program), Plain, Run>{};
    } else {
      return Run{};
    }
  }
};

}  // namespace
}  // namespace limbwise::detail
