// Unrolls a proved program on one unit. Compiled once for each target; no include guard.
//
// This is the only boundary between portable code and code built for a target. It passes nothing but
// pointers, so the formulas above it are ordinary templates.

namespace limbwise::detail {
namespace {
namespace LIMBWISE_TARGET {

// Operands are arrays of words, Unit::kMaxLanes for each limb. They may overlap: a program
// stores a word only when it has loaded what was there.
template <class Unit>
struct Executor {
  static constexpr int kMaxLanes = Unit::kMaxLanes;
  static constexpr bool kFewRegisters = Unit::kFewRegisters;
  static constexpr int kPlannedRegisters = Unit::kPlannedRegisters;

  static int lanes() { return Unit::lanes(); }

  using Rows = Transposer<kMaxLanes>;

  // Pulls a formula and the programs it runs into one function built for this target.
  template <auto Formula, class... Arguments>
  [[gnu::flatten, gnu::noinline]] static void enter(Arguments&... arguments) {
    record_frame();
    Formula(arguments...);
  }

  template <class Kernel, bool Called = false, class... Cell>
  static inline void run(Cell*... operand) {
    static_assert(Kernel::kProved, "limbwise: no program runs without its proof");
    constexpr auto kSteps = std::make_integer_sequence<int, Kernel::kBuilt.program.size>{};
#if defined(__clang__) || defined(__NO_INLINE__)
    // Here `flatten` is no guarantee, so this may be a frame of its own, with a spill for each instruction.
    if constexpr (!Called && kSteps.size() * kMaxSpillBytes > kUnrecordedBytes) record_frame();
#endif
#ifdef __clang__
    align_stack();
#endif
    // Programs store only to operands that are not const.
    Word* places[] = {nullptr, const_cast<Word*>(operand)...};
    Word** const operands = places - kSpillOperand;
    if constexpr (!kOptimised) {
      run_in_slots<Kernel>(operands, kSteps);
    } else if constexpr (HasSpills<Kernel>) {
      alignas(sizeof(Word) * kMaxLanes) Word spills[(Kernel::kBuilt.slot_count + 1) * kMaxLanes];
      operands[kSpillOperand] = spills;
      if constexpr (!Called) record_frame();
      keep_in_memory(spills);
      (keep_in_memory(operand), ...);
      run_in_registers<Kernel>(operands, kSteps);
    } else {
      run_in_registers<Kernel>(operands, kSteps);
    }
  }

  template <class Kernel, class... Cell>
  [[gnu::flatten, gnu::noinline]] static void call(Cell*... operand) {
    record_frame();
    run<Kernel, true>(operand...);
  }

  // These serve run_inline. `used` keeps the compiler from working out the probe's result without inlining
  // it.
  using Value = typename Unit::Value;

#if defined(__x86_64__) && defined(__clang__)
  [[gnu::used]] static int probe(int value) { return value + 1; }
#endif

  template <class Kernel, int First, class... Cell>
  static inline void run_piece(Value* registers, Cell*... operand) {
    static_assert(Kernel::kProved, "limbwise: no program runs without its proof");
    if constexpr (First == 0) {
      align_stack();
      registers[kZero] = Unit::zero();
    }
    Word* places[] = {nullptr, const_cast<Word*>(operand)...};
    constexpr int kLeft = Kernel::kBuilt.program.size - First;
    unroll<Kernel>(registers, places - kSpillOperand,
                   counted_from<First>(
                       std::make_integer_sequence<int, (kLeft < kStepsInPiece ? kLeft : kStepsInPiece)>{}));
  }

 private:
  // SVE spills whole registers, of up to 2048 bits.
  static constexpr std::size_t kMaxSpillBytes = Unit::kSizeless ? 256 : sizeof(Word) * (kMaxLanes + 1);

  template <int First, int... Index>
  LIMBWISE_HOT static auto counted_from(std::integer_sequence<int, Index...> /*steps*/) {
    return std::integer_sequence<int, First + Index...>{};
  }

  // Without an over-aligned local, clang spills vectors across cache lines.
  LIMBWISE_HOT static void align_stack() {
    alignas(sizeof(Word) * kMaxLanes) char anchor;
    asm volatile("" : "=m"(anchor));
  }

