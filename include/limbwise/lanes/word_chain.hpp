// Sums and differences of whole words, along the carry flag.
#pragma once

#include "limbwise/core/stack_depth.hpp"

namespace limbwise::detail {

// Carries and borrows are 0 or 1.
using CarryBit = unsigned char;

namespace {

#ifdef __x86_64__
#ifdef __clang__
#define LIMBWISE_SBB __builtin_ia32_subborrow_u64
#else
#define LIMBWISE_SBB __builtin_ia32_sbb_u64
#endif

template <bool Subtract, int Count>
LIMBWISE_FLAT CarryBit flag_chain(Word* t, const Word* y, CarryBit carry) {
#pragma GCC unroll 32
  for (int i = 0; i < Count; ++i) {
    unsigned long long result = 0;
    carry = Subtract ? LIMBWISE_SBB(carry, t[i], y[i], &result)
                     : __builtin_ia32_addcarryx_u64(carry, t[i], y[i], &result);
    t[i] = result;
  }
  return carry;
}
#endif

// t += y + carry, or t -= y + carry. Returns what passes the top.
template <bool Subtract, int Count>
LIMBWISE_FLAT constexpr CarryBit carry_chain(Word* t, const Word* y, CarryBit carry = 0) {
  record_frame_if_long<Count * sizeof(Word)>();
#ifdef __x86_64__
  if (!at_compile_time()) return flag_chain<Subtract, Count>(t, y, carry);
#endif
#pragma GCC unroll 32
  for (int i = 0; i < Count; ++i) {
    const DoubleWord result = Subtract ? DoubleWord{t[i]} - y[i] - carry : DoubleWord{t[i]} + y[i] + carry;
    t[i] = static_cast<Word>(result);
    carry = static_cast<CarryBit>(result >> kWordBits) & 1;
  }
  return carry;
}

#ifdef __x86_64__
#define LIMBWISE_LONG_CHAIN(op)                                                                \
  asm("{add $255, %b[word]|add %b[word], 255}\n\t.set .Llimbwise_at, 0\n\t.rept %c[count]\n\t" \
      "{mov .Llimbwise_at(%[x]), %[word]|mov %[word], [%[x]+.Llimbwise_at]}\n\t"               \
      "{" op " .Llimbwise_at(%[y]), %[word]|" op                                               \
      " %[word], [%[y]+.Llimbwise_at]}\n\t"                                                    \
      "{mov %[word], .Llimbwise_at(%[to])|mov [%[to]+.Llimbwise_at], %[word]}\n\t"             \
      ".set .Llimbwise_at, .Llimbwise_at + 8\n\t.endr"                                         \
      : "=@ccc"(carry), [word] "+&q"(word), "=m"(*reinterpret_cast<Word(*)[Count]>(result))    \
      : [to] "r"(result), [x] "r"(x), [y] "r"(y), [count] "n"(Count),                          \
        "m"(*reinterpret_cast<const Word(*)[Count]>(x)), "m"(*reinterpret_cast<const Word(*)[Count]>(y)))
#endif

// The same from and to memory, where no compiler keeps the flag alive for long. The result may be in an
// operand's place.
template <bool Subtract, int Count>
LIMBWISE_FLAT CarryBit long_chain(Word* result, const Word* x, const Word* y, CarryBit carry) {
#ifdef __x86_64__
  Word word = carry;
  if constexpr (Subtract) {
    LIMBWISE_LONG_CHAIN("sbb");
  } else {
    LIMBWISE_LONG_CHAIN("adc");
  }
#else
  for (int i = 0; i < Count; ++i) {
    Word word = x[i];
    carry = carry_chain<Subtract, 1>(&word, y + i, carry);
    result[i] = word;
  }
#endif
  return carry;
}

}  // namespace
}  // namespace limbwise::detail

#undef LIMBWISE_SBB
#undef LIMBWISE_LONG_CHAIN
