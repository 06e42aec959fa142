// A kernel is an operation's program for given operand bounds. It is also a type that names its result's
// bounds, which is how bounds travel from one operation to the next.
#pragma once

#include "limbwise/plan/encoding.hpp"

namespace limbwise::detail {

constexpr Regs load_limbs(const Planner& planner, int operand, const Bounds& bounds) {
  const Format& format = planner.format;
  Regs limbs;
  for (int i = 0; i < format.limbs; ++i) {
    const Range range = format.floating()
                            ? Range{.low = -bounds[i], .high = bounds[i], .scale = format.weight(i)}
                            : Range{.low = 0, .high = bounds[i], .scale = 0};
    limbs.push(planner.program.input(operand, i, range));
  }
  return limbs;
}

// A Plan is a type with a Format named kFormat. These are the bounds after a carry.
template <class Plan>
struct Settled {
  static constexpr Bounds kBounds = settled_bounds(Plan::kFormat);
};

// An operand of arbitrary words, such as an encoded element or a mask.
template <int Count>
struct RawWords {
  static constexpr int kCount = Count;
};

template <class Operand>
constexpr Regs load_operand(const Planner& planner, int operand) {
  if constexpr (requires { Operand::kCount; }) {
    Regs words;
    while (words.size < Operand::kCount) words.push(planner.program.input(operand, words.size, kAnyWord));
    return words;
  } else {
    return load_limbs(planner, operand, Operand::kBounds);
  }
}

// Limbs may leave a program only in the form that load_limbs assumes.
constexpr Bounds checked_output(const Planner& planner, const Regs& limbs) {
  Program& program = planner.program;
  const Bounds bounds = bounds_of(planner, limbs);
  for (int i = 0; i < bounds.size; ++i) {
    const bool whole = !planner.format.floating() || bounds[i] == 0 ||
                       program.range(limbs[i]).scale >= planner.format.weight(i);
    if (!whole || bounds[i] > planner.storage_limit()) program.refuse();
  }
  return bounds;
}

struct Built {
  Program program;
  Bounds bounds;
};

// An Operation has a static `emit_op` from a planner and its operands' registers to the result's registers.
// The result is operand 0 of the program.
template <class Operation, class... Operands>
constexpr Built build(const Format& format) {
  Built built{.program = Program(format.multiplier), .bounds = {}};
  const Planner planner(built.program, format);
  const Regs result = [&]<int... Index>(std::integer_sequence<int, Index...>) {
    const Regs loaded[] = {load_operand<Operands>(planner, Index + 1)...};
    return Operation::emit_op(planner, loaded[Index]...);
  }(std::make_integer_sequence<int, sizeof...(Operands)>{});
  if constexpr (!requires { Operation::kGivesWords; }) built.bounds = checked_output(planner, result);
  for (int i = 0; i < result.size; ++i) built.program.output(0, i, result[i]);
  return built;
}

// So that any variable can take a carried value.
constexpr Bounds at_least(Bounds bounds, const Bounds& settled) {
  for (int i = 0; i < bounds.size; ++i) bounds[i] = bounds[i] > settled[i] ? bounds[i] : settled[i];
  return bounds;
}

template <class Plan, class Operation, class... Operands>
struct Kernel {
  static constexpr Built kBuilt = build<Operation, Operands...>(Plan::kFormat);
  static constexpr Bounds kBounds = at_least(kBuilt.bounds, Settled<Plan>::kBounds);
  static constexpr bool kProved = kBuilt.program.proved;
};

namespace operation {

struct Copy {
  static constexpr Regs emit_op(const Planner& /*planner*/, const Regs& a) { return a; }
};
struct Settle {
  static constexpr Regs emit_op(const Planner& planner, const Regs& a) { return carry(planner, a); }
};
struct Add {
  static constexpr Regs emit_op(const Planner& planner, const Regs& a, const Regs& b) {
    return add(planner, a, b);
  }
};
struct Subtract {
  static constexpr Regs emit_op(const Planner& planner, const Regs& a, const Regs& b) {
    return subtract(planner, a, b);
  }
};
struct Negate {
  static constexpr Regs emit_op(const Planner& planner, const Regs& a) {
    return subtract(planner, {.size = a.size}, a);
  }
};
struct Multiply {
  static constexpr bool kIsProduct = true;
  static constexpr Regs emit_op(const Planner& planner, const Regs& a, const Regs& b) {
    return multiply(planner, a, b);
  }
};
struct Square {
  static constexpr bool kIsProduct = true;
  static constexpr Regs emit_op(const Planner& planner, const Regs& a) { return multiply(planner, a, a); }
};
template <class Product>
struct Carried : Product {
  static constexpr bool kSettles = true;
  static constexpr Regs emit_op(const Planner& planner, const auto&... operands) {
    return carry(planner, Product::emit_op(planner, operands...));
  }
};
template <Word Factor>
struct MultiplySmall {
  static constexpr Regs emit_op(const Planner& planner, const Regs& a) {
    return multiply_small(planner, a, Factor);
  }
};
template <Word... Factor>
struct MultiplyLanes {
  static constexpr Regs emit_op(const Planner& planner, const Regs& a) {
    return multiply_by_limb(planner, a, lane_constants(planner, {Factor...}));
  }
};
struct Decode {
  static constexpr Regs emit_op(const Planner& planner, const Regs& words) { return decode(planner, words); }
};
// For a format that folds.
struct DecodeLazily {
  static constexpr Regs emit_op(const Planner& planner, const Regs& words) {
    return cut_into_limbs(planner, words);
  }
};
struct Encode {
  static constexpr bool kGivesWords = true;
  static constexpr Regs emit_op(const Planner& planner, const Regs& a) { return encode(planner, a); }
};
struct Select {
  static constexpr bool kTakesMask = true;
  static constexpr Regs emit_op(const Planner& planner, const Regs& mask, const Regs& a, const Regs& b) {
    return each_limb(planner, Op::select, a, b, mask[0], 0);
  }
};
template <Op Move, Word Digits>
struct MoveLanes {
  static constexpr Regs emit_op(const Planner& planner, const Regs& a, const Regs& b = {}) {
    return each_limb(planner, Move, a, b, kZero, Digits);
  }
};
template <Word IfSet, Word IfClear>
struct ShuffleEither {
  static constexpr bool kTakesMask = true;
  static constexpr Regs emit_op(const Planner& planner, const Regs& mask, const Regs& a) {
    constexpr Word kDigits = IfSet << 16 | IfClear;
    const Reg choice = planner.program.emit_op(Op::shuffle_choice, kZero, kZero, mask[0], 0, kDigits);
    return each_limb(planner, Op::shuffle_either, a, {}, choice, kDigits);
  }
};
template <Word Factors>
struct AddLaneMultiples {
  static constexpr Regs emit_op(const Planner& planner, const Regs& a, const Regs& sum = {}) {
    return add_lane_multiples(planner, sum, a, Factors);
  }
};

}  // namespace operation
}  // namespace limbwise::detail
