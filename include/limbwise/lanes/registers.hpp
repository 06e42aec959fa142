// Clears the registers that a call may change. A signal or the dynamic linker would copy them to the stack.
// The compilers' zero_call_used_regs is no help: g++ 12 forgets half of AVX-512's, and clang 19 misspells
// them.
#pragma once

#include "limbwise/lanes/cpu.hpp"

// Names the registers from `tens` and 0 up to `tens` and 9.
#define LIMBWISE_TEN(tens) \
  tens "0", tens "1", tens "2", tens "3", tens "4", tens "5", tens "6", tens "7", tens "8", tens "9"

namespace limbwise::detail {
namespace {

#ifdef __x86_64__

// Each clears its whole register, and at no cost, which VZEROALL does not.
[[gnu::target("avx")]] inline void clear_avx_registers() {
  asm volatile(
      ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15\n\t"
      "{vpxor %%xmm\\n, %%xmm\\n, %%xmm\\n|vpxor xmm\\n, xmm\\n, xmm\\n}\n\t.endr"
      :
      :
      : LIMBWISE_TEN("xmm"), "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15");
}

[[gnu::target("avx512vl")]] inline void clear_avx512_registers() {
  asm volatile(
      ".irp n, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31\n\t"
      "{vpxord %%xmm\\n, %%xmm\\n, %%xmm\\n|vpxord xmm\\n, xmm\\n, xmm\\n}\n\t.endr\n\t"
      ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n\t{kxorw %%k\\n, %%k\\n, %%k\\n|kxorw k\\n, k\\n, k\\n}\n\t.endr"
      :
      :
      : "xmm16", "xmm17", "xmm18", "xmm19", LIMBWISE_TEN("xmm2"), "xmm30", "xmm31",  //
        "k0", "k1", "k2", "k3", "k4", "k5", "k6", "k7");
}

// XOR of r16d to r31d with itself, in bytes that every assembler takes: a REX2 prefix, the opcode and ModRM.
LIMBWISE_INLINE void clear_apx_registers() {
  asm volatile(
      ".irp high, 0x50, 0x55\n\t.irp n, 0, 1, 2, 3, 4, 5, 6, 7\n\t"
      ".byte 0xd5, \\high, 0x31, 0xc0 + 9 * \\n\n\t.endr\n\t.endr"
      :
      :
      :
#ifdef __APX_F__
      "r16", "r17", "r18", "r19", LIMBWISE_TEN("r2"), "r30", "r31",
#endif
      "cc");
}

[[gnu::noinline]] inline void clear_registers() {
  // By what the CPU has and not by the active set, since memcpy takes the widest.
  if (cpu_has_apx()) clear_apx_registers();
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx512vl")) clear_avx512_registers();
  if (__builtin_cpu_supports("avx")) {
    clear_avx_registers();
  } else {
    asm volatile(
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15\n\t"
        "{pxor %%xmm\\n, %%xmm\\n|pxor xmm\\n, xmm\\n}\n\t.endr"
        :
        :
        : LIMBWISE_TEN("xmm"), "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15");
  }
  asm volatile(
      ".irp r, eax, ecx, edx, esi, edi, r8d, r9d, r10d, r11d\n\t{xor %%\\r, %%\\r|xor \\r, \\r}\n\t.endr"
      :
      :
      : "rax", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11", "cc");
}

#elif defined(__aarch64__)

// Writing a NEON register also clears the rest of its SVE register.
[[gnu::noinline]] inline void clear_registers() {
  if (compute_once([] { return cpu_has(Isa::sve); })) {
    // PFALSE, by a number that every assembler takes.
    asm volatile(
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15\n\t.inst 0x2518e400 + \\n\n\t.endr"
        :
        :
        : LIMBWISE_TEN("p"), "p10", "p11", "p12", "p13", "p14", "p15");
  }
  asm volatile(
      ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31\n\t"
      "movi v\\n\\().2d, #0\n\t.endr\n\tcmp xzr, xzr"
      :
      :
      : LIMBWISE_TEN("v"), LIMBWISE_TEN("v1"), LIMBWISE_TEN("v2"), "v30", "v31", "cc");
  // Some platforms keep x18 for themselves. With the others taken, the compiler picks it only if it is free.
  Word spare[2];
  asm volatile(
      ".irp r, %0, %1, x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11, x12, x13, x14, x15, x16, x17\n\t"
      "mov \\r, xzr\n\t.endr"
      : "=&r"(spare[0]), "=&r"(spare[1])
      :
      : LIMBWISE_TEN("x"), "x10", "x11", "x12", "x13", "x14", "x15", "x16", "x17");
}

#elif !defined(__clang__) && (defined(__arm__) || defined(__riscv))

// g++ zeroizes them as this function returns.
[[gnu::noipa, gnu::zero_call_used_regs("all")]] inline void clear_registers() { asm volatile(""); }

#else

inline void clear_registers() {}

#endif

}  // namespace
}  // namespace limbwise::detail

#undef LIMBWISE_TEN
