// Moving elements among four lanes, numbered from 0. Two lanes act as the first two of four.
#pragma once

#include "limbwise/field/element.hpp"

namespace limbwise {

/// The lane that each lane of a shuffle comes from.
struct Lanes {
  int from0;
  int from1;
  int from2;
  int from3;
};

namespace detail {
namespace {

template <class Arith, int Lowest, int Highest, int... Digit>
constexpr Word checked_digits() {
  static_assert(
      Arith::kMaxLanes == 4 || Arith::kMaxLanes == 2 || Arith::kLayout == Layout::halves,
      "limbwise: only lw::transform_quads has lanes to move among. Call that in place of lw::transform");
  static_assert(sizeof...(Digit) == 4 && ((Digit >= Lowest && Digit <= Highest) && ...),
                "limbwise: give one number for each of the four lanes: 0 to 3 for a shuffle, 0 or 1 for a "
                "blend, -1 to 2 for a factor");
  return lane_digits(Digit...);
}

/// Lane i of the result is lane Source[i].
template <int... Source, class Arith, class Limits>
LIMBWISE_HOT constexpr auto shuffle(const Element<Arith, Limits>& x) {
  return Element<Arith, Limits>(operation::MoveLanes<Op::shuffle, checked_digits<Arith, 0, 3, Source...>()>{},
                                x);
}

/// One of two shuffles, by a secret choice that is the same in all four lanes.
template <Lanes IfTrue, Lanes IfFalse, class Arith, class Limits>
LIMBWISE_HOT constexpr auto shuffle_either(const std::type_identity_t<LaneMask<Arith>>& choice,
                                           const Element<Arith, Limits>& x) {
  constexpr Word kIfTrue =
      checked_digits<Arith, 0, 3, IfTrue.from0, IfTrue.from1, IfTrue.from2, IfTrue.from3>();
  constexpr Word kIfFalse =
      checked_digits<Arith, 0, 3, IfFalse.from0, IfFalse.from1, IfFalse.from2, IfFalse.from3>();
  return Element<Arith, Limits>(operation::ShuffleEither<kIfTrue, kIfFalse>{}, choice, x);
}

/// Lane i comes from `second` if FromSecond[i] is 1.
template <int... FromSecond, class X, class Y>
  requires LaneOperands<X, Y>
LIMBWISE_HOT constexpr auto blend(const X& first, const Y& second) {
  return combine<operation::MoveLanes<Op::blend, checked_digits<ArithOf<X, Y>, 0, 1, FromSecond...>()>>(
      first, second);
}

/// Lane i is multiplied by Factor[i], from -1 to 2.
template <int... Factor, class Arith, class Limits>
LIMBWISE_HOT constexpr auto scale_lanes(const Element<Arith, Limits>& x) {
  constexpr Word kFactors = checked_digits<Arith, -1, 2, Factor...>();
  if constexpr (Arith::kLazy) {
    return compute(operation::AddLaneMultiples<kFactors>{}, x);
  } else {
    const Element<Arith> zero{};
    Element<Arith> scaled = blend<(Factor > 0 ? 1 : 0)...>(zero, x);
    if constexpr (((Factor == 2) || ...)) scaled += blend<(Factor == 2 ? 1 : 0)...>(zero, x);
    if constexpr (((Factor < 0) || ...)) scaled -= blend<(Factor < 0 ? 1 : 0)...>(zero, x);
    return scaled;
  }
}

/// sum + scale_lanes<Factor...>(x), which is one instruction on FMA.
template <int... Factor, class Arith, class Sum, class Limits>
LIMBWISE_HOT constexpr auto add_scaled(const Element<Arith, Sum>& sum, const Element<Arith, Limits>& x) {
  if constexpr (Arith::kLazy) {
    return compute(operation::AddLaneMultiples<checked_digits<Arith, -1, 2, Factor...>()>{}, x, sum);
  } else {
    return sum + scale_lanes<Factor...>(x);
  }
}

/// (a, b, c, d) to (a + b, a - b, c + d, c - d).
template <class Arith, class Limits>
LIMBWISE_HOT constexpr auto hadamard(const Element<Arith, Limits>& x) {
  return add_scaled<1, -1, 1, -1>(shuffle<1, 0, 3, 2>(x), x);
}

// Lane i of the result is lane i ^ Distance, on any vector with more lanes than that.
template <int Distance, class Arith, class Limits>
LIMBWISE_HOT constexpr auto exchange_lanes(const Element<Arith, Limits>& x) {
  if constexpr (Distance == 4) {
    return Element<Arith, Limits>(operation::MoveLanes<Op::join, 1>{}, x, x);
  } else {
    return Element<Arith, Limits>(
        operation::MoveLanes<Op::shuffle, lane_digits(Distance, 1 ^ Distance, 2 ^ Distance, 3 ^ Distance)>{},
        x);
  }
}

// The even lanes of one, and the odd lanes of the other.
template <class Arith>
LIMBWISE_HOT constexpr Element<Arith> alternate_lanes(const Element<Arith>& even, const Element<Arith>& odd) {
  return Element<Arith>(operation::MoveLanes<Op::blend, lane_digits(0, 1, 0, 1)>{}, even, odd);
}

// Lane i is multiplied by Factor[i].
template <std::uint32_t... Factor, class Arith, class Limits>
LIMBWISE_HOT constexpr auto times_lanes(const Element<Arith, Limits>& x) {
  if constexpr (Arith::kLazy && Arith::Prime::kShape.folds()) {
    return compute(operation::MultiplyLanes<Factor...>{}, x);
  } else {
    constexpr std::uint32_t kFactors[] = {Factor...};
    const auto lower = blend<0, 1, 0, 1>(x.template times<kFactors[0]>(), x.template times<kFactors[1]>());
    if constexpr (kFactors[2] == kFactors[0] && kFactors[3] == kFactors[1]) {
      return lower;
    } else {
      return blend<0, 0, 1, 1>(
          lower, blend<0, 1, 0, 1>(x.template times<kFactors[2]>(), x.template times<kFactors[3]>()));
    }
  }
}

// Two lanes take the first two, and eight take all twice.
template <class Arith>
LIMBWISE_HOT Element<Arith> quad(const FieldOf<Arith> (&lanes)[4]) {
  LaneValues<Arith> values;
  for (int lane = 0; lane < Arith::kMaxLanes; ++lane) values.set(lane, Access::stored(lanes[lane % 4]));
  return decode(values);
}

}  // namespace
}  // namespace detail

using detail::add_scaled;
using detail::blend;
using detail::hadamard;
using detail::scale_lanes;
using detail::shuffle;
using detail::shuffle_either;

}  // namespace limbwise
