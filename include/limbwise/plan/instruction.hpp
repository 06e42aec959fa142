// A plan's programs are lists of these instructions. The proof reads the same list that the lanes run.
#pragma once

#include <cstdint>

#include "limbwise/core/word.hpp"

namespace limbwise::detail {

// The index of the instruction that made a value.
using Reg = int;
inline constexpr Reg kZero = 0;  // as an integer and as a double

enum class Op : std::uint8_t {
  input,     // word `immediate` of operand `shift`
  shared,    // the same, from an operand that has one word for all lanes
  output,    // stores a as word `immediate` of operand `shift`
  constant,  // immediate

  add,             // a + b
  sub,             // a - b
  sub_products,    // a - b, where every product summed in b is also summed in a
  sub_multiple,    // a - b, where b is a constant times the estimated quotient of a by it
  spread,          // all ones if a is 1, zero if it is 0
  shift_left,      // a << shift
  shift_right,     // a >> shift
  low_bits,        // a mod 2^shift
  insert,          // a | b << shift, dropping what passes the top of the word
  wrapping_add,    // a + b mod 2^64
  bit_and,         // a & b
  bit_xor,         // a ^ b
  rotate_right,    // a's word, by shift
  mul32_add,       // a * b + c
  mul64_add,       // a * b + c
  low_product,     // a * b mod 2^shift
  mul52_low_add,   // a * b mod 2^52 + c
  mul52_high_add,  // (a * b >> 52) + c

  float_constant,       // immediate * 2^shift, where the top bit is a sign
  float_add,            // a + b, exact
  float_sub,            // a - b, exact
  float_sub_multiple,   // as sub_multiple
  float_mul,            // a * b, exact
  float_mul_add,        // a * b + c, exact
  float_round_add,      // a + c, rounded to the last place of c
  float_round_mul_add,  // a * b + c, rounded to the last place of c
  float_rest,           // a - c, where c is the part of a that a rounding kept
  float_mul_rest,       // a * b + c, where c is minus the part of a * b that a rounding kept
  to_float,             // a * 2^shift
  to_integer,           // a / 2^shift

  select,  // c ? a : b, where c is all ones or zero

  // For four lanes. `immediate` holds one digit for each lane: see lane_digits.
  shuffle,            // lane digit of a
  shuffle_choice,     // the mask c, in the form that the next takes
  shuffle_either,     // a shuffle, with the digits from bit 16 up wherever that choice c is set
  blend,              // digit ? b : a
  negate_lanes,       // digit ? b - a : a
  scale_lanes,        // a * digit, for digits of 0, 1 and 2
  float_scale_lanes,  // a * digit + c, for digits from -1 to 2

  // For eight lanes: a half of a, and then a half of b. Bits 0 and 1 of `immediate` choose their upper ones.
  join,
};

constexpr bool is_load(Op op) {
  return op == Op::input || op == Op::shared || op == Op::constant || op == Op::float_constant;
}

inline constexpr Word kSignBit = Word{1} << (kWordBits - 1);

LIMBWISE_INLINE constexpr Word lane_digits(int lane0, int lane1, int lane2, int lane3) {
  return static_cast<Word>((lane0 & 15) | (lane1 & 15) << 4 | (lane2 & 15) << 8 | (lane3 & 15) << 12);
}
LIMBWISE_INLINE constexpr int lane_digit(Word digits, int lane) {
  return (static_cast<int>((digits >> (4 * lane)) & 15) ^ 8) - 8;
}

// Every value that a register can take is m * 2^scale, for an integer m with low <= m <= high. Integer
// registers have scale 0.
struct Range {
  double low;
  double high;
  int scale;
};

inline constexpr Range kAnyWord{.low = 0, .high = 0x1p64, .scale = 0};

// No default member initialisers: they would make the compiler build every unused entry of a program.
struct Instruction {
  Op op;
  Reg a;
  Reg b;
  Reg c;
  int shift;
  Word immediate;
  Range range;  // filled in by the proof
};

}  // namespace limbwise::detail