  template <Step S>
  static inline Value execute(Value a, Value b, Value c, Word** operands) {
#ifdef __x86_64__
    if constexpr (S.lands) asm volatile("jmp 1f\n1:");
#endif
    if constexpr (S.afresh) asm volatile("" : : : "memory");
    if constexpr (S.op == Op::input) {
      return Unit::load(operands[S.shift] + (S.immediate * kMaxLanes));
    } else if constexpr (S.op == Op::shared) {
      return Unit::load_shared(operands[S.shift] + S.immediate);
    } else if constexpr (S.op == Op::output) {
      Unit::store(operands[S.shift] + (S.immediate * kMaxLanes), a);
      return a;
    } else {
      return Unit::template apply<S>(a, b, c);
    }
  }

  // Sanitizers check the steps, but would take minutes to instrument these constant indices.
  template <class Kernel, class Registers, int... Index>
  LIMBWISE_HOT __attribute__((no_sanitize("address", "undefined"))) static void unroll(
      Registers& r, Word** operands, std::integer_sequence<int, Index...> /*steps*/) {
    constexpr const Program& kProgram = Kernel::kBuilt.program;

    // An initialiser list, because clang limits the length of a fold expression.
    [[maybe_unused]] const bool done[] = {
        (r[Index] = execute<step_at(kProgram, Index, HasSpills<Kernel>)>(
             r[kForced<kProgram.code[Index].a>], r[kForced<kProgram.code[Index].b>],
             r[kForced<kProgram.code[Index].c>], operands),
         true)...};
  }

  // Without optimisation each register would keep a place of its own, which makes half a megabyte of stack.
  struct WordRow {
    Word word[kMaxLanes];
  };
  struct Held {
    Value value;
  };
  using Slot = std::conditional_t<Unit::kSizeless, WordRow, Held>;

  template <class Kernel, int... Index>
  static void run_in_slots(Word** operands, std::integer_sequence<int, Index...> /*steps*/) {
    static constexpr Slots<sizeof...(Index)> kSlots(Kernel::kBuilt.program);
    static constexpr void (*kSteps[])(
        Slot*, Places, Word**) = {execute_in_slots<step_at(Kernel::kBuilt.program, Index, false)>...};
    record_frame();
    Slot values[kSlots.count];
    values[0] = Slot{};
    for (std::size_t i = 1; i < sizeof...(Index); ++i) kSteps[i](values, kSlots.of[i], operands);
  }

  template <Step S>
  static void execute_in_slots(Slot* values, Places at, Word** operands) {
    if constexpr (Unit::kSizeless) {
      Unit::store(values[at.result].word,
                  execute<S>(Unit::load(values[at.a].word), Unit::load(values[at.b].word),
                             Unit::load(values[at.c].word), operands));
    } else {
      values[at.result].value =
          execute<S>(values[at.a].value, values[at.b].value, values[at.c].value, operands);
    }
  }

  // SVE vectors cannot form an array, but a parameter pack can hold them and an array can point at them.
  // Unrolling makes the pointers disappear.
  struct Indirect {
    Value* const* slot;
    LIMBWISE_HOT Value& operator[](int index) const { return *slot[index]; }
  };

  template <class Kernel, int... Index>
  LIMBWISE_HOT static void run_in_registers(Word** operands, std::integer_sequence<int, Index...> steps) {
    if constexpr (Unit::kSizeless) {
      const Value zero = Unit::zero();
      run_on_pack<Kernel>(operands, (static_cast<void>(Index), zero)...);
    } else {
      Value registers[sizeof...(Index)];
      registers[kZero] = Unit::zero();
      unroll<Kernel>(registers, operands, steps);
    }
  }

  template <class Kernel, class... Vector>
  LIMBWISE_HOT static void run_on_pack(Word** operands, Vector... vector) {
    Value* const pointers[] = {&vector...};
    const Indirect registers{pointers};
    unroll<Kernel>(registers, operands, std::make_integer_sequence<int, sizeof...(Vector)>{});
  }
};

}  // namespace LIMBWISE_TARGET
}  // namespace
}  // namespace limbwise::detail
