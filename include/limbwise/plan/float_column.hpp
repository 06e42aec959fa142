// An exact sum of products of doubles.
#pragma once

#include "limbwise/plan/planner.hpp"

namespace limbwise::detail {

// Each product is rounded into a running sum that belongs to the next column; the exact rest stays here.
struct FloatColumn {
  Reg rounder = kZero;
  Reg rounded = kZero;
  Reg minus_high = kZero;  // known while there is only one product

  // Products are rounded at bit position `end`.
  static constexpr FloatColumn start(const Planner& planner, int end) {
    const Reg rounder = planner.rounder(end);
    return {.rounder = rounder, .rounded = rounder};
  }

  // Returns the rest.
  constexpr Reg add(Program& program, Reg x, Reg y) {
    const Reg before = rounded;
    rounded = program.emit_op(Op::float_round_mul_add, x, y, before);
    const Reg step = program.emit_op(Op::float_sub, before, rounded);
    minus_high = before == rounder ? step : kZero;
    return program.emit_op(Op::float_mul_rest, x, y, step);
  }

  // The rounded products, times 2^scale.
  [[nodiscard]] constexpr Reg high(const Planner& planner, int scale = 0) const {
    if (scale == 0) return planner.program.emit_op(Op::float_sub, rounded, rounder);
    const int end = planner.program.range(rounder).scale;
    return planner.add_multiple(planner.rounder(end + scale, true), rounded, 1, scale);
  }
};

}  // namespace limbwise::detail
