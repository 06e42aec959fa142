// The group law of a x^2 + y^2 = 1 + d x^2 y^2 in extended coordinates, after Hisil, Wong, Carter and Dawson.
// It has no exceptions among points of odd order, and none at all if a is a square and d is not. Written once
// for single elements and for lanes.
#pragma once

#include "limbwise/curve/quotients.hpp"

namespace limbwise::detail {

// `first` and `second` are Y + X and Y - X if a is -1, and otherwise X and Y. T Z is X Y.
template <class E>
struct Extended {
  E first;
  E second;
  decltype(lazy_product(first, second)) z;  // only ever added to, so it needs no carry
  E t;
};

namespace {

// A point that is ready to be added: `first`, `second` and k d T, all divided by k Z. k is 2 if a is -1, and
// otherwise 1.
template <class E>
struct Addend {
  E first;
  E second;
  E t;
};

template <class E>
LIMBWISE_HOT Extended<E> unset_point() {
  return {.first = E(Unset{}), .second = E(Unset{}), .z = decltype(Extended<E>::z)(Unset{}), .t = E(Unset{})};
}

template <class E>
LIMBWISE_HOT Addend<E> unset_addend() {
  return {.first = E(Unset{}), .second = E(Unset{}), .t = E(Unset{})};
}

template <class Arith>
LIMBWISE_HOT void encode(LaneValues<Arith> (&coordinates)[4], const Extended<Element<Arith>>& point) {
  coordinates[0] = encode(point.first);
  coordinates[1] = encode(point.second);
  coordinates[2] = encode(point.z);
  coordinates[3] = encode(point.t);
}

template <class Arith>
Extended<FieldOf<Arith>> in_lane(const LaneValues<Arith> (&coordinates)[4], int lane) {
  return {.first = in_lane(coordinates[0], lane),
          .second = in_lane(coordinates[1], lane),
          .z = in_lane(coordinates[2], lane),
          .t = in_lane(coordinates[3], lane)};
}

template <class F>
struct Fractions {
  Projective<F> x;
  Projective<F> y;
};

// A is -1, or a small positive number.
template <int A>
struct Edwards {
  static constexpr std::uint32_t kScale = A == -1 ? 2 : 1;

  template <class F>
  static constexpr Extended<F> from_affine(const F& x, const F& y) {
    return {.first = A == -1 ? y + x : x, .second = A == -1 ? y - x : y, .z = F::one(), .t = x * y};
  }

  template <class F>
  static constexpr Projective<F> x_of(const Extended<F>& point) {
    return {.x = A == -1 ? point.first - point.second : point.first, .z = times<kScale>(point.z)};
  }
  template <class F>
  static constexpr Projective<F> y_of(const Extended<F>& point) {
    return {.x = A == -1 ? point.first + point.second : point.second, .z = times<kScale>(point.z)};
  }

  // `factor` is 1 / (k Z), and `scaled_d` is k d.
  template <class F>
  static constexpr Addend<F> addend_of(const Extended<F>& point, const F& factor, const F& scaled_d) {
    return {.first = point.first * factor, .second = point.second * factor, .t = point.t * scaled_d * factor};
  }

  // Takes an Extended or an Addend.
  template <class Point, class Mask>
  LIMBWISE_HOT static constexpr void negate_if(Point& point, const Mask& mask) {
    if constexpr (A == -1) {
      swap(mask, point.first, point.second);
    } else {
      point.first = select(mask, -point.first, point.first);
    }
    point.t = select(mask, -point.t, point.t);
  }

  // One product, where an addition to the identity would take seven. `one` is 1.
  template <class E, class Ready>
  LIMBWISE_HOT static constexpr void start(Extended<E>& point, const Addend<Ready>& addend, const E& one) {
    point.z = one;
    if constexpr (A == -1) {
      point.first = addend.first + addend.first;
      point.second = addend.second + addend.second;
      point.t = product<E>(addend.first - addend.second, addend.first + addend.second);
    } else {
      point.first = addend.first;
      point.second = addend.second;
      point.t = product(point.first, point.second);
    }
  }

  // 7M if a is -1, and otherwise 8M.
  template <class E, class Ready>
  LIMBWISE_HOT static constexpr void add_ready(Extended<E>& point, const Addend<Ready>& addend) {
    update<Step>(point.first, point.second, point.z, point.t, addend.first, addend.second, addend.t);
  }

