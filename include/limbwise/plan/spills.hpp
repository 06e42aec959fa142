// Decides which of a long program's values stay in registers. Compilers do that badly for thousands of
// instructions without a branch, where it is enough to look ahead to each value's next use.
#pragma once

#include "limbwise/core/list.hpp"
#include "limbwise/plan/program.hpp"

namespace limbwise::detail {

// The operand that holds spilled values.
inline constexpr int kSpillOperand = -1;

// A longer program might exceed clang's constexpr step limit.
inline constexpr int kMostToSpill = 3500;

struct Spilt {
  Program program;
  Word slot_count;  // in kSpillOperand
};

// Rewrites a proved program with every load and store spelt out. It only moves values, so the proof stands.
// After the first output, only outputs may read an input.
class Spilling {
 public:
  constexpr Spilling(Spilt& target, const Program& source, int registers)
      : source_(source),
        target_(target.program),
        slots_(target.slot_count),
        registers_(registers),
        storage_(source.size) {
    merge_repeats();
    find_uses();
    for (now_ = 1; now_ < source.size; ++now_) {
      if (values_[now_].runs) rewrite();
    }
    if (!source.proved) target_.refuse();
  }

 private:
  static constexpr int kNever = 2 * Program::kCapacity;
  // A value that is used again within so many instructions is worth a register.
  static constexpr int kNear = 10;

  // Of one instruction of the source.
  struct Value {
    Reg same;          // the first that gives this value
    Reg operand[3];    // in those terms
    int use_after[3];  // when each operand is next used
    int next_use;
    int output;        // the first instruction that stores it, or 0
    Reg held;          // its register in the target, or kZero
    Instruction home;  // loads it, if it is `in_memory`
    bool in_memory;
    bool runs;
  };

  // A formula repeats loads, and the preparation of a factor that two products share.
  constexpr void merge_repeats() {
    constexpr Word kBuckets = 2 * kMostToSpill;
    Reg firsts[kBuckets]{};
    for (int i = 1; i < source_.size; ++i) {
      const Instruction& step = source_.code[i];
      Value& value = values_[i];
      value.operand[0] = values_[step.a].same;
      value.operand[1] = values_[step.b].same;
      value.operand[2] = values_[step.c].same;
      value.next_use = kNever;
      value.home = step;
      value.in_memory = is_load(step.op);
      const int mixed =
          (value.operand[0] * 3571) + (value.operand[1] * 211) + (value.operand[2] * 13) + (step.shift * 97);
      for (Word at = (step.immediate * 31) + static_cast<Word>(mixed); value.same == kZero; ++at) {
        Reg& first = firsts[at % kBuckets];
        if (first == kZero) first = i;
        if (first == i || repeats(value, values_[first])) value.same = first;
      }
    }
  }

  static constexpr bool repeats(const Value& x, const Value& y) {
    return x.home.op == y.home.op && x.home.shift == y.home.shift && x.home.immediate == y.home.immediate &&
           x.operand[0] == y.operand[0] && x.operand[1] == y.operand[1] && x.operand[2] == y.operand[2];
  }

  constexpr void find_uses() {
    for (int i = source_.size - 1; i > 0; --i) {
      const Instruction& step = source_.code[i];
      Value& value = values_[i];
      value.runs = step.op == Op::output || (value.next_use != kNever && !value.in_memory);
      if (!value.runs) continue;
      for (int k = 0; k < 3; ++k) value.use_after[k] = values_[value.operand[k]].next_use;
      for (const Reg used : value.operand) {
        values_[used].next_use = i;
        const Instruction& made = source_.code[used];
        if (made.op == Op::input && last_read_[made.immediate] == 0) last_read_[made.immediate] = i;
      }
      if (step.op != Op::output) continue;
      values_[value.operand[0]].output = i;
      // By then an input's place may have been written.
      values_[value.operand[0]].in_memory = false;
    }
  }

