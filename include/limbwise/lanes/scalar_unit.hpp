// Instructions on one element, in general-purpose registers.
#pragma once

#include <type_traits>

#include "limbwise/lanes/step.hpp"

namespace limbwise::detail {
namespace {

// `Register` is DoubleWord for the 64-bit multiplier and Word for the 32-bit one.
template <class Register>
struct ScalarUnit {
  using Value = Register;
  static constexpr int kMaxLanes = 1;
  static constexpr bool kSizeless = false;
  static constexpr bool kFewRegisters = true;
  static constexpr int kPlannedRegisters = 0;

  LIMBWISE_HOT static int lanes() { return 1; }
  LIMBWISE_HOT static Value zero() { return 0; }
  LIMBWISE_HOT static Value load(const Word* from) { return *from; }
  LIMBWISE_HOT static Value load_shared(const Word* from) { return *from; }
  LIMBWISE_HOT static void store(Word* to, Value value) { *to = static_cast<Word>(value); }

  template <Step S>
  LIMBWISE_HOT static Value apply(Value a, Value b, Value c) {
    // The proof says where one word is enough.
    using In = std::conditional_t<S.wide_operands || S.wide_result, Value, Word>;
    using Out = std::conditional_t<S.wide_result, Value, Word>;
    return static_cast<Out>(compute<S>(static_cast<In>(a), static_cast<In>(b), static_cast<In>(c)));
  }

 private:
  // Clang would make all the products of a column before it adds any, and spill them.
  template <Step S, class In>
  LIMBWISE_HOT static In in_order(In sum) {
#ifdef __clang__
    if constexpr (S.accumulates && sizeof(In) == sizeof(Word)) {
      return opaque(sum);
    } else if constexpr (S.accumulates) {
      return In{opaque(static_cast<Word>(sum >> kWordBits))} << kWordBits | opaque(static_cast<Word>(sum));
    }
#endif
    return sum;
  }

  template <Step S, class In>
  LIMBWISE_HOT static In compute(In a, In b, In c) {
    if constexpr (S.op == Op::constant) {
      return S.immediate;
    } else if constexpr (S.op == Op::add) {
      return a + b;
    } else if constexpr (S.op == Op::sub || S.op == Op::sub_products || S.op == Op::sub_multiple) {
      return a - b;
    } else if constexpr (S.op == Op::spread) {
      return mask_from_bit(static_cast<Word>(a));
    } else if constexpr (S.op == Op::low_product) {
      return (static_cast<Word>(a) * static_cast<Word>(b)) & low_mask(S.shift);
    } else if constexpr (S.op == Op::shift_left) {
      return a << S.shift;
    } else if constexpr (S.op == Op::shift_right) {
      return a >> S.shift;
    } else if constexpr (S.op == Op::low_bits) {
      return a & low_mask(S.shift);
    } else if constexpr (S.op == Op::insert) {
      return a | b << S.shift;
    } else if constexpr (S.op == Op::wrapping_add) {
      return opaque(a + b);  // clang would put a late term first
    } else if constexpr (S.op == Op::bit_and) {
      return opaque(a & b);  // and would find longer forms of the logic
    } else if constexpr (S.op == Op::bit_xor) {
      return a ^ b;
    } else if constexpr (S.op == Op::rotate_right) {
      return a >> S.shift | a << (kWordBits - S.shift);
    } else if constexpr (S.op == Op::mul32_add) {
      return in_order<S>((In{static_cast<std::uint32_t>(a)} * static_cast<std::uint32_t>(b)) + c);
    } else if constexpr (S.op == Op::mul64_add) {
      return in_order<S>((In{static_cast<Word>(a)} * static_cast<Word>(b)) + c);
    } else {
      static_assert(S.op == Op::select && !S.wide_operands);
      return select_word(opaque(static_cast<Word>(c)), static_cast<Word>(a), static_cast<Word>(b));
    }
  }
};

}  // namespace
}  // namespace limbwise::detail
