// Arithmetic without vectors, where each lane is a single element in its stored words.
#pragma once

#include "limbwise/field/on_executor.hpp"

namespace limbwise::detail {
namespace {

template <class OwnSpec, int Lanes>
class Wordwise {
 public:
  using Spec = OwnSpec;
  using Prime = typename Spec::Prime;
  using Cell = Word;
  using Value = Words<Prime::kBits>;
  using Settled = AlwaysSettled;
  template <class Operation, class... Limits>
  using Result = AlwaysSettled;
  static constexpr Multiplier kMultiplier = Multiplier::int64;
  static constexpr Layout kLayout = Layout::plain;
  static constexpr bool kLazy = false;
  static constexpr int kLimbs = Value::kCount;
  static constexpr int kMaxLanes = Lanes;
  static constexpr std::size_t kAlignment = alignof(Word);

  static int lanes() { return Lanes; }

  template <auto Formula, class... Arguments>
  [[gnu::flatten, gnu::noinline]] static void enter(Arguments&... arguments) {
    record_frame();
    Formula(arguments...);
  }
  template <auto Formula, class... Arguments>
  static void call(Arguments&... arguments) {
    enter<Formula>(arguments...);
  }

  template <class Operation, class... Operands>
  LIMBWISE_FLAT static void run(Word* result, const Operands&... operands) {
    Value values[Lanes];
    for (int lane = 0; lane < Lanes; ++lane)
      values[lane] = apply(Operation{}, Lane{&operands.word[0], lane}...);
    for (int lane = 0; lane < Lanes; ++lane) {
#pragma GCC unroll 32
      for (int i = 0; i < kLimbs; ++i) result[(i * Lanes) + lane] = values[lane].word[i];
    }
  }

 private:
  using One = Single<Prime>;

  struct Lane {
    const Word* word;
    int index;

    [[nodiscard]] LIMBWISE_FLAT Value of(int lane) const {
      Value value;
#pragma GCC unroll 32
      for (int i = 0; i < kLimbs; ++i) value.word[i] = opaque(word[(i * Lanes) + lane]);
      return value;
    }
    LIMBWISE_FLAT Value operator*() const { return of(index); }
    [[nodiscard]] LIMBWISE_FLAT Choice choice() const { return Choice::from_mask(word[index]); }
  };

  // Copy, Settle and Decode.
  template <class Operation>
  LIMBWISE_FLAT static Value apply(Operation /*keep*/, Lane x) {
    return *x;
  }
  LIMBWISE_FLAT static Value apply(operation::Encode /*encode*/, Lane x) { return One::canonical(*x); }
  LIMBWISE_FLAT static Value apply(operation::Add /*add*/, Lane x, Lane y) { return One::add(*x, *y); }
  LIMBWISE_FLAT static Value apply(operation::Subtract /*subtract*/, Lane x, Lane y) {
    return One::subtract(*x, *y);
  }
  LIMBWISE_FLAT static Value apply(operation::Multiply /*multiply*/, Lane x, Lane y) {
    return One::multiply(*x, *y);
  }
  LIMBWISE_FLAT static Value apply(operation::Square /*square*/, Lane x) { return One::square(*x); }
  template <Word Factor>
  LIMBWISE_FLAT static Value apply(operation::MultiplySmall<Factor> /*times*/, Lane x) {
    return One::template times<Factor>(*x);
  }
  LIMBWISE_FLAT static Value apply(operation::Select /*select*/, Lane mask, Lane x, Lane y) {
    return One::select(mask.choice(), *x, *y);
  }
  template <Word Digits>
  LIMBWISE_FLAT static Value apply(operation::MoveLanes<Op::shuffle, Digits> /*shuffle*/, Lane x) {
    return x.of(lane_digit(Digits, x.index));
  }
  template <Word Digits>
  LIMBWISE_FLAT static Value apply(operation::MoveLanes<Op::blend, Digits> /*blend*/, Lane x, Lane y) {
    return lane_digit(Digits, x.index) == 0 ? *x : *y;
  }
  template <Word IfSet, Word IfClear>
  LIMBWISE_FLAT static Value apply(operation::ShuffleEither<IfSet, IfClear> /*shuffle*/, Lane mask, Lane x) {
    return One::select(mask.choice(), x.of(lane_digit(IfSet, x.index)), x.of(lane_digit(IfClear, x.index)));
  }
};

}  // namespace
}  // namespace limbwise::detail