  constexpr void rewrite() {
    Value& value = values_[now_];
    Instruction step = source_.code[now_];
    bool frees_register = step.op == Op::output;
    for (int k = 0; k < 3; ++k) {
      const Reg reg = value.operand[k];
      if (reg == kZero) continue;
      if (values_[reg].held == kZero && value.use_after[k] - now_ <= kNear) load(reg);
      // That takes two instructions, and the first needs a register too.
      const bool added_later = step.op == Op::mul32_add && k == 2;
      if (values_[reg].held != kZero && value.use_after[k] == kNever && !added_later) frees_register = true;
    }
    if (!frees_register) make_room();
    step.a = read(value.operand[0]);
    step.b = read(value.operand[1]);
    step.c = read(value.operand[2]);
    value.held = target_.append(step);
    for (int k = 0; k < 3; ++k) {
      if (value.operand[k] != kZero) pass(value.operand[k], value.use_after[k]);
    }
    if (step.op != Op::output) resident_.push(now_);
  }

  // A value without a register comes straight from memory, or by way of the result's register.
  constexpr Reg read(Reg reg) {
    return reg == kZero || values_[reg].held != kZero ? values_[reg].held : target_.append(values_[reg].home);
  }

  constexpr void load(Reg reg) {
    make_room();
    values_[reg].held = target_.append(values_[reg].home);
    resident_.push(reg);
  }

  constexpr void pass(Reg reg, int next_use) {
    Value& value = values_[reg];
    value.next_use = next_use;
    if (next_use != kNever) return;
    if (value.held != kZero) release(reg);
    if (std::exchange(value.in_memory, false) && value.home.op == Op::input &&
        value.home.shift == kSpillOperand)
      vacant_.push(value.home.immediate);
  }

  constexpr void release(Reg reg) {
    int at = 0;
    while (resident_.item[at] != reg) ++at;
    resident_.item[at] = resident_.item[--resident_.size];
    values_[reg].held = kZero;
  }

  // Gives up the value that is needed last. One that is in memory already counts as twice as far.
  constexpr void make_room() {
    if (resident_.size < registers_) return;
    Reg victim = kZero;
    int furthest = 0;
    for (const Reg reg : resident_) {
      const int distance = (values_[reg].next_use - now_) * (values_[reg].in_memory ? 2 : 1);
      if (distance > furthest) {
        furthest = distance;
        victim = reg;
      }
    }
    if (!values_[victim].in_memory) store(victim);
    release(victim);
  }

  // A finished result goes straight to its place, once no operand that might share that is still to be read.
  constexpr void store(Reg reg) {
    Value& value = values_[reg];
    Instruction step = source_.code[value.output];
    const bool finished = value.next_use == value.output && values_[value.output].use_after[0] == kNever;
    if (finished && last_read_[step.immediate] < now_) {
      values_[value.output].runs = false;
    } else {
      const Word slot = vacant_.size > 0 ? vacant_.pop() : slots_++;
      step = {Op::output, kZero, kZero, kZero, kSpillOperand, slot, source_.range(reg)};
    }
    value.home = {Op::input, kZero, kZero, kZero, step.shift, step.immediate, step.range};
    value.in_memory = true;
    step.a = value.held;
    target_.append(step);
  }

  const Program& source_;
  Program& target_;
  Word& slots_;
  int registers_;

  Allocation<Value> storage_;
  Value* values_ = storage_.item;
  int now_ = 0;
  int last_read_[kMaxColumns]{};  // of each word, in any operand
  List<Reg, 32> resident_;
  List<Word, Program::kCapacity / 2> vacant_;
};

template <class Kernel, int Registers>
struct WithSpills {
  static constexpr Spilt kBuilt = [] {
    Spilt spilt{.program = Program(Multiplier::int32), .slot_count = 0};
    const Spilling spilling(spilt, Kernel::kBuilt.program, Registers);
    return spilt;
  }();
  static constexpr bool kProved = kBuilt.program.proved;
};

template <class Kernel>
concept HasSpills = requires { Kernel::kBuilt.slot_count; };

}  // namespace limbwise::detail
