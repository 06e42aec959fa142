// Collects limb products by column, and emits their sums in an order that suits the multiplier.
#pragma once

#include "limbwise/plan/float_column.hpp"

namespace limbwise::detail {

class Columns {
 public:
  // Column k holds start[k] to begin with. On FMA it stands at its weight plus `scale`.
  constexpr explicit Columns(const Planner& planner, const Regs& start = {}, int scale = 0)
      : planner_(planner), program_(planner.program), sums_(start), scale_(scale) {}

  // Adds x * y, which stands `shift` bits above the column's weight, once or twice.
  constexpr void add_product(int column, Reg x, Reg y, int shift = 0, bool twice = false) {
    if (x == kZero || y == kZero) return;
    if (planner_.format.floating()) {
      push(
          {.x = twice ? doubled(x) : x, .y = y, .op = Op::float_round_mul_add, .column = column, .shift = 0});
      return;
    }
    shift += twice ? 1 : 0;
    // One doubled factor serves a whole row. IFMA factors have no room, and their high halves need a shift
    // of the sum anyway.
    const bool halves = !planner_.one_multiply(program_.range(x), program_.range(y));
    for (; shift > 0 && !halves && 2 * program_.range(x).high < planner_.factor_limit(); --shift)
      x = doubled(x);
    push({.x = x, .y = y, .op = planner_.multiply_op(), .column = column, .shift = shift});
    if (planner_.format.multiplier != Multiplier::ifma ||
        (program_.range(x) * program_.range(y)).high < 0x1p52)
      return;
    shift += 52 - planner_.format.spacing(column);
    push({.x = x, .y = y, .op = Op::mul52_high_add, .column = column + 1, .shift = shift});
  }

  // Adds x * y for a constant y, whose integer is `value` and whose scale is `scale`. Takes no multiplier
  // where an addition or a shift is as good.
  constexpr void add_multiple(int column, Reg x, Reg y, Word value, int scale, int shift = 0) {
    const Format& format = planner_.format;
    const bool shifts = std::has_single_bit(value) && (value == 1 || format.multiplier != Multiplier::int64);
    const double factor = static_cast<double>(value) * pow2(shift);
    const int weight = format.weight(column) + scale_ + shift - scale;
    if (value != 0 && (format.floating() || shifts) &&
        planner_.has_room(x, weight, value == 1 ? factor : 16 * factor)) {
      sums_[column] =
          planner_.add_multiple(sums_[column], x, format.floating() ? value : value << shift, scale);
      if (column >= count_) count_ = column + 1;
    } else {
      add_product(column, x, y, shift);
    }
  }

  // Emits the sums. Within a group of columns, products keep the order of their adding.
  constexpr Regs sum() {
    // The factors of Karatsuba's blocks fit the registers if the sums leave them room.
    const bool in_blocks = planner_.format.karatsuba > 1 && planner_.format.montgomery();
    const int group = in_blocks ? 1 : columns_in_flight();
    // From the top, since the upper columns have yet to be folded.
    for (int end = count_; end > 0 && program_.proved; end -= group) {
      const int begin = end > group ? end - group : 0;
      emit_op(begin, end, planner_.format.goal != Goal::latency);
      for (int k = end - 1; k >= begin; --k) close(k);
    }
    if (sums_.size < count_) sums_.size = count_;
    if (sums_[sums_.size] != kZero) ++sums_.size;
    return sums_;
  }

  // For products that depend on earlier columns: emits those added so far, and leaves the columns open.
  constexpr void flush() {
    emit_op(lowest_, count_, false);
    terms_.size = 0;
    shifts_ = 0;
    lowest_ = count_;
  }

  // The sum of a column whose products have been emitted, and whose lower neighbour is closed.
  constexpr Reg close(int column) {
    const FloatColumn sum = std::exchange(floats_[column], {});
    Reg& next = sums_[column + 1];
    if (sum.minus_high != kZero && next != kZero) {
      next = program_.emit_op(Op::float_sub, next, sum.minus_high);
    } else if (sum.rounded != kZero) {
      next = planner_.add_carry(next, sum.high(planner_));
    }
    return sums_[column];
  }

