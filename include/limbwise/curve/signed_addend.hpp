// An addend on its way from stored words into lanes, negated in some of them.
#pragma once

#include "limbwise/curve/edwards.hpp"
#include "limbwise/plan/look_up.hpp"

namespace limbwise::detail {
namespace {

template <class Arith>
using Decoded = decltype(as_factor(
    select(Choice(), lazy_decode(LaneValues<Arith>()), -lazy_decode(LaneValues<Arith>()))));

// Uses the words up.
template <int A, class Executor, class Arith>
LIMBWISE_HOT void decode_signed(Addend<Decoded<Arith>>& addend, LaneValues<Arith> (&words)[3],
                                const LaneMask<Arith>& positive) {
  // Negating x exchanges y + x with y - x, which are fewer as words than as limbs.
  if constexpr (A == -1) {
    Executor::template run<ExchangeUnless<Arith::Value::kCount>>(words[0].word, words[1].word, positive.word);
    addend.first = lazy_decode(words[0]);
  } else {
    const auto x = lazy_decode(words[0]);
    addend.first = select(positive, x, -x);
  }
  addend.second = lazy_decode(words[1]);
  const auto t = lazy_decode(words[2]);
  addend.t = select(positive, t, -t);
}

}  // namespace
}  // namespace limbwise::detail
