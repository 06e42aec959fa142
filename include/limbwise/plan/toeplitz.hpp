// Karatsuba's saving on doubles, for a prime 2^k - c. A product with its fold is a matrix (T, U; V, T) of b's
// limbs times the halves (a0; a1), which is T (a0 + a1) + ((U - T) a1; (V - T) a0). Each block is constant
// along its diagonals, so the differences are few. The first block starts the sums of both halves, and these
// need no putting together.
#pragma once

#include "limbwise/plan/fold.hpp"

namespace limbwise::detail {

class Toeplitz {
 public:
  constexpr Toeplitz(const Planner& planner, const Regs& a, const Regs& b)
      : planner_(planner),
        program_(planner.program),
        length_(a.size / 2),
        half_(planner.format.weight(length_)) {
    for (int j = b.size - 1; j > -b.size; --j)
      whole_[j] = j >= 0 ? b[j] : add_folded(planner, kZero, b[j + b.size], planner.format.excess());
    const Reg minus_lowering = program_.float_constant(1, -half_, true);
    for (int j = length_ - 1; j > -b.size; --j)
      differences_[j] = program_.emit_op(Op::float_mul_add, whole_[j + length_], minus_lowering, whole_[j]);
    for (int i = 0; i < length_; ++i) {
      both_.push(planner.add_multiple(a[i], a[length_ + i], 1, -half_));
      upper_.push(a[length_ + i]);
      minus_lower_.push(program_.emit_op(Op::float_sub, kZero, a[i]));
    }
  }

  // One column for each limb, and then what the top one carries.
  constexpr Regs sum() {
    for (int end = length_; end > 0; end -= kGroup) sum_group(end > kGroup ? end - kGroup : 0, end);
    close(length_);
    columns_.size = 2 * length_;
    columns_.push(sums_[columns_.size - 1].high(planner_, half_));
    return columns_;
  }

 private:
  // Columns in flight, in each half.
  static constexpr int kGroup = 3;

  // A matrix's entries, by their column of the product less their limb of a.
  struct Diagonals {
    Reg entry[2 * kMaxLimbs]{};
    constexpr Reg& operator[](int offset) { return entry[kMaxLimbs + offset]; }
  };

  // The upper half's sums stand at the lower half's weights.
  constexpr void sum_group(int begin, int end) {
    const auto add_row = [&](int first, Reg x, Diagonals& matrix, int offset) {
      for (int k = first + begin; k < first + end; ++k)
        columns_[k] = planner_.add(columns_[k], sums_[k].add(program_, x, matrix[k - first - offset]));
    };
    // The proof cannot see the first block cancel, which costs a bit. Rounding a bit higher wins that back.
    for (int k = begin; k < end; ++k)
      sums_[k] = FloatColumn::start(planner_, planner_.format.weight(k + 1) + 1);
    for (int i = length_ - 1; i >= 0; --i) add_row(0, both_[i], whole_, i);
    for (int k = begin; k < end; ++k) {
      sums_[length_ + k] = sums_[k];
      columns_[length_ + k] = columns_[k];
    }
    // Alternating keeps more sums in flight. Without it, a single group's factors stay in registers.
    const bool alternate = length_ > kGroup;
    for (int i = length_ - 1; i >= 0; --i) {
      add_row(length_, minus_lower_[i], differences_, i);
      if (alternate) add_row(0, upper_[i], differences_, length_ + i);
    }
    for (int i = length_ - 1; i >= 0 && !alternate; --i) add_row(0, upper_[i], differences_, length_ + i);
    for (int k = end < length_ ? end : length_ - 1; k > begin; --k) {
      close(length_ + k);
      close(k);
    }
  }

  constexpr void close(int column) {
    const Reg carry = sums_[column - 1].high(planner_, column > length_ ? half_ : 0);
    columns_[column] = column < length_ ? planner_.add_carry(columns_[column], carry)
                                        : planner_.add_multiple(carry, columns_[column], 1, half_);
  }

  const Planner& planner_;
  Program& program_;
  int length_;
  int half_;  // its weight
  Diagonals whole_;
  Diagonals differences_;
  Regs both_;
  Regs upper_;
  Regs minus_lower_;
  FloatColumn sums_[kMaxLimbs];
  Regs columns_;
};

}  // namespace limbwise::detail