  // Two more products. `scaled_d` is k d.
  template <class Ready, class E>
  LIMBWISE_HOT static constexpr void add(Extended<E>& point, const Extended<E>& other, const E& scaled_d) {
    const Addend<Ready> addend{.first = other.first, .second = other.second, .t = product(other.t, scaled_d)};
    // Only one term of the sum lacks the division by k Z.
    if constexpr (kScale == 2) point.z += point.z;
    point.z = product<E>(point.z, other.z);
    Traits<E>::template call<add_ready<E, Ready>>(point, addend);
  }

  // Each takes 5M + 3S if a is -1, and otherwise 4M + 4S. All but the last need no T, and save 1M.
  template <class E>
  LIMBWISE_HOT static constexpr void twice(Extended<E>& point, int count) {
    for (int i = 1; i < count; ++i) update<Doubling<false>>(point.first, point.second, point.z, point.t);
    if (count > 0) update<Doubling<true>>(point.first, point.second, point.z, point.t);
  }

  // x is E / G and y is H / F, so the products of two points' like coordinates give those of their sum.
  // Unless a is -1, E would take more, and x is left as zero.
  template <class F>
  LIMBWISE_FLAT static constexpr Fractions<F> sum_of(const Extended<F>& products, const F& scaled_d) {
    const F zz = times<kScale>(products.z);
    const F c = scaled_d * products.t;
    return {.x = {.x = A == -1 ? products.first - products.second : F(), .z = zz + c},
            .y = {.x = h_of(products.first, products.second), .z = zz - c}};
  }

  // Outside the loop of additions, all products share one copy.
  template <class E>
  LIMBWISE_HOT static constexpr E product(const E& x, const E& y) {
    E result = Traits<E>::unset();
    Traits<E>::template call<multiply<E>>(result, x, y);
    return result;
  }

 private:
  template <class E>
  LIMBWISE_HOT static constexpr void multiply(E& result, const E& x, const E& y) {
    result = x * y;
  }

  template <class Firsts, class Seconds>
  LIMBWISE_HOT static constexpr auto h_of(const Firsts& firsts, const Seconds& seconds) {
    if constexpr (A == -1) {
      return seconds + firsts;
    } else if constexpr (A == 1) {
      return seconds - firsts;
    } else if constexpr (A == 2) {
      return seconds - (firsts + firsts);
    } else {
      return seconds - times<A>(firsts);
    }
  }

  // From the point x = E / G, y = H / F.
  template <bool WithT, class E, class Z>
  LIMBWISE_HOT static constexpr void extend(E& first, E& second, Z& z, E& t, const auto& e, const auto& f,
                                            const auto& g, const auto& h) {
    z = lazy_product(g, f);
    if constexpr (A == -1) {
      const auto y = lazy_product(g, h);
      if constexpr (WithT) t = e * h;
      const auto x = lazy_product(e, f);
      first = y + x;
      second = y - x;
    } else {
      second = g * h;
      if constexpr (WithT) t = e * h;
      first = e * f;
    }
  }

  struct Step {
    template <class E, class Z, class Ready>
    LIMBWISE_HOT static constexpr void apply(E& first, E& second, Z& z, E& t, const Ready& other_first,
                                             const Ready& other_second, const Ready& other_t) {
      const auto c = lazy_product(t, other_t);
      const auto firsts = lazy_product(first, other_first);
      const auto seconds = lazy_product(second, other_second);
      const auto f = as_factor(z - c);
      const auto g = as_factor(z + c);
      const auto h = as_factor(h_of(firsts, seconds));
      if constexpr (A == -1) {
        extend<true>(first, second, z, t, as_factor(firsts - seconds), f, g, h);
      } else {
        const auto sums = lazy_product(first + second, other_first + other_second);
        extend<true>(first, second, z, t, as_factor(sums - (firsts + seconds)), f, g, h);
      }
    }
  };

  template <bool WithT>
  struct Doubling {
    static_assert(A == -1 || A == 1);

    template <class E, class Z>
    LIMBWISE_HOT static constexpr void apply(E& first, E& second, Z& z, E& t) {
      const auto firsts = lazy_square(first);
      const auto seconds = lazy_square(second);
      const auto h = as_factor(h_of(firsts, seconds));
      if constexpr (A == -1) {
        const auto g = as_factor(lazy_product(first + first, second));
        const auto f = as_factor(lazy_square(z + z) - g);
        extend<WithT>(first, second, z, t, as_factor(firsts - seconds), f, g, h);
      } else {
        const auto g = as_factor(firsts + seconds);
        const auto zz = lazy_square(z);
        const auto f = as_factor(zz + zz - g);
        extend<WithT>(first, second, z, t, as_factor(lazy_square(first + second) - g), f, g, h);
      }
    }
  };
};

}  // namespace
}  // namespace limbwise::detail
