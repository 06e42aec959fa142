// Every limb times every limb.
#pragma once

#include "limbwise/plan/fold.hpp"

namespace limbwise::detail {

// The limb products of a * b.
class Schoolbook {
 public:
  // In a square, b may be a scaled copy of a. A product that passes the top limb takes its factor from
  // `wrapped`, if that is given.
  constexpr Schoolbook(const Planner& planner, const Regs& a, const Regs& b, bool square,
                       const Regs& wrapped = {})
      : a_(a),
        b_(b),
        wrapped_(wrapped),
        square_(square),
        from_top_(planner.format.floating() && !planner.format.montgomery()),
        wrap_(wrapped.size != 0 ? b.size : 2 * kMaxLimbs) {
    const Format& format = planner.format;
    for (const Reg factor : wrapped) {
      if (!format.floating() && planner.program.range(factor).high >= planner.factor_limit())
        planner.program.refuse();
    }
    while (weight_.size < a.size + b.size) weight_.push(format.weight(weight_.size));
  }

  // Adds those that fall from column `begin` to below `end`.
  constexpr void operator()(Columns& columns, int begin = 0, int end = 2 * kMaxLimbs) const {
    for (int row = 0; row < a_.size; ++row) {
      const int i = from_top_ ? a_.size - 1 - row : row;
      const int first = square_ ? i : 0;
      for (int j = begin - i > first ? begin - i : first; j < b_.size && i + j < end; ++j) {
        const bool wraps = i + j >= wrap_;
        columns.add_product(wraps ? i + j - wrap_ : i + j, a_.item[i], wraps ? wrapped_.item[j] : b_.item[j],
                            weight_.item[i] + weight_.item[j] - weight_.item[i + j], square_ && i != j);
      }
    }
  }

 private:
  Regs a_;
  Regs b_;
  Regs wrapped_;
  Regs weight_;
  bool square_;
  bool from_top_;  // as carries finish
  int wrap_;
};

// A square names the same registers twice.
constexpr Regs schoolbook(const Planner& planner, const Regs& a, const Regs& b, const Regs& start = {}) {
  const bool square = a[0] == b[0];
  Regs wrapped{.size = planner.format.merged_fold && a.size == planner.format.limbs ? b.size : 0};
  for (int j = square ? (b.size + 1) / 2 : 1; j < wrapped.size; ++j)
    wrapped[j] = add_folded(planner, kZero, b[j], planner.format.excess());
  Columns columns(planner, start);
  Schoolbook(planner, a, b, square, wrapped)(columns);
  return columns.sum();
}

// Each half of a times all of b, the upper one with b moved up by a half.
constexpr Regs schoolbook_on_halves(const Planner& planner, const Regs& a, const Regs& b) {
  Regs lower;
  Regs upper;
  Regs moved;
  Regs wrapped[2];
  const int down = -half_bits(planner.format);
  for (int i = 0; i < a.size; ++i) {
    lower.push(join(planner, a[i], Half::lower, a[i], Half::lower));
    upper.push(join(planner, a[i], Half::upper, a[i], Half::upper));
    moved.push(times_half(planner, b[i], 0));
    wrapped[0].push(rescale(planner, moved[i], down));
    wrapped[1].push(times_half_squared(planner, b[i], moved[i], down));
  }
  Columns columns(planner);
  Schoolbook(planner, lower, b, false, wrapped[0])(columns);
  Schoolbook(planner, upper, moved, false, wrapped[1])(columns);
  return columns.sum();
}

}  // namespace limbwise::detail