  [[nodiscard]] constexpr Reg so_far(int column) const { return sums_[column]; }
  constexpr void add(int column, Reg x) { sums_[column] = planner_.add(sums_[column], x); }

  // Enough to cover the multiplier's latency, few enough for the registers.
  [[nodiscard]] constexpr int columns_in_flight() const {
    const Format& format = planner_.format;
    if (format.multiplier == Multiplier::int64) return 1;
    if (!format.floating()) return 5;
    if (format.montgomery()) return 6;
    // A short product's factors then stay in registers, and other work covers its latency.
    const bool short_factors = format.limbs <= 6 || is_golden(format);
    return short_factors && format.goal != Goal::latency ? 3 : 4;
  }

 private:
  static constexpr int kMaxTerms = 2 * kMaxLimbs * kMaxLimbs;

  struct Term {
    Reg x;
    Reg y;
    Op op;
    int column;
    int shift;
  };

  struct Doubled {
    Reg from;
    Reg to;
  };

  constexpr void push(const Term& term) {
    terms_.push(term);
    if (term.column >= count_) count_ = term.column + 1;
    if (term.column < lowest_) lowest_ = term.column;
    if (term.shift < 0 || term.shift >= kWordBits)
      program_.refuse();
    else
      shifts_ |= Word{1} << term.shift;
  }

  constexpr Reg doubled(Reg x) {
    for (const Doubled& known : doubled_) {
      if (known.from == x) return known.to;
    }
    doubled_.push(
        {.from = x, .to = planner_.format.floating() ? planner_.add(x, x) : program_.shift_left(x, 1)});
    return doubled_[doubled_.size - 1].to;
  }

  constexpr void emit_op(int begin, int end, bool horner) {
    if (planner_.format.floating()) {
      sum_floats(begin, end);
    } else {
      sum_integers(begin, end, horner);
    }
  }

  // Horner's rule over the shifts costs the fewest operations; a separate sum for each has a shorter chain.
  constexpr void sum_integers(int begin, int end, bool horner) {
    Regs partial;
    for (Word rest = shifts_; rest != 0;) {
      const int shift = bit_length(rest) - 1;
      rest ^= Word{1} << shift;
      for (int k = begin; k < end && shift == 0; ++k) {
        if (partial[k] == kZero) std::swap(partial[k], sums_[k]);
      }
      for (const Term& term : terms_) {
        if (term.column >= begin && term.column < end && term.shift == shift)
          partial.item[term.column] = program_.emit_op(term.op, term.x, term.y, partial.item[term.column]);
      }
      const int next_shift = horner && rest != 0 ? bit_length(rest) - 1 : 0;
      for (int k = begin; k < end; ++k) {
        partial[k] = program_.shift_left(partial[k], shift - next_shift);
        if (horner && rest != 0) continue;
        sums_[k] = program_.add(sums_[k], partial[k]);
        partial[k] = kZero;
      }
    }
  }

  constexpr void sum_floats(int begin, int end) {
    for (const Term& term : terms_) {
      const int k = term.column;
      if (k < begin || k >= end) continue;
      if (floats_[k].rounded == kZero)
        floats_[k] = FloatColumn::start(planner_, planner_.format.weight(k + 1) + scale_);
      sums_.item[k] = planner_.add(sums_.item[k], floats_[k].add(program_, term.x, term.y));
    }
  }

  const Planner& planner_;
  Program& program_;
  Regs sums_;
  int scale_;
  FloatColumn floats_[kMaxColumns];
  List<Term, kMaxTerms> terms_;
  List<Doubled, 4 * kMaxLimbs> doubled_;

  Word shifts_ = 0;  // the set of the terms' shifts
  int lowest_ = 0;
  int count_ = 0;
};

}  // namespace limbwise::detail
