// One of Bernstein and Yang's divsteps, in constant time.
#pragma once

#include "limbwise/core/word.hpp"

namespace limbwise::detail {

// If g is odd and delta positive, (f, g) becomes (g, (g - f) / 2). Otherwise g is made even with f and
// halved. `zeta` is -(delta + 1/2).
LIMBWISE_INLINE constexpr void divstep(SignedWord& zeta, SignedWord& f, SignedWord& g) {
  SignedWord even = g + f;
#ifdef __x86_64__
  // In this order Zen 3 spreads the instructions over its pipes, and takes 4 cycles. The compilers' take 5.4.
  if (!at_compile_time()) {
    SignedWord scratch[3];
    asm("{mov %[zeta], %[positive]|mov %[positive], %[zeta]}\n\t{shr $63, %[positive]|shr %[positive], "
        "63}\n\t"
        "{mov %[g], %[gap]|mov %[gap], %[g]}\n\t{mov %[zeta], %[flipped]|mov %[flipped], %[zeta]}\n\t"
        "{test $1, %[g]|test %[g], 1}\n\t{cmovz %[g], %[even]|cmovz %[even], %[g]}\n\t"
        "not %[flipped]\n\t{sub %[f], %[gap]|sub %[gap], %[f]}\n\t"
        "test %[g], %[positive]\n\t{cmovnz %[gap], %[even]|cmovnz %[even], %[gap]}\n\t"
        "{cmovnz %[flipped], %[zeta]|cmovnz %[zeta], %[flipped]}\n\t{cmovnz %[g], %[f]|cmovnz %[f], %[g]}\n\t"
        "{sar $1, %[even]|sar %[even], 1}\n\tdec %[zeta]"
        : [zeta] "+&r"(zeta), [f] "+&r"(f), [even] "+&r"(even), [positive] "=&r"(scratch[0]),
          [gap] "=&r"(scratch[1]), [flipped] "=&r"(scratch[2])
        : [g] "r"(g)
        : "cc");
    g = even;
    return;
  }
#endif
  const auto positive = static_cast<SignedWord>(static_cast<Word>(zeta) >> 63);
  even = select_on_bits(g, positive, g - f, select_on_bits(g, SignedWord{1}, even, g));
  zeta = select_on_bits(g, positive, -2 - zeta, zeta - 1);
  f = select_on_bits(g, positive, g, f);
  g = even >> 1;
}

}  // namespace limbwise::detail
