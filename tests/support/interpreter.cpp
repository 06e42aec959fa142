#include "support/interpreter.hpp"

#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <map>

#include "limbwise/plan/spills.hpp"

namespace limbwise::test {
namespace {

using detail::DoubleWord;
using detail::Instruction;
using detail::low_mask;
using detail::Op;

struct Value {
  DoubleWord bits = 0;
  double real = 0;
  bool floating = false;
};

Value integer(DoubleWord bits) { return {.bits = bits}; }
Value real(double value) { return {.real = value, .floating = true}; }

// Multipliers drop the bits of a factor that they have no room for.
DoubleWord product(const Value& a, const Value& b, int width) {
  return (a.bits & low_mask(width)) * (b.bits & low_mask(width));
}

Value execute(const Instruction& step, const Value& a, const Value& b, const Value& c) {
  switch (step.op) {
    case Op::constant:
      return integer(step.immediate);
    case Op::output:
      return a;
    case Op::add:
      return integer(a.bits + b.bits);
    case Op::sub:
    case Op::sub_products:
    case Op::sub_multiple:
      return integer(a.bits - b.bits);
    case Op::spread:
      return integer(static_cast<Word>(0 - a.bits));
    case Op::select:
      return c.bits != 0 ? a : b;
    case Op::low_product:
      return integer(product(a, b, step.shift) & low_mask(step.shift));
    case Op::shift_left:
      return integer(a.bits << step.shift);
    case Op::shift_right:
      return integer(a.bits >> step.shift);
    case Op::low_bits:
      return integer(a.bits & low_mask(step.shift));
    case Op::insert:
      return integer(static_cast<Word>(a.bits | b.bits << step.shift));
    case Op::mul32_add:
      return integer(product(a, b, 32) + c.bits);
    case Op::mul64_add:
      return integer(product(a, b, 64) + c.bits);
    case Op::mul52_low_add:
      return integer((product(a, b, 52) & low_mask(52)) + c.bits);
    case Op::mul52_high_add:
      return integer((product(a, b, 52) >> 52) + c.bits);
    case Op::float_constant:
      return real((step.immediate >= detail::kSignBit ? -1 : 1) *
                  std::ldexp(static_cast<double>(step.immediate & ~detail::kSignBit), step.shift));
    case Op::float_add:
      return real(a.real + b.real);
    case Op::float_sub:
    case Op::float_sub_multiple:
      return real(a.real - b.real);
    case Op::float_mul:
      return real(a.real * b.real);
    case Op::float_mul_add:
    case Op::float_round_mul_add:
    case Op::float_mul_rest:
      return real(std::fma(a.real, b.real, c.real));
    case Op::float_round_add:
      return real(a.real + c.real);
    case Op::float_rest:
      return real(a.real - c.real);
    case Op::to_float:
      return real(std::ldexp(static_cast<double>(a.bits), step.shift));
    case Op::to_integer:
      return integer(static_cast<Word>(std::ldexp(a.real, -step.shift)));
    default:
      FAIL("an instruction across lanes");
  }
  return {};
}

bool within_range(const Value& value, const detail::Range& range) {
  const double units =
      value.floating ? std::ldexp(value.real, -range.scale) : static_cast<double>(value.bits);
  return units >= range.low && units <= range.high && units == std::floor(units) &&
         std::fpclassify(value.real) != FP_SUBNORMAL;
}

}  // namespace

std::vector<Big> interpret(const detail::Program& program, const detail::Format& format,
                           const std::vector<std::vector<Big>>& operands, bool takes_words,
                           bool gives_words) {
  std::vector<Value> values(static_cast<std::size_t>(program.size));
  Value* const r = values.data();
  std::vector<Big> result;
  std::map<std::pair<int, Word>, Value> stored;
  for (int i = 0; i < program.size; ++i) {
    const Instruction& step = program.code[i];
    // The result takes operand 1's place.
    const std::pair place(step.shift == 1 ? 0 : step.shift, step.immediate);
    if (step.op == Op::input && stored.contains(place)) {
      r[i] = stored[place];
      continue;
    }
    if (step.op == Op::input) {
      const Big& limb = operands.at(static_cast<std::size_t>(step.shift - 1)).at(step.immediate);
      r[i] =
          format.floating() && !takes_words
              ? real(std::ldexp(static_cast<double>(limb), format.weight(static_cast<int>(step.immediate))))
              : integer(static_cast<Word>(limb));
      continue;
    }
    r[i] = execute(step, r[step.a], r[step.b], r[step.c]);
    if (format.multiplier != Multiplier::int64) r[i].bits = static_cast<Word>(r[i].bits);
    if (!within_range(r[i], step.range)) FAIL("instruction " << i << " left its proved range");
    if (step.op != Op::output) continue;
    stored[place] = r[i];
    if (step.shift == detail::kSpillOperand) continue;
    if (result.size() <= step.immediate) result.resize(step.immediate + 1);
    result[step.immediate] =
        format.floating() && !gives_words
            ? Big(std::ldexp(r[i].real, -format.weight(static_cast<int>(step.immediate))))
            : Big(static_cast<Word>(r[i].bits));
  }
  return result;
}

}  // namespace limbwise::test
