// The proof must refuse each kind of fault, and accept the nearest case that has none.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <memory>

#include "limbwise/plan/choose.hpp"

namespace limbwise::test {
namespace {

using namespace detail;

// Whether one instruction is proved, for operands within these ranges.
bool proves(Op op, const Range& a, const Range& b, const Range& c = {}, int shift = 0) {
  const auto program = std::make_unique<Program>(Multiplier::int32);
  program->emit_op(op, program->input(1, 0, a), program->input(1, 1, b), program->input(1, 2, c), shift);
  return program->proved;
}

constexpr Range up_to(double high, int scale = 0) { return {.low = 0, .high = high, .scale = scale}; }

constexpr Shape kPrime = Prime<"2^255 - 19">::kShape;

TEST_CASE("integers may not overflow or go negative") {
  CHECK(proves(Op::add, up_to(0x1p63), up_to(0x1.fffp62)));
  CHECK(!proves(Op::add, up_to(0x1p63), up_to(0x1p63)));
  CHECK(proves(Op::sub, exactly(5), up_to(5)));
  CHECK(!proves(Op::sub, exactly(5), up_to(6)));
  CHECK(proves(Op::shift_left, up_to(0x1p40 - 1), {}, {}, 24));
  CHECK(!proves(Op::shift_left, up_to(0x1p40), {}, {}, 24));
}

TEST_CASE("factors must fit the multiplier") {
  CHECK(proves(Op::mul32_add, up_to(0x1p32 - 1), up_to(0x1p32 - 1)));
  CHECK(!proves(Op::mul32_add, up_to(0x1p32), up_to(1)));
  CHECK(!proves(Op::mul32_add, up_to(0x1p32 - 1), up_to(0x1p32 - 1), up_to(0x1p33)));
  for (const Op op : {Op::mul52_low_add, Op::mul52_high_add}) {
    CHECK(proves(op, up_to(0x1p52 - 1), up_to(0x1p52 - 1)));
    CHECK(!proves(op, up_to(1), up_to(0x1p52)));
  }
}

TEST_CASE("doubles may not round by accident, nor leave the normal range") {
  CHECK(proves(Op::float_add, up_to(0x1p52), up_to(0x1p52 - 1)));
  CHECK(!proves(Op::float_add, up_to(0x1p52), up_to(0x1p52 + 1)));
  CHECK(!proves(Op::float_add, up_to(1), up_to(1, 53)));
  CHECK(!proves(Op::float_mul, up_to(0x1p27), up_to(0x1p27)));
  CHECK(!proves(Op::float_mul, up_to(1, -600), up_to(1, -600)));
  CHECK(!proves(Op::float_mul, up_to(1, 600), up_to(1, 600)));
}

TEST_CASE("a double's constant keeps its sign apart from its size") {
  const auto program = std::make_unique<Program>(Multiplier::fma);
  CHECK(program->range(program->float_constant(5, 0, true)).high == -5);
  CHECK(program->proved);
  program->float_constant(kSignBit + 5, 0);
  CHECK(!program->proved);
}

TEST_CASE("a rounding must stay in its binade, and a rest must belong to it") {
  const Range rounder = exactly(Word{3} << 51, 43);
  CHECK(proves(Op::float_round_mul_add, up_to(0x1p47), up_to(0x1p46), rounder));
  CHECK(!proves(Op::float_round_mul_add, up_to(0x1p47), up_to(0x1p47), rounder));

  for (const bool own : {true, false}) {
    const auto program = std::make_unique<Program>(Multiplier::fma);
    const Reg x = program->input(1, 0, up_to(0x1p43));
    const Reg y = program->input(1, 1, up_to(0x1p43));
    const Reg before = program->float_constant(Word{3} << 51, 43);
    const Reg kept =
        program->emit_op(Op::float_sub, before, program->emit_op(Op::float_round_mul_add, x, y, before));
    program->emit_op(Op::float_mul_rest, x, own ? y : x, kept);
    CHECK(program->proved == own);
  }
}

TEST_CASE("only products that a sum contains may be taken out of it") {
  for (const bool contained : {true, false}) {
    const auto program = std::make_unique<Program>(Multiplier::int32);
    const Reg x = program->input(1, 0, up_to(10));
    const Reg y = program->input(1, 1, up_to(10));
    const Reg z = program->input(1, 2, up_to(10));
    const Reg whole = program->emit_op(Op::mul32_add, program->add(x, y), z);
    const Reg rest =
        program->emit_op(Op::sub_products, whole, program->emit_op(Op::mul32_add, x, contained ? z : y));
    CHECK(program->proved == contained);
    if (contained) CHECK(program->range(rest).high == 100);
  }
}

TEST_CASE("a remainder needs an estimate of its own quotient that is never too large") {
  const auto proved = [](Word reciprocal, bool own) {
    const auto program = std::make_unique<Program>(Multiplier::int32);
    const Reg x = program->input(1, 0, up_to(1000));
    const Reg y = program->input(1, 1, up_to(1000));
    const Reg estimate = program->emit_op(Op::mul32_add, own ? x : y, program->constant(reciprocal));
    const Reg multiple =
        program->emit_op(Op::mul32_add, program->shift_right(estimate, 10), program->constant(7));
    const Reg rest = program->emit_op(Op::sub_multiple, x, multiple);
    return program->proved && program->range(rest).high < 14;
  };
  CHECK(proved(1024 / 7, true));
  CHECK(!proved((1024 / 7) + 1, true));
  CHECK(!proved(1024 / 7, false));
  CHECK(proves(Op::spread, up_to(1), {}));
  CHECK(!proves(Op::spread, up_to(2), {}));
}

TEST_CASE("limbs that are too wide for a multiplier are refused") {
  CHECK(!kChosen<Prime<"2^255 - 19">, Representation<8, 32>, Multiplier::int32>.found);
  CHECK(!closes(with_limbs(kPrime, Multiplier::int32, 9, 85, 3)));  // 19 times a limb passes 32 bits
  CHECK(!closes(with_limbs(kPrime, Multiplier::fma, 5, 51, 1)));
  CHECK(closes(with_limbs(kPrime, Multiplier::int32, 10, 51, 2)));
}

// Counts the instructions of one kind in a product, or in the carry after it.
int count(const Format& format, Op op, bool in_carry) {
  const auto program = std::make_unique<Program>(format.multiplier);
  const Planner planner(*program, format);
  const Regs a = load_limbs(planner, 1, settled_bounds(format));
  const Regs b = load_limbs(planner, 2, settled_bounds(format));
  const Regs columns = format.karatsuba > 1 ? karatsuba(planner, a, b) : schoolbook(planner, a, b);
  const int start = in_carry ? program->size : 0;
  if (in_carry) carry(planner, columns);
  REQUIRE(program->proved);
  return static_cast<int>(std::count_if(program->code + start, program->code + program->size,
                                        [&](const Instruction& step) { return step.op == op; }));
}

TEST_CASE("programs are as long as the papers' own") {
  Format ten = with_limbs(kPrime, Multiplier::int32, 10, 51, 2);
  CHECK(count(ten, Op::mul32_add, false) == 109);
  for (const auto& [order, carries] :
       {std::pair{Carry::simple, 11}, {Carry::interleaved, 12}, {Carry::parallel, 20}}) {
    ten.carry_chains = carry_chains(ten, order);
    CHECK(count(ten, Op::shift_right, true) == carries);
  }
  Format nine = with_limbs(kPrime, Multiplier::int32, 9, 85, 3);
  nine.karatsuba = 3;
  CHECK(count(nine, Op::mul32_add, false) == 54);
}

}  // namespace
}  // namespace limbwise::test
