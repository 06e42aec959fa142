// Square roots for any odd prime, in constant time.
#pragma once

#include "limbwise/field/power.hpp"

namespace limbwise {
namespace detail {
namespace {

// p - 1 is 2^kTwos times the odd kOddPart.
template <class Prime>
struct TwoAdic {
  static constexpr Integer kOrder = Prime::kShape.value() - Integer(1);
  static constexpr int kTwos = kOrder.trailing_zeros();
  static constexpr Integer kHalfOrder = kOrder >> 1;
  static constexpr Integer kOddPart = kOrder >> kTwos;
  static constexpr Integer kHalfOddPart = kOddPart >> 1;
};

constexpr Word least_non_square(const Integer& prime) {
  Word candidate = 2;
  while (jacobi(candidate, prime) != -1) ++candidate;
  return candidate;
}

// An element of order 2^kTwos.
template <class F>
constexpr F find_root_of_unity() {
  constexpr F kNonSquare = least_non_square(PrimeOf<F>::kShape.value());
  return fixed_power<TwoAdic<PrimeOf<F>>::kOddPart>(kNonSquare);
}

// Found at first use, since a power costs a compiler seconds.
template <class F>
F root_of_unity() {
  return compute_once([] { return find_root_of_unity<F>(); });
}

// Finds the e for which x g^e = 1, where g has order 2^count. Halving e's bits takes n log n squarings, where
// Tonelli and Shanks take n^2.
template <class E, int MaxBits>
struct TwoAdicLogarithm {
  typename Traits<E>::template Bits<MaxBits> bits{};

  // Multiplies x by g to the power of some of the bits, and squares g as often.
  LIMBWISE_HOT static constexpr void apply(const TwoAdicLogarithm& self, E& x, E& g, const int& first,
                                           const int& count) {
    for (int i = 0; i < count; ++i) {
      x = select(self.bits.bit(first + i), x * g, x);
      g = square(g);
    }
  }

  // Uses x and g up. It recurses bit_length(count) deep, with two elements in each frame.
  LIMBWISE_HOT static constexpr void solve(TwoAdicLogarithm& self, E& x, E& g, const int& lowest,
                                           const int& count) {
    int first = lowest;
    for (int left = count; left > 1; left -= left / 2) {
      const int half = left / 2;
      E lower_x = x;
      E lower_g = g;
      run_step<descend>(lower_x, lower_g, std::as_const(left));
      Traits<E>::template call<solve>(self, lower_x, lower_g, std::as_const(first), half);
      Traits<E>::template call<apply>(std::as_const(self), x, g, std::as_const(first), half);
      first += half;
    }
    run_step<find_bit>(self, std::as_const(x), std::as_const(first));
  }

 private:
  // From a problem of `count` bits to that of its lower count / 2.
  LIMBWISE_HOT static constexpr void descend(E& x, E& g, const int& count) {
    for (int i = count / 2; i < count; ++i) {
      x = square(x);
      if (count > 3) g = square(g);
    }
  }

  LIMBWISE_HOT static constexpr void find_bit(TwoAdicLogarithm& self, const E& x, const int& position) {
    self.bits.set_bit(position, !equal(x, Traits<E>::Single::one()));
  }

  // Keeps large temporaries out of the recursive frame.
  template <auto Step, class... Arguments>
  LIMBWISE_HOT static constexpr void run_step(Arguments&... arguments) {
    if constexpr (sizeof(E) > 256) {
      Traits<E>::template call<Step>(arguments...);
    } else {
      Step(arguments...);
    }
  }
};

// Turns `root`, the power kHalfOddPart of a square x, into an inverse of one of x's roots. For zero or a
// non-square the result means nothing.
template <class E>
LIMBWISE_HOT constexpr void correct_inverse_root([[maybe_unused]] E& root, [[maybe_unused]] const E& x) {
  using F = typename Traits<E>::Single;
  using Order = TwoAdic<PrimeOf<E>>;
  if constexpr (Order::kTwos > 1) {
    // x root^2 is a root of unity, and half its logarithm corrects the root.
    using Logarithm = TwoAdicLogarithm<E, Order::kTwos>;
    const int first = 0;
    const int count = Order::kTwos - 1;
    E g = at_compile_time() ? find_root_of_unity<F>() : root_of_unity<F>();
    E error = square(root) * x;
    E g_squared = square(g);
    Logarithm logarithm;
    Traits<E>::template call<Logarithm::solve>(logarithm, error, g_squared, first, count);
    Traits<E>::template call<Logarithm::apply>(std::as_const(logarithm), root, g, first, count);
  }
}

template <class E>
LIMBWISE_HOT constexpr SettledOf<E> inverse_root(const E& x) {
  const SettledOf<E>& settled = x;
  SettledOf<E> root = fixed_power<TwoAdic<PrimeOf<E>>::kHalfOddPart>(settled);
  Traits<E>::template call<correct_inverse_root<SettledOf<E>>>(root, settled);
  return root;
}

template <class E>
using MaybeOf = Maybe<SettledOf<E>, typename Traits<E>::Choice>;

template <class E>
LIMBWISE_HOT constexpr MaybeOf<E> with_even_sign(const E& root, const typename Traits<E>::Choice& present) {
  return {select(is_odd(root), -root, root), present};
}

template <class U, class V, class E>
LIMBWISE_HOT constexpr auto ratio_root(const U& u, const V& v, const E& inverse_root_of_product) {
  const auto root = u * inverse_root_of_product;
  return with_even_sign(root, equal(square(root) * v, u));
}

// Calls deliver(i, sqrt_ratio(us[i], vs[i])) for both.
template <class E, class Deliver>
LIMBWISE_HOT void two_sqrt_ratios(const E (&us)[2], const E (&vs)[2], const Deliver& deliver) {
  const Both<E> products{.first = us[0] * vs[0], .second = us[1] * vs[1]};
  Both<E> roots = fixed_power<TwoAdic<PrimeOf<E>>::kHalfOddPart>(products);
  for (int i = 0; i < opaque(2); ++i) {
    E& root = i == 0 ? roots.first : roots.second;
    Traits<E>::template call<correct_inverse_root<E>>(root, i == 0 ? products.first : products.second);
    deliver(i, ratio_root(us[i], vs[i], root));
  }
}

/// Zero is a square.
template <PrimeElement E>
LIMBWISE_HOT constexpr auto is_square(const E& x) {
  return !(fixed_power<TwoAdic<PrimeOf<E>>::kHalfOrder>(x) + Traits<E>::Single::one()).is_zero();
}

/// The root whose value below p is even. Empty for a non-square.
template <PrimeElement E>
LIMBWISE_HOT constexpr MaybeOf<E> sqrt(const E& x) {
  const SettledOf<E> root = x * inverse_root(x);
  return with_even_sign(root, equal(square(root), x));
}

/// The even root of u / v, without an inversion. It is zero if u is, and otherwise empty if v is zero.
template <PrimeElement U, PrimeElement V>
LIMBWISE_HOT constexpr auto sqrt_ratio(const U& u, const V& v) {
  return ratio_root(u, v, inverse_root(u * v));
}

}  // namespace
}  // namespace detail

using detail::is_square;
using detail::sqrt;
using detail::sqrt_ratio;

}  // namespace limbwise
