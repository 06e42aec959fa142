// Field elements on lanes. Each one's type names its proved limb bounds, and an operation carries an operand
// only if its proof fails without that.
#pragma once

#include <type_traits>

#include "limbwise/field/arithmetic.hpp"
#include "limbwise/field/value.hpp"

namespace limbwise::detail {
namespace {

template <class Arith>
using FieldOf = Field<typename Arith::Spec::Prime, typename Arith::Spec::Rep>;

template <class Arith, class Operation, class... Operands>
using KernelFor = typename Arith::template Result<Operation, typename Operands::Limits...>;

// One program for a product and its carry, which keeps a formula short where products are called.
template <class Arith, class Product>
using CarriedOn = std::conditional_t<Arith::kLazy, operation::Carried<Product>, Product>;

template <class OwnArith, class OwnLimits = typename OwnArith::Settled>
struct Element {
  using Arith = OwnArith;
  using Limits = OwnLimits;
  static constexpr bool kSettled = within(Limits::kBounds, Arith::Settled::kBounds);

  // Zero.
  LIMBWISE_HOT constexpr Element() : word{} {}
  LIMBWISE_HOT constexpr explicit Element(Unset /*unset*/) {}
  ~Element() = default;

  // The result of an operation, which must have been proved to stay within Limits.
  template <class Operation, class... Operands>
  LIMBWISE_HOT constexpr explicit Element(Operation /*operation*/, const Operands&... operands)
    requires(sizeof...(Operands) > 0)
  {
    assign<Operation>(operands...);
  }

  // Copies go through the executor too: a portable copy would use narrow moves, which wide loads wait for.
  LIMBWISE_HOT constexpr Element(const Element& other) { assign<operation::Copy>(other); }
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): programs allow overlap
  LIMBWISE_HOT constexpr Element& operator=(const Element& other) {
    assign<operation::Copy>(other);
    return *this;
  }

  // NOLINTBEGIN(google-explicit-constructor)
  // Carries a wider value, so that a loop's state keeps one type.
  template <class Other>
  LIMBWISE_HOT constexpr Element(const Element<Arith, Other>& other) {
    *this = other;
  }
  template <class Other>
  LIMBWISE_HOT constexpr Element& operator=(const Element<Arith, Other>& other) {
    assign<std::conditional_t<within(Other::kBounds, Limits::kBounds), operation::Copy, operation::Settle>>(
        other);
    return *this;
  }

  // The same value in every lane.
  LIMBWISE_HOT constexpr Element(const FieldOf<Arith>& value) {
    static_assert(std::is_same_v<typename Arith::Cell, Word>,
                  "limbwise: a step of lw::update cannot make a constant. Pass it as an operand");
    if constexpr (requires { Arith::kTallies; }) {
      *this = Element();
    } else {
      *this = broadcast_in(*this, Access::stored(value));
    }
  }
  template <MachineInteger Integral>
  LIMBWISE_HOT constexpr Element(Integral value) : Element(FieldOf<Arith>(value)) {}
  // NOLINTEND(google-explicit-constructor)

  LIMBWISE_HOT static constexpr Element zero() { return {}; }
  LIMBWISE_HOT static constexpr Element one() { return FieldOf<Arith>::one(); }
  template <Text Expression>
  LIMBWISE_HOT static constexpr Element constant() {
    return FieldOf<Arith>::template constant<Expression>();
  }

  // For a Factor below 2^32.
  template <std::uint32_t Factor>
  [[nodiscard]] LIMBWISE_HOT constexpr auto times() const {
    return compute(operation::MultiplySmall<Factor>{}, *this);
  }

  [[nodiscard]] LIMBWISE_HOT LaneMask<Arith> is_zero() const {
    const LaneValues<Arith> values = encode(*this);
    LaneMask<Arith> mask;
    for (int lane = 0; lane < Arith::kMaxLanes; ++lane) mask.word[lane] = values.get(lane).is_zero().mask();
    return mask;
  }

  template <class Other>
  LIMBWISE_HOT constexpr Element& operator+=(const Other& other) {
    return *this = *this + other;
  }
  template <class Other>
  LIMBWISE_HOT constexpr Element& operator-=(const Other& other) {
    return *this = *this - other;
  }
  template <class Other>
  LIMBWISE_HOT constexpr Element& operator*=(const Other& other) {
    if constexpr (std::is_same_v<Element, Element<Arith>> && std::is_same_v<Other, Element>) {
      assign<CarriedOn<Arith, operation::Multiply>>(*this, other);  // spares a called product its copy
      return *this;
    } else {
      return *this = *this * other;
    }
  }
  template <class Other>
  LIMBWISE_HOT Element& operator/=(const Other& other) {
    return *this = *this / other;
  }

  alignas(Arith::kAlignment) typename Arith::Cell word[Arith::kLimbs * Arith::kMaxLanes];

