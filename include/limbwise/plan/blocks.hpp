// Programs for fields too long to unroll. Each works on one block of limbs, and a loop runs it along an
// element. Elements are integer limbs on every multiplier, fully carried and below 2p, in Montgomery form.
//
// Operand 0 is the block that a program makes. A loop's proof is an induction: what one step passes on must
// be within what the next step's proof assumes.
#pragma once

#include "limbwise/plan/kernel.hpp"

namespace limbwise::detail {

// The limbs of an element hold at least 16p, so a product of two values below 2p is again below 2p.
inline constexpr int kSpareBitsInLoops = 4;

class BlockPrograms {
 public:
  enum class Kind : std::uint8_t {
    head,       // quotients; upper columns, columns, x, y, shared modulus
    body,       // finished columns; upper columns, columns, x, y, shared modulus, quotients
    bare_body,  // the same, where that block of the modulus is zero
    finish,     // limbs; carry, columns, shared modulus
    add,        // limbs; carry, x, y, shared addend
    subtract,   // limbs; carry, x, y
    add_back,   // limbs; carry, x, a carry that cancels the addend, shared addend
  };

  // A block as a format of its own.
  static constexpr Format block_format(Format whole) {
    whole.limbs = whole.block;
    whole.prime.bits = (whole.block * whole.radix_numerator) - 1;
    return whole;
  }

  // The low blocks of p + 1 that are zero. If there are any, products take p + 1 for the modulus.
  static constexpr int zero_blocks(const Format& whole) {
    return (whole.prime.value() + Integer(1)).trailing_zeros() / whole.weight(whole.block);
  }

  // Lifts FMA's signed columns above zero. Each limb lends it to the one below.
  static constexpr Word first_carry_of_finish(const Format& whole) {
    return whole.floating() ? Word{1} << (kBiasBits - whole.radix_numerator) : 0;
  }

  constexpr explicit BlockPrograms(const Format& whole) : whole_(whole), format_(block_format(whole)) {
    // The head's carry aside, what a step adds to a column does not depend on what the column holds.
    upper_.size = columns_.size = whole.block;
    upper_ = measure(Kind::body).upper;
    const Bounds growth = measure(Kind::body).made;
    const int rows = whole.limbs / whole.block;
    for (int i = 0; i < whole.block; ++i) {
      upper_[i] *= 1 + 0x1p-6;
      upper_[i] += i == 0 ? pow2(whole.radix_numerator) : 0;
      growth_[i] = growth[i] * (1 + 0x1p-6) + pow2(whole.radix_numerator);
      columns_[i] = (rows - 1) * growth_[i];
    }
  }

  [[nodiscard]] constexpr Built build(Kind kind) const {
    Built built{.program = Program(whole_.multiplier), .bounds = {}};
    const Passed passed = emit_op(built.program, kind);
    for (int i = 0; i < passed.upper.size; ++i) {
      const bool column_holds = kind == Kind::head || passed.made[i] <= columns_[i] + growth_[i];
      if (passed.upper[i] > upper_[i] || !column_holds) built.program.refuse();
    }
    return built;
  }

 private:
  static constexpr int kBiasBits = 51;

  struct Passed {
    Bounds made;
    Bounds upper;
  };

  [[nodiscard]] constexpr Passed measure(Kind kind) const {
    Program program(whole_.multiplier);
    return emit_op(program, kind);
  }

  constexpr Passed emit_op(Program& program, Kind kind) const {
    const Planner planner(program, format_);
    if (kind == Kind::head) return head(planner);
    if (kind == Kind::body || kind == Kind::bare_body) return body(planner, kind == Kind::body);
    Planner integers = planner;
    if (whole_.floating()) integers.format.multiplier = Multiplier::int32;
    carry_along(integers, kind == Kind::finish ? lifted_columns(planner) : sums(integers, kind));
    return {};
  }

  [[nodiscard]] constexpr Regs limbs(const Planner& planner, int operand, Op op = Op::input) const {
    Regs regs;
    const Range range{.low = 0, .high = pow2(whole_.radix_numerator) - 1, .scale = 0};
    while (regs.size < whole_.block)
      regs.push(
          planner.program.emit_op(op, kZero, kZero, kZero, operand, static_cast<Word>(regs.size), range));
    return regs;
  }

  [[nodiscard]] constexpr Regs factors(const Planner& planner, int operand, Op op = Op::input) const {
    Regs regs = limbs(planner, operand, op);
    for (int i = 0; i < regs.size && whole_.floating(); ++i)
      regs[i] = planner.program.emit_op(Op::to_float, regs[i], kZero, kZero, format_.weight(i));
    return regs;
  }

  static constexpr Bounds store(const Planner& planner, int operand, const Regs& regs) {
    for (int i = 0; i < regs.size; ++i) planner.program.output(operand, i, regs[i]);
    return checked_output(planner, regs);
  }

  // On FMA, upper columns come down to the weights of the next block's lower ones.
  [[nodiscard]] constexpr Bounds store_upper(const Planner& planner, Regs upper) const {
    for (int i = 0; i < whole_.block && whole_.floating(); ++i)
      upper[i] = planner.add_multiple(kZero, upper[i], 1, -format_.weight(whole_.block));
    upper.size = whole_.block;
    return store(planner, 1, upper);
  }

