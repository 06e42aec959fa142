// Arithmetic for long primes: loops over the block programs of plan/blocks.hpp.
#pragma once

#include "limbwise/field/on_executor.hpp"

namespace limbwise::detail {
namespace {

template <class Spec, class Executor, Multiplier Unit>
class Looped : public OnExecutor<Spec, Executor, Unit, Goal::throughput> {
  using Base = OnExecutor<Spec, Executor, Unit, Goal::throughput>;

 public:
  using Base::kLimbs;
  using Base::kMaxLanes;
  using typename Base::Plan;
  using typename Base::Prime;
  using typename Base::Value;
  using Settled = AlwaysSettled;
  template <class Operation, class... Limits>
  using Result = AlwaysSettled;
  static constexpr bool kLazy = false;

  template <class Operation, class... Operands>
  LIMBWISE_HOT static void run(Word* result, const Operands&... operands) {
    apply(Operation{}, result, &operands.word[0]...);
  }

 private:
  using Kind = BlockPrograms::Kind;
  using Limbs = LaneWords<Looped, kLimbs>;
  using Block = LaneWords<Looped, Plan::kFormat.block>;
  using Carry = LaneWords<Looped, 1>;
  static constexpr Format kFormat = Plan::kFormat;
  static constexpr int kRadix = kFormat.radix_numerator;
  static constexpr int kBlock = kFormat.block;
  static constexpr int kBlocks = kLimbs / kBlock;
  static constexpr int kStride = kBlock * kMaxLanes;
  static constexpr int kZeroBlocks = BlockPrograms::zero_blocks(kFormat);
  static constexpr Word kFinishCarry = BlockPrograms::first_carry_of_finish(kFormat);
  static constexpr int kStoredScale = kFormat.prime.stored_scale();
  static constexpr int kScale = kFormat.scale();

  // One integer for all lanes.
  struct Shared {
    Word limb[kLimbs];
  };
  static constexpr Shared shared(const Integer& value) {
    Shared digits{};
    for (int i = 0; i < kLimbs; ++i) digits.limb[i] = value.slice(i * kRadix, kRadix);
    return digits;
  }
  static constexpr Shared kPrime = shared(kFormat.prime.value());
  static constexpr Shared kModulus = shared(kFormat.prime.value() + Integer(kZeroBlocks > 0 ? 1 : 0));
  static constexpr Shared kTwicePrime = shared(kFormat.prime.value() << 1);
  static constexpr Shared kMinusTwicePrime =
      shared(Integer::power_of_two(kScale) - (kFormat.prime.value() << 1));
  // The factor by which a product multiplies by Factor * 2^Exponent.
  template <Word Factor, int Exponent>
  static constexpr Shared kFactor =
      shared(Integer(Factor) * power_of_two_modulo(kScale + Exponent, kFormat.prime.value()) %
             kFormat.prime.value());

  // Operations that only move limbs treat a block as a short field.
  struct BlockPlan {
    static constexpr Format kFormat = [] {
      Format format = BlockPrograms::block_format(Plan::kFormat);
      format.multiplier = Multiplier::int32;
      return format;
    }();
  };
  using AnyLimbs = detail::Settled<BlockPlan>;
  template <class Operation, class... Limits>
  using Moving = Kernel<BlockPlan, Operation, Limits...>;

  template <Kind Which, class... Cell>
  LIMBWISE_HOT static void step(Cell*... operand) {
    Executor::template run<BlockKernel<Plan, Which>>(operand...);
  }

  LIMBWISE_HOT static Carry first_carry(Word value) {
    Carry carry;
    for (Word& lane : carry.word) lane = value;
    return carry;
  }

  LIMBWISE_HOT static void multiply(Word* result, const Word* x, const Word* y) {
    Limbs sums{};
    Block quotients;
    Word* const upper = sums.word + ((kBlocks - 1) * kStride);
    for (int i = 0; i < kBlocks; ++i, x += kStride) {
      Block passed;
      step<Kind::head>(quotients.word, passed.word, sums.word, x, y, kModulus.limb);
      for (int j = 1; j < kBlocks; ++j) {
        Word* const from = sums.word + (j * kStride);
        if constexpr (kZeroBlocks > 1) {
          if (j < kZeroBlocks) {
            step<Kind::bare_body>(from - kStride, passed.word, from, x, y + (j * kStride));
            continue;
          }
        }
        step<Kind::body>(from - kStride, passed.word, from, x, y + (j * kStride),
                         kModulus.limb + (j * kBlock), quotients.word);
      }
      Executor::template run<Moving<operation::Copy, AnyLimbs>>(upper, passed.word);
    }
    Carry carry = first_carry(kFinishCarry);
    for (int j = 0; j < kBlocks; ++j)
      step<Kind::finish>(result + (j * kStride), carry.word, sums.word + (j * kStride),
                         kPrime.limb + (j * kBlock));
  }

  // Both find x + y - 2p or x - y modulo 2^kScale, and add 2p if that went below zero.
  template <Kind Which>
  LIMBWISE_HOT static void add_or_subtract(Word* result, const Word* x, const Word* y) {
    Carry outcome = first_carry(Which == Kind::subtract ? 1 : 0);
    for (int j = 0; j < kBlocks; ++j) {
      const int at = j * kStride;
      step<Which>(result + at, outcome.word, x + at, y + at, kMinusTwicePrime.limb + (j * kBlock));
    }
    Carry carry = first_carry(0);
    for (int j = 0; j < kBlocks; ++j) {
      Word* const block = result + (j * kStride);
      step<Kind::add_back>(block, carry.word, block, outcome.word, kTwicePrime.limb + (j * kBlock));
    }
  }

