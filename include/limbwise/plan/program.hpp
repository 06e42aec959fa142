// A straight-line program, proved as it grows.
#pragma once

#include "limbwise/plan/proof.hpp"

namespace limbwise::detail {

// Those of a product, with room for its carries.
inline constexpr int kMaxColumns = (2 * kMaxLimbs) + 8;

// Limbs or columns.
using Regs = List<Reg, kMaxColumns>;

class Program {
 public:
  static constexpr int kCapacity = 1 << 14;

  constexpr explicit Program(Multiplier multiplier)
      : register_limit_(multiplier == Multiplier::int64 ? 0x1p128 : 0x1p64) {
    emit_op(Op::constant);
  }

  // The only way to make an instruction, so none escapes the proof. After a fault everything is kZero, which
  // lets a generator run to its end without checks of its own.
  constexpr Reg emit_op(Op op, Reg a = kZero, Reg b = kZero, Reg c = kZero, int shift = 0, Word immediate = 0,
                        const Range& given = {}) {
    if (!proved || size == kCapacity) return refuse();
    Instruction step{op, a, b, c, shift, immediate, given};
    const Verdict verdict = prove(code, step, register_limit_);
    if (!verdict.exact) return refuse();
    step.range = verdict.range;
    code[size] = step;
    return size++;
  }

  // Appends a proved program, whose inputs `source` must map to registers within the ranges that it assumed.
  // Returns what that program would have stored.
  template <class Source>
  constexpr Regs splice(const Program& part, const Source& source) {
    Regs stored;
    if (!part.proved || size + part.size > kCapacity) refuse();
    Reg* const moved = new Reg[static_cast<std::size_t>(part.size)]{};
    for (int i = 1; i < part.size && proved; ++i) {
      const Instruction& step = part.code[i];
      if (step.op == Op::input) {
        moved[i] = source(step.shift, step.immediate);
        // A compiler spills less if each part loads its own operands.
        if (code[moved[i]].op == Op::input) moved[i] = append(code[moved[i]]);
      } else if (step.op == Op::output) {
        stored.push(moved[step.a]);
      } else {
        moved[i] = append(
            {step.op, moved[step.a], moved[step.b], moved[step.c], step.shift, step.immediate, step.range});
      }
    }
    delete[] moved;
    return stored;
  }

  // For a rewriting of a proved program, which answers for the instruction's range itself.
  constexpr Reg append(const Instruction& step) {
    if (size == kCapacity) return refuse();
    code[size] = step;
    return size++;
  }

  constexpr Reg refuse() {
    proved = false;
    return kZero;
  }

  // Whether the two differ in their ranges alone. Those also choose the code for 128-bit registers.
  [[nodiscard]] constexpr bool runs_like(const Program& other) const {
    bool same = size == other.size && register_limit_ == 0x1p64;
    for (int i = 0; i < size && same; ++i) {
      const Instruction& x = code[i];
      const Instruction& y = other.code[i];
      same = x.op == y.op && x.a == y.a && x.b == y.b && x.c == y.c && x.shift == y.shift &&
             x.immediate == y.immediate;
    }
    return same;
  }

  [[nodiscard]] constexpr const Range& range(Reg reg) const { return code[reg].range; }
  [[nodiscard]] constexpr double register_limit() const { return register_limit_; }

  constexpr Reg input(int operand, int word, const Range& range) {
    return emit_op(Op::input, kZero, kZero, kZero, operand, static_cast<Word>(word), range);
  }
  constexpr void output(int operand, int word, Reg value) {
    emit_op(Op::output, value, kZero, kZero, operand, static_cast<Word>(word));
  }
  constexpr Reg constant(Word value) { return emit_op(Op::constant, kZero, kZero, kZero, 0, value); }
  constexpr Reg float_constant(Word value, int scale, bool negative = false) {
    if (value >= kSignBit) return refuse();
    return emit_op(Op::float_constant, kZero, kZero, kZero, scale, negative ? value | kSignBit : value);
  }

  constexpr Reg add(Reg a, Reg b, Op op = Op::add) {
    if (a == kZero) return b;
    return b == kZero ? a : emit_op(op, a, b);
  }
  constexpr Reg shift_left(Reg a, int bits) {
    return a == kZero || bits == 0 ? a : emit_op(Op::shift_left, a, kZero, kZero, bits);
  }
  constexpr Reg shift_right(Reg a, int bits) {
    if (range(a).high < pow2(bits)) return kZero;
    return bits == 0 ? a : emit_op(Op::shift_right, a, kZero, kZero, bits);
  }
  constexpr Reg low_bits(Reg a, int bits) {
    return range(a).high < pow2(bits) ? a : emit_op(Op::low_bits, a, kZero, kZero, bits);
  }

  Instruction code[kCapacity]{};
  int size = 0;
  bool proved = true;

 private:
  double register_limit_;
};

}  // namespace limbwise::detail
