// The loops that take a ladder step for each bit of a scalar. A step doubles one point, and adds it to
// another that differs from it by the input. The state is the sum and the difference of each point's
// coordinates, so that one carry follows each product. The addition is symmetric, so only the doubling needs
// the swap.
#pragma once

#include "limbwise/curve/scalars.hpp"
#include "limbwise/field/fuse.hpp"
#include "limbwise/field/generic.hpp"
#include "limbwise/field/quad.hpp"

namespace limbwise::detail {
namespace {

template <class E>
struct Projective {
  E x;
  E z;
};

// What a ladder starts from. Each step says what its constants are.
template <class F>
struct LadderInput {
  Projective<F> identity;
  F u;
  F constants[4];
};

// x times a factor that is Small, unless that is 0.
template <Word Small, class X, class E>
LIMBWISE_HOT constexpr auto times_small_or(const X& x, const E& factor) {
  if constexpr (Small != 0) {
    return x.template times<Small>();
  } else {
    return lazy_product(x, factor);
  }
}

// On single elements, or with a ladder in each lane.
template <class Step, class E, class Bits>
LIMBWISE_HOT constexpr Projective<E> serial_ladder(Bits& scalar, std::size_t bits,
                                                   const Projective<typename Traits<E>::Single>& identity,
                                                   const E& u, const E& constant) {
  using Factor = decltype(as_factor(lazy_product(u, u) - lazy_product(u, u)));
  const E one = Traits<E>::Single::one();
  Factor a = identity.x + identity.z;
  Factor b = identity.x - identity.z;
  Factor c = u + one;
  Factor d = u - one;

  typename Traits<E>::Choice previous{};
  for (std::size_t i = bits; i > 0; --i) {
    const auto swap = scalar.bit(i - 1) ^ previous;
    previous ^= swap;
    update<Step>(a, b, c, d, swap, u, constant);
  }
  const auto sum = select(previous, c, a);
  const auto difference = select(previous, d, b);
  return {.x = sum + difference, .z = sum - difference};
}

// A vector for each point. The multiple's X ends in lane 0, and its Z in lane 1.
template <class Step, class Arith>
LIMBWISE_HOT Element<Arith> two_way_ladder(const Scalars& scalar, const LadderInput<FieldOf<Arith>>& input) {
  const Element<Arith> constants = quad<Arith>(input.constants);
  Element<Arith> p = hadamard(quad<Arith>({input.identity.x, input.identity.z}));
  Element<Arith> q = hadamard(quad<Arith>({input.u, FieldOf<Arith>::one()}));
  Choice previous;
  for (std::size_t i = scalar.bits; i > 0; --i) {
    const Choice bit = scalar.bit(i - 1);
    update<Step>(p, q, bit ^ previous, constants);
    previous = bit;
  }
  return hadamard(select(previous, q, p));
}

// One vector for both points: (X2, Z2, X3, Z3) transformed, or the reverse of that if the step says so.
template <class Step, class Arith>
LIMBWISE_HOT Element<Arith> four_way_ladder(const Scalars& scalar, const LadderInput<FieldOf<Arith>>& input) {
  constexpr int kFlip = Step::kReversed ? 3 : 0;
  const FieldOf<Arith> start[] = {input.identity.x, input.identity.z, input.u, FieldOf<Arith>::one()};
  const Element<Arith> constants = quad<Arith>(input.constants);
  Element<Arith> h =
      hadamard(quad<Arith>({start[kFlip], start[1 ^ kFlip], start[2 ^ kFlip], start[3 ^ kFlip]}));
  Choice previous;
  for (std::size_t i = scalar.bits; i > 0; --i) {
    const Choice bit = scalar.bit(i - 1);
    update<Step>(h, bit ^ previous, constants);
    previous = bit;
  }
  // Two transforms only double each lane.
  return shuffle_either<Lanes{2 ^ kFlip, 3 ^ kFlip, 0, 0}, Lanes{kFlip, 1 ^ kFlip, 0, 0}>(previous,
                                                                                          hadamard(h));
}

}  // namespace
}  // namespace limbwise::detail