 private:
  template <class Operation, class... Operands>
  LIMBWISE_HOT constexpr void assign(const Operands&... operands) {
    static_assert(within(KernelFor<Arith, Operation, Operands...>::kBounds, Limits::kBounds));
    Arith::template run<Operation>(word, operands...);
  }
};

template <class Type>
concept LaneElement = std::is_same_v<Type, Element<typename Type::Arith, typename Type::Limits>>;

// Runs an operation on operands as they are.
template <class Arith, class Operation, class... Operands>
LIMBWISE_HOT constexpr auto evaluate(const Operands&... operands) {
  if constexpr (requires { Operation::kSettles; }) {
    return Element<Arith>(Operation{}, operands...);
  } else {
    return Element<Arith, KernelFor<Arith, Operation, Operands...>>(Operation{}, operands...);
  }
}

template <class Arith, class Limits>
LIMBWISE_HOT constexpr Element<Arith> settle(const Element<Arith, Limits>& x) {
  return x;
}

template <class Operation, class Arith, class Limits>
LIMBWISE_HOT constexpr auto compute(Operation /*operation*/, const Element<Arith, Limits>& x) {
  using X = Element<Arith, Limits>;
  if constexpr (X::kSettled || KernelFor<Arith, Operation, X>::kProved) {
    return evaluate<Arith, Operation>(x);
  } else {
    return evaluate<Arith, Operation>(settle(x));
  }
}

// Carries the wider operand first, and the other only if that is not enough.
template <class Operation, class Arith, class Left, class Right>
LIMBWISE_HOT constexpr auto compute(Operation operation, const Element<Arith, Left>& x,
                                    const Element<Arith, Right>& y) {
  using X = Element<Arith, Left>;
  using Y = Element<Arith, Right>;
  if constexpr ((X::kSettled && Y::kSettled) || KernelFor<Arith, Operation, X, Y>::kProved) {
    return evaluate<Arith, Operation>(x, y);
  } else if constexpr (Y::kSettled || (!X::kSettled && Left::kBounds[0] >= Right::kBounds[0])) {
    return compute(operation, settle(x), y);
  } else {
    return compute(operation, x, settle(y));
  }
}

// Limbs take long enough to keep one copy of each conversion. Words are at most reduced once.
template <class Arith, auto Conversion, class To, class From>
LIMBWISE_HOT void convert(To& to, const From& from) {
  if constexpr (requires { typename Arith::Executor; }) {
    Arith::template call<Conversion>(to, from);
  } else {
    Conversion(to, from);
  }
}

// The values need not be below p.
template <class Arith>
LIMBWISE_HOT void decode_into(Element<Arith>& x, const LaneValues<Arith>& values) {
  static_assert(
      within(KernelFor<Arith, operation::Decode, LaneValues<Arith>>::kBounds, Arith::Settled::kBounds));
  Arith::template run<operation::Decode>(x.word, values);
}
template <class Arith>
LIMBWISE_HOT Element<Arith> decode(const LaneValues<Arith>& values) {
  Element<Arith> x(Unset{});
  convert<Arith, decode_into<Arith>>(x, values);
  return x;
}

// Inline, and without a carry where doubles can do without.
template <class Arith>
LIMBWISE_HOT auto lazy_decode(const LaneValues<Arith>& values) {
  constexpr bool kLazily =
      Arith::kLazy && Arith::kMultiplier == Multiplier::fma && Arith::Prime::kShape.folds();
  return evaluate<Arith, std::conditional_t<kLazily, operation::DecodeLazily, operation::Decode>>(values);
}

// The values are below p.
template <class Arith>
LIMBWISE_HOT void encode_into(LaneValues<Arith>& values, const Element<Arith>& x) {
  Arith::template run<operation::Encode>(values.word, x);
}
template <class Arith, class Limits>
LIMBWISE_HOT LaneValues<Arith> encode(const Element<Arith, Limits>& x) {
  LaneValues<Arith> values;
  if (Arith::lanes() < Arith::kMaxLanes) values = {};
  const Element<Arith>& settled = x;
  convert<Arith, encode_into<Arith>>(values, settled);
  return values;
}

template <class Arith, class Limits>
LIMBWISE_HOT Element<Arith> broadcast_in(const Element<Arith, Limits>& /*like*/,
                                         const typename Arith::Value& stored) {
  LaneValues<Arith> values;
  values.broadcast(stored);
  return decode(values);
}

// An operand beside an element on lanes: another such element, or a constant for all lanes.
template <class Arith, class Limits>
LIMBWISE_HOT constexpr const Element<Arith, Limits>& on_lanes(const Element<Arith, Limits>& x) {
  return x;  // NOLINT(bugprone-return-const-ref-from-parameter): used within one expression
}
template <class Arith>
LIMBWISE_HOT constexpr Element<Arith> on_lanes(const FieldOf<Arith>& constant) {
  return constant;
}

template <class X, class Y>
using ArithOf = typename std::conditional_t<LaneElement<X>, X, Y>::Arith;

template <class X, class Y>
concept LaneOperands = (LaneElement<X> || LaneElement<Y>) && requires(const X& x, const Y& y) {
  on_lanes<ArithOf<X, Y>>(x);
  on_lanes<ArithOf<X, Y>>(y);
};

template <class Operation, class X, class Y>
LIMBWISE_HOT constexpr auto combine(const X& x, const Y& y) {
  return compute(Operation{}, on_lanes<ArithOf<X, Y>>(x), on_lanes<ArithOf<X, Y>>(y));
}

template <class X, class Y>
  requires LaneOperands<X, Y>
LIMBWISE_HOT constexpr auto operator+(const X& x, const Y& y) {
  return combine<operation::Add>(x, y);
}

template <class X, class Y>
  requires LaneOperands<X, Y>
LIMBWISE_HOT constexpr auto operator-(const X& x, const Y& y) {
  return combine<operation::Subtract>(x, y);
}

template <class Arith, class Limits>
LIMBWISE_HOT constexpr auto operator-(const Element<Arith, Limits>& x) {
  if constexpr (Arith::kLazy) {
    return compute(operation::Negate{}, x);
  } else {
    return Element<Arith>() - x;
  }
}

// The lazy products leave their columns uncarried where there is room, so that one carry can serve both a
// product and the sums that follow it.
template <class X, class Y>
  requires LaneOperands<X, Y>
LIMBWISE_HOT constexpr auto lazy_product(const X& x, const Y& y) {
  return combine<operation::Multiply>(x, y);
}

template <class Arith, class Limits>
LIMBWISE_HOT constexpr auto lazy_square(const Element<Arith, Limits>& x) {
  return compute(operation::Square{}, x);
}

template <class X, class Y>
  requires LaneOperands<X, Y>
LIMBWISE_HOT constexpr Element<ArithOf<X, Y>> operator*(const X& x, const Y& y) {
  return combine<CarriedOn<ArithOf<X, Y>, operation::Multiply>>(x, y);
}

template <class Arith, class Limits>
LIMBWISE_HOT constexpr Element<Arith> square(const Element<Arith, Limits>& x) {
  return compute(CarriedOn<Arith, operation::Square>{}, x);
}

// Does now the carry, if any, that each of several products would otherwise do for itself.
template <class Arith, class Limits>
LIMBWISE_HOT constexpr auto as_factor(const Element<Arith, Limits>& x) {
  using X = Element<Arith, Limits>;
  if constexpr (KernelFor<Arith, operation::Multiply, X, X>::kProved) {
    return X(x);
  } else {
    return settle(x);
  }
}

template <class X, class Y>
  requires LaneOperands<X, Y>
LIMBWISE_HOT constexpr auto select(const LaneMask<ArithOf<X, Y>>& mask, const X& if_set, const Y& if_clear) {
  using Arith = ArithOf<X, Y>;
  return evaluate<Arith, operation::Select>(mask, on_lanes<Arith>(if_set), on_lanes<Arith>(if_clear));
}

template <class Arith>
LIMBWISE_HOT Element<Arith> select(const LaneMask<Arith>& mask, const FieldOf<Arith>& if_set,
                                   const FieldOf<Arith>& if_clear) {
  return select(mask, Element<Arith>(if_set), if_clear);
}

template <class Arith, class Limits>
LIMBWISE_HOT LaneMask<Arith> is_odd(const Element<Arith, Limits>& x) {
  const LaneValues<Arith> values = encode(x);
  LaneMask<Arith> mask;
  for (int lane = 0; lane < Arith::kMaxLanes; ++lane)
    mask.word[lane] = mask_from_bit(Single<typename Arith::Prime>::to_plain(values.get(lane)).word[0]);
  return mask;
}

// The lanes share one inversion. A zero gives zero.
template <class Arith, class Limits>
LIMBWISE_HOT Element<Arith> inverse(const Element<Arith, Limits>& x) {
  LaneValues<Arith> lanes = encode(x);
  typename Arith::Value values[Arith::kMaxLanes];
  typename Arith::Value scratch[Arith::kMaxLanes];
  for (int lane = 0; lane < Arith::kMaxLanes; ++lane) values[lane] = lanes.get(lane);
  Single<typename Arith::Prime>::invert_all(values, scratch, Arith::lanes());
  for (int lane = 0; lane < Arith::kMaxLanes; ++lane) lanes.set(lane, values[lane]);
  const Element<Arith> inverted = decode(lanes);
  wipe(values);
  wipe(lanes);
  return inverted;
}

template <class X, class Y>
  requires LaneOperands<X, Y>
LIMBWISE_HOT Element<ArithOf<X, Y>> operator/(const X& x, const Y& y) {
  return x * inverse(on_lanes<ArithOf<X, Y>>(y));
}

}  // namespace
}  // namespace limbwise::detail

namespace limbwise {

using detail::as_factor;
using detail::inverse;
using detail::is_odd;
using detail::lazy_product;
using detail::lazy_square;
using detail::select;
using detail::settle;
using detail::square;

}  // namespace limbwise
