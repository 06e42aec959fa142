// One word times several, from which the products of single elements are built.
#pragma once

#include "limbwise/lanes/cpu.hpp"
#include "limbwise/lanes/word_chain.hpp"

// After the others, which remove what it defines.
#include "limbwise/lanes/asm_macros-inl.hpp"

namespace limbwise::detail {

// Whether rows use x86's MULX and its two carry flags. One for the whole program.
enum class Adx : std::uint8_t { unknown, off, on };
LIMBWISE_PROCESS_WIDE inline constinit Adx adx_state = Adx::unknown;

LIMBWISE_INLINE Adx current_adx() {
  Adx state{};
  __atomic_load(&adx_state, &state, __ATOMIC_RELAXED);
  return state;
}

#ifdef __x86_64__
inline constexpr bool kMayHaveAdx = true;
#else
inline constexpr bool kMayHaveAdx = false;
#endif

// Longer statements would run out of registers in an unoptimised build.
inline constexpr int kMaxAsmWords = 6;

// Where to cut a longer run of words.
LIMBWISE_INLINE constexpr int first_asm_words(int count) {
  return count < 2 * kMaxAsmWords ? (count + 1) / 2 : kMaxAsmWords;
}

// The most words whose operands all fit the registers, and whose sums do. An unoptimised build has fewer.
#ifdef __OPTIMIZE__
inline constexpr int kMaxHeldWords = 4;
inline constexpr int kMaxRowWords = 8;
#else
inline constexpr int kMaxHeldWords = 0;
inline constexpr int kMaxRowWords = kMaxAsmWords;
#endif

namespace {

inline void allow_adx(bool allowed) {
  Adx state = allowed && cpu_has_adx() ? Adx::on : Adx::off;
  __atomic_store(&adx_state, &state, __ATOMIC_RELAXED);
}

inline bool uses_adx() {
  if (kMayHaveAdx && current_adx() == Adx::unknown) allow_adx(true);
  return kMayHaveAdx && current_adx() == Adx::on;
}

#ifdef __x86_64__

#define LIMBWISE_MULX(factor, intel_factor, low, high) \
  "{mulx " factor ", " low ", %[" #high "]|mulx %[" #high "], " low ", " intel_factor "}\n\t"
#define LIMBWISE_MULX_OPERAND(j, low, high) LIMBWISE_MULX("%[y" #j "]", "%[y" #j "]", low, high)
#define LIMBWISE_MULX_ARRAY(j, low, high) LIMBWISE_MULX("8*" #j "(%[y])", "[%[y]+8*" #j "]", low, high)
#define LIMBWISE_FACTOR(j, before, after) , [y##j] "r"(y[j])
#define LIMBWISE_ARRAY , [y] "r"(y), "m"(*reinterpret_cast<const Word(*)[Count]>(y))
#define LIMBWISE_ON_LAST(steps) ".if %c[is_odd]\n\t" steps("%[odd]") ".else\n\t" steps("%[even]") ".endif"

#define LIMBWISE_ADD_HALVES(j, before)                                                                       \
  ".if %c[carries] + " #j "\n\t" LIMBWISE_X86("adox", "%[low]", "%[" #before "]") ".endif\n\t" LIMBWISE_X86( \
      "adcx", "%[t" #j "]", "%[low]")
#define LIMBWISE_STEP_ON_OPERAND(j, before, after) \
  LIMBWISE_MULX_OPERAND(j, "%[low]", after) LIMBWISE_ADD_HALVES(j, before)
#define LIMBWISE_STEP_ON_ARRAY(j, before, after) \
  LIMBWISE_MULX_ARRAY(j, "%[low]", after) LIMBWISE_ADD_HALVES(j, before)
#define LIMBWISE_CLOSE(last)                                                  \
  "{mov $0, %k[low]|mov %k[low], 0}\n\t" LIMBWISE_X86("adox", last, "%[low]") \
      LIMBWISE_X86("adcx", last, "%[low]")
#define LIMBWISE_ROW(each, step, ...)                                            \
  asm("xor %k[low], %k[low]\n\t" each(step) LIMBWISE_ON_LAST(LIMBWISE_CLOSE)     \
      : [low] "=&r"(low), [even] "+&r"(even), [odd] "=&r"(odd)each(LIMBWISE_SUM) \
      : "d"(x), [is_odd] "n"(Count % 2), [carries] "n"(Carries)__VA_ARGS__       \
      : "cc")
#define LIMBWISE_ROW_ON_OPERANDS(each) LIMBWISE_ROW(each, LIMBWISE_STEP_ON_OPERAND, each(LIMBWISE_FACTOR))
#define LIMBWISE_ROW_ON_ARRAY(each) LIMBWISE_ROW(each, LIMBWISE_STEP_ON_ARRAY, LIMBWISE_ARRAY)

// The product's halves join on the overflow flag, and reach t on the carry flag, which no compiler will
// arrange.
template <int Count, bool Held, bool Carries>
LIMBWISE_FLAT Word adx_row(Word* t, Word x, const Word* y, Word even) {
  Word low = 0;
  Word odd = 0;
  if constexpr (Held && Count <= kMaxHeldWords) {
    LIMBWISE_BY_COUNT(LIMBWISE_ROW_ON_OPERANDS);
  } else {
    LIMBWISE_BY_COUNT(LIMBWISE_ROW_ON_ARRAY);
  }
  return Count % 2 == 1 ? odd : even;
}

#define LIMBWISE_STEP_IN_MEMORY(before, after) \
  "{mulx .Llimbwise_at(%[y]), %[low], %[" #after "]|mulx %[" #after "], %[low], [%[y]+.Llimbwise_at]}\n\t" \
  "{adcx .Llimbwise_at(%[t]), %[low]|adcx %[low], [%[t]+.Llimbwise_at]}\n\t" LIMBWISE_X86("adox", "%[low]", "%[" #before "]") \
  "{mov %[low], .Llimbwise_at(%[t])|mov [%[t]+.Llimbwise_at], %[low]}\n\t.set .Llimbwise_at, .Llimbwise_at + 8\n\t"

// The same for a row that is too long for the registers.
template <int Count>
LIMBWISE_FLAT Word adx_row_in_memory(Word* t, Word x, const Word* y, Word even) {
  Word low = 0;
  Word odd = 0;
  asm("xor %k[low], %k[low]\n\t.set .Llimbwise_at, 0\n\t.rept %c[pairs]\n\t" LIMBWISE_STEP_IN_MEMORY(even,
                                                                                                     odd)
          LIMBWISE_STEP_IN_MEMORY(odd, even) ".endr\n\t.if %c[is_odd]\n\t" LIMBWISE_STEP_IN_MEMORY(even, odd)
              LIMBWISE_CLOSE("%[odd]") ".else\n\t" LIMBWISE_CLOSE("%[even]") ".endif"
      : [low] "=&r"(low), [even] "+&r"(even), [odd] "=&r"(odd), "+m"(*reinterpret_cast<Word(*)[Count]>(t))
      : "d"(x), [t] "r"(t), [y] "r"(y), [pairs] "n"(Count / 2), [is_odd] "n"(Count % 2),
        "m"(*reinterpret_cast<const Word(*)[Count]>(y))
      : "cc");
  return Count % 2 == 1 ? odd : even;
}

#define LIMBWISE_JOIN(j, before) \
  ".if " #j "\n\t" LIMBWISE_X86("adc", "%[t" #j "]", "%[" #before "]") ".endif\n\t"
#define LIMBWISE_FIRST_ON_OPERAND(j, before, after) \
  LIMBWISE_MULX_OPERAND(j, "%[t" #j "]", after) LIMBWISE_JOIN(j, before)
#define LIMBWISE_FIRST_ON_ARRAY(j, before, after) \
  LIMBWISE_MULX_ARRAY(j, "%[t" #j "]", after) LIMBWISE_JOIN(j, before)
#define LIMBWISE_RESULT(j, before, after) , [t##j] "=&r"(t[j])
#define LIMBWISE_TAKE_CARRY(last) LIMBWISE_X86("adc", last, "%[zero]")
#define LIMBWISE_FIRST_ROW(each, step, ...)                                         \
  asm("xor %k[even], %k[even]\n\t" each(step) LIMBWISE_ON_LAST(LIMBWISE_TAKE_CARRY) \
      : [even] "=&r"(even), [odd] "=&r"(odd)each(LIMBWISE_RESULT)                   \
      : "d"(x), [zero] "n"(0), [is_odd] "n"(Count % 2) __VA_ARGS__                  \
      : "cc")
#define LIMBWISE_FIRST_ROW_ON_OPERANDS(each) \
  LIMBWISE_FIRST_ROW(each, LIMBWISE_FIRST_ON_OPERAND, each(LIMBWISE_FACTOR))
#define LIMBWISE_FIRST_ROW_ON_ARRAY(each) LIMBWISE_FIRST_ROW(each, LIMBWISE_FIRST_ON_ARRAY, LIMBWISE_ARRAY)

// With nothing to add to, one flag is enough.
template <int Count>
LIMBWISE_FLAT Word adx_first_row(Word* t, Word x, const Word* y) {
  Word even = 0;
  Word odd = 0;
  if constexpr (Count <= kMaxHeldWords) {
    LIMBWISE_BY_COUNT(LIMBWISE_FIRST_ROW_ON_OPERANDS);
  } else {
    LIMBWISE_BY_COUNT(LIMBWISE_FIRST_ROW_ON_ARRAY);
  }
  return Count % 2 == 1 ? odd : even;
}

#define LIMBWISE_DOUBLE_AND_ADD(to, from) LIMBWISE_X86("adcx", to, to) LIMBWISE_X86("adox", to, from)
#define LIMBWISE_DIAGONAL_STEP(j, before, after)                                                       \
  LIMBWISE_X86("mov", "%[factor]", "%[x" #j "]")                                                       \
  "{mulx %[factor], %[low], %[factor]|mulx %[factor], %[low], %[factor]}\n\t" LIMBWISE_DOUBLE_AND_ADD( \
      "%[lower" #j "]", "%[low]") LIMBWISE_DOUBLE_AND_ADD("%[upper" #j "]", "%[factor]")
#define LIMBWISE_PAIR(j, before, after) , [lower##j] "+&r"(t[2 * (j)]), [upper##j] "+&r"(t[(2 * (j)) + 1])
#define LIMBWISE_ROOT(j, before, after) , [x##j] "rm"(x[j])
#define LIMBWISE_DIAGONAL(each)                                     \
  asm("xor %k[low], %k[low]\n\t" each(LIMBWISE_DIAGONAL_STEP)       \
      : [low] "=&r"(low), [factor] "=&d"(factor)each(LIMBWISE_PAIR) \
      : "n"(0)each(LIMBWISE_ROOT)                                   \
      : "cc")

// The doubling rides on one flag, and the squares on the other.
template <int Count>
LIMBWISE_FLAT void adx_diagonal(Word* t, const Word* x) {
  Word low = 0;
  Word factor = 0;
  LIMBWISE_BY_COUNT(LIMBWISE_DIAGONAL);
}

#else
template <int Count, bool Held, bool Carries>
Word adx_row(Word* t, Word x, const Word* y, Word even);
template <int Count>
Word adx_row_in_memory(Word* t, Word x, const Word* y, Word even);
template <int Count>
Word adx_first_row(Word* t, Word x, const Word* y);
template <int Count>
void adx_diagonal(Word* t, const Word* x);
#endif

// Adds x * y to t, where t and y have Count words. Returns the word that passes the top of t. A row that
// continues another also takes its carry.
template <bool UseAdx, int Count, class... Carry>
LIMBWISE_FLAT constexpr Word add_row(Word* t, Word x, const Word* y, Carry... carry_in) {
  constexpr bool kContinues = sizeof...(Carry) != 0;
  Word carry{carry_in...};
  if constexpr (!UseAdx || Count == 0) {
#pragma GCC unroll 16
    for (int j = 0; j < Count; ++j) {
      const DoubleWord sum = (DoubleWord{x} * y[j]) + t[j] + carry;
      t[j] = static_cast<Word>(sum);
      carry = static_cast<Word>(sum >> kWordBits);
    }
    return carry;
  } else if constexpr (Count <= kMaxRowWords) {
    return adx_row<Count, !kContinues, kContinues>(t, x, y, carry);
  } else {
    constexpr int kFirst = first_asm_words(Count);
    return add_row<true, Count - kFirst>(t + kFirst, x, y + kFirst,
                                         adx_row<kFirst, false, kContinues>(t, x, y, carry));
  }
}

// The same where t stays in memory.
template <bool UseAdx, int Count>
LIMBWISE_FLAT constexpr Word add_row_in_memory(Word* t, Word x, const Word* y, Word carry = 0) {
  if constexpr (UseAdx) {
    return adx_row_in_memory<Count>(t, x, y, carry);
  } else {
    return add_row<false, Count>(t, x, y, carry);
  }
}

// The same where t is zero.
template <bool UseAdx, int Count>
LIMBWISE_FLAT constexpr Word first_row(Word* t, Word x, const Word* y) {
  if constexpr (UseAdx && Count > 0 && Count <= kMaxRowWords) {
    return adx_first_row<Count>(t, x, y);
  } else {
    return add_row<UseAdx, Count>(t, x, y);
  }
}

// Doubles the 2 Count words of t, and adds the square of each word of x in its place.
template <bool UseAdx, int Count>
LIMBWISE_FLAT constexpr void double_and_add_squares(Word* t, const Word* x) {
  if constexpr (UseAdx && Count <= kMaxHeldWords) {
    adx_diagonal<Count>(t, x);
  } else {
    Word squares[2 * Count];
#pragma GCC unroll 16
    for (int i = 0; i < Count; ++i) {
      const DoubleWord square = DoubleWord{x[i]} * x[i];
      squares[2 * i] = static_cast<Word>(square);
      squares[(2 * i) + 1] = static_cast<Word>(square >> kWordBits);
    }
    Word cross[2 * Count];
#pragma GCC unroll 32
    for (int i = 0; i < 2 * Count; ++i) cross[i] = t[i];
    carry_chain<false, 2 * Count>(t, cross);
    carry_chain<false, 2 * Count>(t, squares);
  }
}

}  // namespace
}  // namespace limbwise::detail

#undef LIMBWISE_MULX
#undef LIMBWISE_MULX_OPERAND
#undef LIMBWISE_MULX_ARRAY
#undef LIMBWISE_FACTOR
#undef LIMBWISE_ARRAY
#undef LIMBWISE_ON_LAST
#undef LIMBWISE_ADD_HALVES
#undef LIMBWISE_STEP_ON_OPERAND
#undef LIMBWISE_STEP_ON_ARRAY
#undef LIMBWISE_CLOSE
#undef LIMBWISE_ROW
#undef LIMBWISE_ROW_ON_OPERANDS
#undef LIMBWISE_ROW_ON_ARRAY
#undef LIMBWISE_STEP_IN_MEMORY
#undef LIMBWISE_JOIN
#undef LIMBWISE_FIRST_ON_OPERAND
#undef LIMBWISE_FIRST_ON_ARRAY
#undef LIMBWISE_RESULT
#undef LIMBWISE_TAKE_CARRY
#undef LIMBWISE_FIRST_ROW
#undef LIMBWISE_FIRST_ROW_ON_OPERANDS
#undef LIMBWISE_FIRST_ROW_ON_ARRAY
#undef LIMBWISE_DOUBLE_AND_ADD
#undef LIMBWISE_DIAGONAL_STEP
#undef LIMBWISE_PAIR
#undef LIMBWISE_ROOT
#undef LIMBWISE_DIAGONAL
#include "limbwise/lanes/asm_macros-inl.hpp"  // NOLINT(readability-duplicate-include)
