// An instruction in the form that selects a unit's code for it.
#pragma once

#include "limbwise/plan/program.hpp"

namespace limbwise::detail {

// Leaves the registers out, so that all instructions of one kind share an instantiation.
struct Step {
  Op op = Op::constant;
  bool wide_operands = false;  // some operand may pass 64 bits
  bool wide_result = false;
  bool accumulates = false;  // operand c is not kZero
  bool afresh = false;       // a load that the compiler may not merge with an earlier one
  bool lands = false;        // after a jump
  int shift = 0;
  Word immediate = 0;
};

// After one miss in its micro-op cache, Zen decodes at half speed until the next jump. So long programs jump
// to their next instruction this often.
inline constexpr int kStepsBetweenJumps = 128;

constexpr Step step_at(const Program& program, int index, bool spills_planned) {
  const Instruction& made = program.code[index];
  const auto wide = [&](Reg reg) {
    const Instruction& source = program.code[reg];
    return source.range.high >= 0x1p64 && source.op != Op::input && source.op != Op::insert &&
           source.op != Op::spread;
  };
  const bool scalar = program.register_limit() > 0x1p64;
  return {
      .op = made.op,
      .wide_operands = scalar && (wide(made.a) || wide(made.b) || wide(made.c)),
      .wide_result = scalar && wide(index),
      .accumulates = made.c != kZero,
      .afresh = spills_planned && is_load(made.op) && index != kZero,
      .lands = program.size > 8 * kStepsBetweenJumps && index % kStepsBetweenJumps == kStepsBetweenJumps - 1,
      .shift = made.shift,
      .immediate = made.immediate};
}

// The compiler may not look through these results. Otherwise -ffast-math would reassociate roundings away,
// and shifts and adds would merge into a slow 64-bit multiplication.
constexpr bool is_hidden(const Step& step) {
  return (step.op > Op::float_constant && step.op < Op::select) || step.op == Op::float_scale_lanes ||
         step.op == Op::shift_left || step.op == Op::low_product ||
         (step.op == Op::mul32_add && !step.accumulates);
}

// These keep their order, so that columns are summed as the plan chose.
constexpr bool is_pinned(const Step& step) {
  return (step.op == Op::mul32_add && step.accumulates) || step.op == Op::float_add;
}

// A step that loads afresh then reads this memory, and not the compiler's copy of it.
LIMBWISE_INLINE void keep_in_memory(const Word* words) { asm volatile("" : : "r"(words)); }

// Otherwise g++ may hold an object in registers too, and copy it around each call that takes it.
template <class Object>
LIMBWISE_INLINE void forget_contents(Object& object) {
  asm("" : "+m"(object));
}

// Makes the compiler evaluate an index, so that the program itself never reaches the object file.
template <int Value>
inline constexpr int kForced = Value;

}  // namespace limbwise::detail
