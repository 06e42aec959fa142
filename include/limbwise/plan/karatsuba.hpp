// One product for each block of limbs and one for each pair of blocks, which shares the two blocks' own
// products. Three blocks give equation 5 of Hisil, Egrice and Yassi, and blocks of one limb give Scott's ADK.
#pragma once

#include "limbwise/plan/schoolbook.hpp"
#include "limbwise/plan/toeplitz.hpp"

namespace limbwise::detail {

class Karatsuba {
 public:
  constexpr Karatsuba(const Planner& planner, const Regs& a, const Regs& b)
      : planner_(planner),
        program_(planner.program),
        a_(a),
        b_(b),
        blocks_(planner.format.karatsuba),
        length_(a.size / blocks_),
        golden_(is_golden(planner.format)) {
    for (int i = 0; i < blocks_; ++i) {
      const Regs product = block_product(i, i, {});
      for (int k = 0; k + 1 < 2 * length_; ++k) own_[(2 * i * length_) + k] = product[k];
    }
    columns.size = (2 * a.size) - 1 - (golden_ ? length_ : 0);
    for (int k = 0; k + 1 < 2 * a.size; ++k) add_to_column(golden_ ? k % a.size : k, own_[k]);
    add_pairs(true);
    add_pairs(false);
  }

  Regs columns;

 private:
  // The pairs whose numbers add up to `place` lack the own products of a run of blocks from one end.
  constexpr void add_pairs(bool from_below) {
    Regs run;
    for (int step = 0; step < (from_below ? blocks_ : blocks_ - 1); ++step) {
      const int newest = from_below ? step : blocks_ - 1 - step;
      const int place = from_below ? step : (2 * blocks_) - 2 - step;
      Regs pairs;
      for (int i = from_below ? 0 : newest; 2 * i < place; ++i) pairs = block_product(i, place - i, pairs);
      for (int k = 0; k + 1 < 2 * length_; ++k) {
        if (!golden_ || step == 0) run[k] = program_.add(run[k], own_[(2 * newest * length_) + k]);
        if (step > 0) add_difference((place * length_) + k, pairs[k], run[k], step % 2 == 0);
      }
    }
  }

  // A run of odd length also holds its middle block, which has no partner.
  constexpr void add_difference(int column, Reg pairs, Reg run, bool odd_run) {
    const Reg whole = program_.add(pairs, odd_run ? own_[column] : kZero);
    add_to_column(column, program_.emit_op(Op::sub_products, whole, run));
  }

  constexpr void add_to_column(int column, Reg x) { columns[column] = program_.add(columns[column], x); }

  constexpr Regs sum_of_blocks(const Regs& limbs, int first, int second) {
    Regs sum;
    for (int k = 0; k < length_; ++k)
      sum.push(program_.add(limbs[(first * length_) + k],
                            first == second ? kZero : limbs[(second * length_) + k]));
    return sum;
  }

  constexpr Regs block_product(int first, int second, const Regs& start) {
    const Regs left = sum_of_blocks(a_, first, second);
    const Regs right = a_[0] == b_[0] ? left : sum_of_blocks(b_, first, second);
    if (length_ == 1)
      return {.item = {program_.emit_op(planner_.multiply_op(), left[0], right[0], start[0])}};
    return schoolbook(planner_, left, right, start);
  }

  const Planner& planner_;
  Program& program_;
  const Regs& a_;
  const Regs& b_;
  int blocks_;
  int length_;
  bool golden_;
  Regs own_;  // block i's product starts at 2 * i * length_
};

// With h^2 = h + 1, the product is lower + upper + h (sums - lower). Doubles are signed, so nothing has to be
// shown to cancel; but each includes its weight, so terms are added with a scale.
constexpr Regs golden_on_doubles(const Planner& planner, const Regs& a, const Regs& b) {
  const int length = a.size / 2;
  const int half = planner.format.weight(length);
  const auto plus = [&](Reg sum, Reg x, int halves) {
    return planner.add_multiple(sum, x, 1, halves * half);
  };
  const auto minus = [&](Reg x, Reg y) { return planner.program.emit_op(Op::float_sub, x, y); };
  const auto product = [&](int scale, const auto& limb) {
    Regs x;
    Regs y;
    while (x.size < length) x.push(limb(a, x.size));
    while (y.size < length) y.push(a[0] == b[0] ? x[y.size] : limb(b, y.size));
    Columns columns(planner, {}, scale);
    Schoolbook(planner, x, y, a[0] == b[0])(columns);
    return columns.sum();
  };
  const Regs upper = product(2 * half, [&](const Regs& limbs, int k) { return limbs[length + k]; });
  const Regs sums =
      product(0, [&](const Regs& limbs, int k) { return plus(limbs[k], limbs[length + k], -1); });
  const Regs lower = product(0, [&](const Regs& limbs, int k) { return limbs[k]; });

  Regs columns{.size = a.size};
  for (int k = 0; k < length; ++k) {
    const int next = length + k;
    columns[k] = plus(plus(lower[k], upper[k], -2), minus(sums[next], lower[next]), -1);
    columns[next] = plus(plus(sums[next], upper[next], -2), minus(sums[k], lower[k]), 1);
  }
  return columns;
}

constexpr Regs karatsuba(const Planner& planner, const Regs& a, const Regs& b) {
  if (!planner.format.floating()) return Karatsuba(planner, a, b).columns;
  if (!planner.format.toeplitz()) return golden_on_doubles(planner, a, b);
  return a[0] == b[0] ? schoolbook(planner, a, b) : Toeplitz(planner, a, b).sum();
}

}  // namespace limbwise::detail
