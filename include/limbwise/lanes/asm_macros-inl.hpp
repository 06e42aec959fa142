// What the statements of x86 assembly share. No include guard: each inclusion defines these or removes them.

#ifndef LIMBWISE_X86

// Expands `call` with a macro that repeats its argument for each of `Count` words. That argument gets the
// word's index, and two operand names that change places from one word to the next.
#define LIMBWISE_BY_COUNT(call)                     \
  if constexpr (Count == 1) call(LIMBWISE_WORDS_1); \
  if constexpr (Count == 2) call(LIMBWISE_WORDS_2); \
  if constexpr (Count == 3) call(LIMBWISE_WORDS_3); \
  if constexpr (Count == 4) call(LIMBWISE_WORDS_4); \
  if constexpr (Count == 5) call(LIMBWISE_WORDS_5); \
  if constexpr (Count == 6) call(LIMBWISE_WORDS_6); \
  if constexpr (Count == 7) call(LIMBWISE_WORDS_7); \
  if constexpr (Count == 8) call(LIMBWISE_WORDS_8)
#define LIMBWISE_WORDS_1(each) each(0, even, odd)
#define LIMBWISE_WORDS_2(each) LIMBWISE_WORDS_1(each) each(1, odd, even)
#define LIMBWISE_WORDS_3(each) LIMBWISE_WORDS_2(each) each(2, even, odd)
#define LIMBWISE_WORDS_4(each) LIMBWISE_WORDS_3(each) each(3, odd, even)
#define LIMBWISE_WORDS_5(each) LIMBWISE_WORDS_4(each) each(4, even, odd)
#define LIMBWISE_WORDS_6(each) LIMBWISE_WORDS_5(each) each(5, odd, even)
#define LIMBWISE_WORDS_7(each) LIMBWISE_WORDS_6(each) each(6, even, odd)
#define LIMBWISE_WORDS_8(each) LIMBWISE_WORDS_7(each) each(7, odd, even)

// An instruction in both of x86's syntaxes.
#define LIMBWISE_X86(op, to, from) "{" op " " from ", " to "|" op " " to ", " from "}\n\t"
#define LIMBWISE_SUM(j, before, after) , [t##j] "+&r"(t[j])

#else

#undef LIMBWISE_BY_COUNT
#undef LIMBWISE_WORDS_1
#undef LIMBWISE_WORDS_2
#undef LIMBWISE_WORDS_3
#undef LIMBWISE_WORDS_4
#undef LIMBWISE_WORDS_5
#undef LIMBWISE_WORDS_6
#undef LIMBWISE_WORDS_7
#undef LIMBWISE_WORDS_8
#undef LIMBWISE_X86
#undef LIMBWISE_SUM

#endif
