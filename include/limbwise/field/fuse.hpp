// Joins the programs of a whole formula into one, at compile time. Compilers then see a single function with
// a single caller: clang will not inline a large program that is used twice.
#pragma once

#include <tuple>

#include "limbwise/field/element.hpp"
#include "limbwise/plan/dense.hpp"

namespace limbwise::detail {
namespace {

// An arithmetic whose limbs are registers of a growing program.
template <class Traced>
struct Tracing : Traced {
  struct Cell {
    Program* program;
    Reg reg;
  };
  using typename Traced::Plan;
  static constexpr std::size_t kAlignment = alignof(Cell);

  template <class Operation, class... Operands>
  static constexpr void run(Cell* result, const Operands&... operands) {
    const Cell* const cells[] = {operands.word...};
    Program& program = *cells[0]->program;
    const Regs outputs = program.splice(Kernel<Plan, Operation, typename Operands::Limits...>::kBuilt.program,
                                        [&](int operand, Word word) { return cells[operand - 1][word].reg; });
    for (int i = 0; i < outputs.size; ++i) result[i] = {.program = &program, .reg = outputs[i]};
  }
};

// Each of `Limits` is const if the formula only reads that operand.
template <class Arith, class Formula, class... Limits>
struct Fused {
  using Plan = typename Arith::Plan;

  template <class Operand>
  static constexpr auto traced(const Planner& planner, int index) {
    using Bare = std::remove_const_t<Operand>;
    const Regs regs = load_operand<Bare>(planner, index);
    std::conditional_t<std::is_same_v<Bare, RawWords<1>>, LaneMask<Tracing<Arith>>,
                       Element<Tracing<Arith>, Bare>>
        operand{};
    for (int i = 0; i < regs.size; ++i) operand.word[i] = {.program = &planner.program, .reg = regs[i]};
    return operand;
  }

  template <int... Index>
  static constexpr Built trace(std::integer_sequence<int, Index...> /*operands*/) {
    Built built{.program = Program(Plan::kFormat.multiplier), .bounds = {}};
    const Planner planner(built.program, Plan::kFormat);
    std::tuple operands{traced<Limits>(planner, Index)...};
    Formula::apply(std::get<Index>(operands)...);
    const auto store = [&](int index, const auto& operand) {
      for (int i = 0; i < Arith::kLimbs; ++i) built.program.output(index, i, operand.word[i].reg);
    };
    ((std::is_const_v<Limits> ? void() : store(Index, std::get<Index>(operands))), ...);
    if (Arith::kLayout == Layout::dense) built.program = DensePacking(built.program, Arith::kLimbs).packed;
    return built;
  }

  static constexpr Built kBuilt = trace(std::make_integer_sequence<int, sizeof...(Limits)>{});
  static constexpr bool kProved = kBuilt.program.proved;
};

// Choices are never written.
template <class Operand>
using LimitsOf = std::conditional_t<std::is_const_v<Operand> || !LaneElement<Operand>,
                                    const typename Operand::Limits, typename Operand::Limits>;

template <class Arith>
constexpr bool fuses() {
  if constexpr (Arith::kLazy) {
    return Arith::fuses();
  } else {
    return false;
  }
}

// A fused step reads all its operands before it writes any, and another step does not.
template <class Operand, class... All>
LIMBWISE_HOT void refuse_if_shared(Operand& operand, const All&... all) {
  if (!std::is_const_v<LimitsOf<Operand>> && ((&operand.word[0] == &all.word[0] ? 1 : 0) + ...) > 1)
    abort_with("limbwise: update may change an element that it got twice. Pass a copy\n");
}

template <class Arith, class Step, class... Operands>
LIMBWISE_HOT void run_step(Operands&&... operands) {
  (refuse_if_shared(operands, operands...), ...);
  if constexpr (fuses<Arith>()) {
    Arith::Executor::template run<
        typename Arith::template Placed<Fused<Arith, Step, LimitsOf<std::remove_reference_t<Operands>>...>>>(
        &operands.word[0]...);
  } else {
    Step::apply(operands...);
  }
}

template <class Arith, class Operand>
using StepOperand =
    std::conditional_t<std::is_same_v<std::remove_cvref_t<Operand>, Choice>, LaneMask<Arith>, Operand&>;

/// Calls Step::apply, a constexpr template that updates the elements that are not const, as one program. The
/// operands after the first may also be choices. A field whose products are too long to inline is not fused.
template <class Step, class Arith, class Limits, class... Operands>
LIMBWISE_HOT void update(Element<Arith, Limits>& first, Operands&&... others) {
  run_step<Arith, Step>(first, static_cast<StepOperand<Arith, Operands>>(others)...);
}

template <class Step, SingleElement F, class... Operands>
LIMBWISE_HOT constexpr void update(F& first, Operands&&... others) {
  Step::apply(first, others...);
}

}  // namespace
}  // namespace limbwise::detail

namespace limbwise {
using detail::update;
}  // namespace limbwise
