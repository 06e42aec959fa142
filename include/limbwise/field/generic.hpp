// What single elements and elements on lanes have in common, so that an algorithm is written once for both.
#pragma once

#include "limbwise/field/element.hpp"

namespace limbwise {
namespace detail {
namespace {

// Names, for an element of any kind:
//   Settled   the type that a loop can keep
//   Single    the same value outside lanes
//   On<A>     the same value on the lanes of an arithmetic
//   Choice    a secret truth value about it
//   Bits<N>   N secret bits for it
//   unset     one to assign to. Clearing it would cost g++ a slow string instruction
//   call      runs a LIMBWISE_HOT formula as a function of its own
template <class E>
struct Traits {};

template <SingleElement F>
struct Traits<F> {
  using Settled = F;
  using Single = F;
  template <class Arith>
  using On = Element<Arith>;
  using Choice = limbwise::Choice;
  template <int Count>
  using Bits = Words<Count>;

  static constexpr F unset() { return {}; }

  template <auto Formula, class... Arguments>
  [[gnu::noinline]] static constexpr void call(Arguments&... arguments) {
    const TimingMode mode;
    record_frame();
    Formula(arguments...);
  }
};

template <class Arith, class Limits>
struct Traits<Element<Arith, Limits>> {
  using Settled = Element<Arith>;
  using Single = FieldOf<Arith>;
  template <class Same>
  using On = Element<Same>;
  using Choice = LaneMask<Arith>;
  template <int Count>
  using Bits = LaneWords<Arith, words_for(Count)>;

  LIMBWISE_HOT static constexpr auto unset() { return Element<Arith, Limits>(Unset{}); }

  template <auto Formula, class... Arguments>
  LIMBWISE_HOT static void call(Arguments&... arguments) {
    Arith::template call<Formula>(arguments...);
  }
};

template <class E>
concept AnyElement = requires { typename Traits<E>::Settled; };

template <class E>
concept PrimeElement = SingleElement<E> || LaneElement<E>;

template <class E>
using SettledOf = typename Traits<E>::Settled;

template <PrimeElement E>
using PrimeOf = typename Traits<E>::Single::Spec::Prime;

/// Whether two elements are equal, as a secret.
template <class X, class Y>
  requires AnyElement<X> || AnyElement<Y>
LIMBWISE_HOT constexpr auto equal(const X& x, const Y& y) {
  return (x - y).is_zero();
}

template <AnyElement E>
LIMBWISE_HOT constexpr auto is_zero(const E& x) {
  return x.is_zero();
}

/// For a Factor below 2^32. Cheaper than a full product.
template <std::uint32_t Factor, AnyElement E>
[[nodiscard]] LIMBWISE_HOT constexpr auto times(const E& x) {
  return x.template times<Factor>();
}

/// Exchanges the two if the choice is true.
template <AnyElement X, AnyElement Y>
LIMBWISE_HOT constexpr void swap(const typename Traits<X>::Choice& choice, X& x, Y& y) {
  const auto new_x = select(choice, y, x);
  y = select(choice, x, y);
  x = new_x;
}

}  // namespace
}  // namespace detail

using detail::equal;
using detail::is_zero;
using detail::swap;
using detail::times;

}  // namespace limbwise