  LIMBWISE_HOT static void multiply_shared(Word* result, const Word* x, const Word* factor) {
    Limbs y;
    for (int i = 0; i < kLimbs; ++i) {
      for (int lane = 0; lane < kMaxLanes; ++lane) y.word[(i * kMaxLanes) + lane] = factor[i];
    }
    apply(operation::Multiply{}, result, x, y.word);
  }

  LIMBWISE_HOT static void decode(Word* result, const Word* words) {
    for (int i = 0; i < kLimbs; ++i) {
      const int index = i * kRadix / kWordBits;
      const int skipped = i * kRadix % kWordBits;
      Carry limb{};
      for (int lane = 0; lane < kMaxLanes && index < Value::kCount; ++lane)
        limb.word[lane] = words[(index * kMaxLanes) + lane] >> skipped;
      for (int lane = 0; lane < kMaxLanes && index + 1 < Value::kCount; ++lane)
        limb.word[lane] |= words[((index + 1) * kMaxLanes) + lane] << 1 << (kWordBits - 1 - skipped);
      for (int lane = 0; lane < kMaxLanes; ++lane)
        result[(i * kMaxLanes) + lane] = limb.word[lane] & low_mask(kRadix);
    }
    multiply_shared(result, result, kFactor<1, kScale - kStoredScale>.limb);
  }

  LIMBWISE_HOT static void encode(Word* result, const Word* x) {
    Limbs limbs;
    multiply_shared(limbs.word, x, kFactor<1, kStoredScale - kScale>.limb);
    constexpr int kWords = words_for(kScale) + 1;
    LaneWords<Looped, kWords> words{};
    for (int i = 0; i < kLimbs; ++i) {
      Word* const row = words.word + (i * kRadix / kWordBits * kMaxLanes);
      const int filled = i * kRadix % kWordBits;
      for (int lane = 0; lane < kMaxLanes; ++lane) row[lane] |= limbs.at(i, lane) << filled;
      for (int lane = 0; lane < kMaxLanes; ++lane)
        row[kMaxLanes + lane] |= limbs.at(i, lane) >> 1 >> (kWordBits - 1 - filled);
    }
    for (int lane = 0; lane < Base::lanes(); ++lane) {
      Value value;
      for (int i = 0; i < Value::kCount; ++i) value.word[i] = words.at(i, lane);
      value = subtract_once(value, Single<Prime>::kPrime, words.at(Value::kCount, lane));
      for (int i = 0; i < Value::kCount; ++i) result[(i * kMaxLanes) + lane] = value.word[i];
    }
  }

  template <auto Loop, class... Cell>
  LIMBWISE_HOT static void call_loop(Cell*... operand) {
    Base::template call<Loop>(operand...);
  }

  LIMBWISE_HOT static void apply(operation::Add /*add*/, Word* result, const Word* x, const Word* y) {
    call_loop<add_or_subtract<Kind::add>>(result, x, y);
  }
  LIMBWISE_HOT static void apply(operation::Subtract /*subtract*/, Word* result, const Word* x,
                                 const Word* y) {
    call_loop<add_or_subtract<Kind::subtract>>(result, x, y);
  }
  LIMBWISE_HOT static void apply(operation::Multiply /*multiply*/, Word* result, const Word* x,
                                 const Word* y) {
    call_loop<multiply>(result, x, y);
  }
  LIMBWISE_HOT static void apply(operation::Square /*square*/, Word* result, const Word* x) {
    call_loop<multiply>(result, x, x);
  }
  LIMBWISE_HOT static void apply(operation::Decode /*decode*/, Word* result, const Word* words) {
    call_loop<decode>(result, words);
  }
  LIMBWISE_HOT static void apply(operation::Encode /*encode*/, Word* words, const Word* x) {
    call_loop<encode>(words, x);
  }

  template <Word Factor>
  LIMBWISE_HOT static void apply(operation::MultiplySmall<Factor> /*times*/, Word* result, const Word* x) {
    if constexpr (Factor == 1) {
      apply(operation::Copy{}, result, x);
    } else if constexpr (Factor > 1 && bit_length(Factor) + std::popcount(Factor) <= kLimbs / 4 + 2) {
      Limbs half;
      apply(operation::MultiplySmall<Factor / 2>{}, half.word, x);
      apply(operation::Add{}, Factor % 2 == 0 ? result : half.word, half.word, half.word);
      if constexpr (Factor % 2 == 1) apply(operation::Add{}, result, half.word, x);
    } else {
      call_loop<multiply_shared>(result, x, kFactor<Factor, 0>.limb);
    }
  }

  template <class Operation>
  static constexpr bool kTakesMask = requires { Operation::kTakesMask; };

  template <class Operation, class... Cell>
  LIMBWISE_HOT static void apply(Operation /*move*/, Word* result, const Word* first, const Cell*... rest) {
    using Move = std::conditional_t<std::is_same_v<Operation, operation::Settle>, operation::Copy, Operation>;
    using First = std::conditional_t<kTakesMask<Operation>, RawWords<1>, AnyLimbs>;
    for (int at = 0; at < kBlocks * kStride; at += kStride) {
      Executor::template run<Moving<Move, First, std::conditional_t<true, AnyLimbs, Cell>...>>(
          result + at, first + (kTakesMask<Operation> ? 0 : at), rest + at...);
    }
  }
};

}  // namespace
}  // namespace limbwise::detail
