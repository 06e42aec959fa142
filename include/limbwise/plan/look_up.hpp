// Programs that read every entry of a table, and keep the one that each lane's secret digit names.
#pragma once

#include "limbwise/plan/kernel.hpp"

namespace limbwise::detail {

// Digits run from -8 to 7, and are stored plus 8. A table has an entry for each magnitude but 0.
inline constexpr int kSignedDigitBits = 4;
inline constexpr int kMagnitudes = 1 << (kSignedDigitBits - 1);

// From the digit in operand 2 to masks. Word k of operand 0 is set if its magnitude is above k, and operand 1
// unless it is negative.
struct DigitMasks {
  static constexpr Built kBuilt = [] {
    Built built{.program = Program(Multiplier::int32), .bounds = {}};
    Program& program = built.program;
    constexpr Word kRadix = Word{1} << kSignedDigitBits;
    const Reg digit = program.input(2, 0, {.low = 0, .high = kRadix - 1, .scale = 0});
    const Reg positive = program.emit_op(Op::spread, program.shift_right(digit, kSignedDigitBits - 1));
    const Reg rest = program.low_bits(digit, kSignedDigitBits - 1);
    const Reg magnitude = program.emit_op(
        Op::select, rest, program.emit_op(Op::sub, program.constant(kRadix / 2), rest), positive);
    program.output(1, 0, positive);
    for (int entry = 1; entry <= kMagnitudes; ++entry) {
      const Reg raised = program.add(magnitude, program.constant(kRadix - static_cast<Word>(entry)));
      program.output(0, entry - 1,
                     program.emit_op(Op::spread, program.shift_right(raised, kSignedDigitBits)));
    }
    return built;
  }();
  static constexpr bool kProved = kBuilt.program.proved;
};

// Selects `Count` words under those masks. For magnitude k from 1, word i is word (i * kMagnitudes + k - 1) *
// Stride of operand 2, which `Load` reads. For 0 it is word i of operand 3, in every lane.
template <int Count, Op Load, int Stride>
struct SelectEntry {
  static constexpr Built kBuilt = [] {
    Built built{.program = Program(Multiplier::int32), .bounds = {}};
    Program& program = built.program;
    Regs masks;
    while (masks.size < kMagnitudes) masks.push(program.input(1, masks.size, kAnyWord));
    for (int i = 0; i < Count; ++i) {
      Reg word = program.emit_op(Op::shared, kZero, kZero, kZero, 3, static_cast<Word>(i), kAnyWord);
      for (int k = 0; k < kMagnitudes; ++k) {
        const auto index = static_cast<Word>((i * kMagnitudes) + k) * Stride;
        word = program.emit_op(Op::select, program.emit_op(Load, kZero, kZero, kZero, 2, index, kAnyWord),
                               word, masks[k]);
      }
      program.output(0, i, word);
    }
    return built;
  }();
  static constexpr bool kProved = kBuilt.program.proved;
};

// Exchanges operands 0 and 1, of `Count` words, unless the mask in operand 2 is set.
template <int Count>
struct ExchangeUnless {
  static constexpr Built kBuilt = [] {
    Built built{.program = Program(Multiplier::int32), .bounds = {}};
    Program& program = built.program;
    const Reg keep = program.input(2, 0, kAnyWord);
    for (int i = 0; i < Count; ++i) {
      const Reg first = program.input(0, i, kAnyWord);
      const Reg second = program.input(1, i, kAnyWord);
      program.output(0, i, program.emit_op(Op::select, first, second, keep));
      program.output(1, i, program.emit_op(Op::select, second, first, keep));
    }
    return built;
  }();
  static constexpr bool kProved = kBuilt.program.proved;
};

}  // namespace limbwise::detail