  [[nodiscard]] constexpr Bounds quotient_bounds() const {
    Bounds bounds;
    while (bounds.size < whole_.block)
      bounds.push(whole_.floating() ? pow2(whole_.radix_numerator - 1) : pow2(whole_.radix_numerator) - 1);
    return bounds;
  }

  [[nodiscard]] constexpr Passed head(const Planner& planner) const {
    Divisor divisor{.digits = {}, .factors = {}, .minus_inverse = 0 - word_inverse(whole_.prime.words[0])};
    if (zero_blocks(whole_) > 0) {
      divisor.digits[0] = {.magnitude = 1, .negative = true};
    } else {
      divisor.factors = factors(planner, 5, Op::shared);
    }
    MontgomeryRows rows(planner, divisor, load_limbs(planner, 2, columns_), whole_.block, 0);
    const Regs x = factors(planner, 3);
    const Regs upper = rows.run(Schoolbook(planner, x, factors(planner, 4), false));
    if (!within(store(planner, 0, rows.quotients), quotient_bounds())) planner.program.refuse();
    return {.made = {}, .upper = store_upper(planner, upper)};
  }

  [[nodiscard]] constexpr Passed body(const Planner& planner, bool with_modulus) const {
    const Regs before = load_limbs(planner, 1, upper_);
    Columns columns(planner, add(planner, before, load_limbs(planner, 2, columns_)));
    const Regs x = factors(planner, 3);
    Schoolbook(planner, x, factors(planner, 4), false)(columns);
    if (with_modulus) {
      const Regs modulus = factors(planner, 5, Op::shared);
      Schoolbook(planner, load_limbs(planner, 6, quotient_bounds()), modulus, false)(columns);
    }
    Regs lower = columns.sum();
    const Regs upper = take_upper(lower, whole_.block);
    const Bounds made = store(planner, 0, lower);
    return {.made = made, .upper = store_upper(planner, upper)};
  }

  // FMA's quotients are signed, so its product lies between -p and p, and takes p as well as the bias.
  [[nodiscard]] constexpr Regs lifted_columns(const Planner& planner) const {
    Bounds last = columns_;
    for (int i = 0; i < last.size; ++i) last[i] += growth_[i];
    Regs columns = load_limbs(planner, 2, last);
    if (!whole_.floating()) return columns;
    const Regs modulus = limbs(planner, 3, Op::shared);
    const Word bias = (Word{1} << kBiasBits) - first_carry_of_finish(whole_);
    for (int i = 0; i < columns.size; ++i) {
      const Reg lifted = planner.add(columns[i], planner.constant(bias, format_.weight(i)));
      columns[i] = planner.program.add(
          planner.program.emit_op(Op::to_integer, lifted, kZero, kZero, format_.weight(i)), modulus[i]);
    }
    return columns;
  }

  [[nodiscard]] constexpr Regs sums(const Planner& planner, Kind kind) const {
    Program& program = planner.program;
    const Regs x = limbs(planner, 2);
    if (kind == Kind::add_back) {
      const Reg cancel =
          program.emit_op(Op::spread, program.low_bits(load_operand<RawWords<1>>(planner, 3)[0], 1));
      return add(planner, x,
                 each_limb(planner, Op::select, {.size = x.size}, limbs(planner, 4, Op::shared), cancel, 0));
    }
    Regs y = limbs(planner, 3);
    if (kind == Kind::add) return add(planner, add(planner, x, y), limbs(planner, 4, Op::shared));
    const Reg ones = program.constant(low_mask(whole_.radix_numerator));
    for (int i = 0; i < y.size; ++i) y[i] = program.emit_op(Op::sub, ones, y[i]);
    return add(planner, x, y);
  }

  constexpr void carry_along(const Planner& planner, const Regs& sums) const {
    Program& program = planner.program;
    const double limit = pow2(whole_.multiplier == Multiplier::int32 ? 40 : 20);
    Halves digit{.low = kZero, .high = program.input(1, 0, {.low = 0, .high = limit, .scale = 0})};
    for (int i = 0; i < sums.size; ++i) {
      digit = planner.split(program.add(sums[i], digit.high), 0, whole_.radix_numerator);
      program.output(0, i, digit.low);
    }
    if (program.range(digit.high).high > limit) program.refuse();
    program.output(1, 0, digit.high);
  }

  Format whole_;
  Format format_;
  Bounds upper_;    // what a step passes to the next in its row
  Bounds growth_;   // what a row adds to a column
  Bounds columns_;  // what a column holds before the last row
};

template <class Plan>
inline constexpr BlockPrograms kBlockPrograms(Plan::kFormat);

template <class Plan, BlockPrograms::Kind Which>
struct BlockKernel {
  static constexpr Built kBuilt = kBlockPrograms<Plan>.build(Which);
  static constexpr bool kProved = kBuilt.program.proved;
};

}  // namespace limbwise::detail
