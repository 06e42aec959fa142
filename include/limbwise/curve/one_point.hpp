// Two ways to work on one Edwards point at a time, with one interface:
//   Point, Ready   a running sum, and a point prepared for adding to it
//   Constant       what `prepare` needs, from `constant`
//   load, store    from and to single elements
//   add, twice     the group law; `add` subtracts if its choice is true
#pragma once

#include "limbwise/curve/edwards_model.hpp"
#include "limbwise/curve/quotients.hpp"

namespace limbwise::detail {
namespace {

// A coordinate in each of four lanes, as in section 4 of Hisil, Wong, Carter and Dawson. A doubling is
// 1M + 1S. An addition is 2M if a is -1, and otherwise 3M.
template <class Model, class OwnArith>
class FourWay {
  using F = typename Model::F;
  using E = Element<OwnArith>;
  static constexpr int kA = Model::kA;

 public:
  using Arith = OwnArith;
  using Constant = E;
  // (Y, T, Z, X), an order in which one factor of a step's last product needs no shuffle. Uncarried, since
  // each step starts with sums.
  using Point = decltype(lazy_product(E(), E()));
  // (Y + X, Y - X, 2 Z, -2 d T) if a is -1, and otherwise (Y, X, Z, -d T).
  struct Ready {
    E lanes{Unset{}};
  };

  LIMBWISE_HOT static E constant() { return quad<Arith>({1, kA, Model::Law::kScale, -Model::scaled_d()}); }

  LIMBWISE_HOT static Point load(const Extended<F>& point) {
    const Projective<F> y = Model::Law::y_of(point);
    return quad<Arith>({y.x, times<Model::Law::kScale>(point.t), y.z, Model::Law::x_of(point).x});
  }

  LIMBWISE_HOT static Extended<F> store(const Point& point) {
    LaneValues<Arith> lanes = encode(point);
    const F y = in_lane(lanes, 0);
    const F x = in_lane(lanes, 3);
    const Extended<F> stored{.first = kA == -1 ? y + x : x,
                             .second = kA == -1 ? y - x : y,
                             .z = in_lane(lanes, 2),
                             .t = in_lane(lanes, 1)};
    wipe(lanes);
    return stored;
  }

  LIMBWISE_HOT static void prepare(Ready& ready, const Point& point, const E& constant) {
    ready.lanes = as_operand(point) * constant;
  }

  LIMBWISE_HOT static void take_if(Ready& ready, const Ready& other, Choice choice) {
    ready.lanes = select(choice, other.lanes, ready.lanes);
  }

  LIMBWISE_HOT static void add(Point& point, const Ready& ready, const Choice& subtract) {
    update<Addition>(point, ready.lanes, subtract);
  }

  LIMBWISE_HOT static void twice(Point& point, const int& count) {
    for (int i = 0; i < count; ++i) update<Doubling>(point);
  }

 private:
  template <class X>
  LIMBWISE_HOT static constexpr auto neighbours(const X& x) {
    return shuffle<1, 0, 3, 2>(x);
  }

  // (Y + X, X - Y, Z, T) if a is -1, and otherwise (Y, X, Z, T).
  template <class P>
  LIMBWISE_HOT static constexpr auto as_operand(const P& point) {
    const auto yxzt = blend<0, 1, 0, 1>(point, shuffle<2, 3, 0, 1>(point));
    if constexpr (kA == -1) {
      return as_factor(add_scaled<1, -1, 0, 0>(yxzt, neighbours(yxzt)));
    } else {
      return as_factor(yxzt);
    }
  }

  struct Addition {
    template <class P, class Other, class Mask>
    LIMBWISE_HOT static constexpr void apply(P& point, const Other& other, const Mask& subtract) {
      const auto hegf = as_factor(factors(as_operand(point), other, subtract));
      point = lazy_product(hegf, shuffle<2, 0, 3, 1>(hegf));
    }

    template <class Own, class Other, class Mask>
    LIMBWISE_HOT static constexpr auto factors(const Own& own, const Other& other, const Mask& subtract) {
      if constexpr (kA == -1) {
        const auto negated = blend<0, 0, 1, 1>(neighbours(other), scale_lanes<1, 1, 1, -1>(other));
        const auto m = lazy_product(own, select(subtract, negated, other));
        return add_scaled<-1, 1, -1, 1>(m, neighbours(m));
      } else {
        const auto with_sign = as_factor(select(subtract, scale_lanes<1, -1, 1, -1>(other), other));
        const auto like = lazy_product(own, with_sign);
        const auto crossed = lazy_product(own, neighbours(with_sign));
        return add_scaled<-1, 1, -1, 1>(blend<0, 1, 0, 0>(like, crossed),
                                        neighbours(blend<1, 0, 0, 0>(like, crossed)));
      }
    }
  };

  struct Doubling {
    template <class P>
    LIMBWISE_HOT static constexpr void apply(P& point) {
      const auto zxyt = shuffle<2, 3, 0, 1>(point);
      // (Y^2, X^2, Z^2, (X + Y)^2)
      const auto s =
          lazy_square(as_factor(add_scaled<0, 0, 0, 1>(blend<0, 1, 0, 0>(point, zxyt), neighbours(zxyt))));
      // G is Y^2 + a X^2, and H is Y^2 - a X^2. F is 2 Z^2 - G, and E is what is left of the last square.
      const auto gh = add_scaled<kA, -kA, 0, 0>(shuffle<0, 0, 2, 2>(s), shuffle<1, 1, 3, 3>(s));
      const auto ghfe = as_factor(
          add_scaled<1, 1, -1, -1>(scale_lanes<0, 0, 2, 1>(s), shuffle < 0, 1, 0, kA == -1 ? 1 : 0 > (gh)));
      point = lazy_product(ghfe, shuffle<1, 3, 0, 2>(ghfe));
    }
  };
};

// Without vectors.
template <class Model, class OwnArith>
class OneWay {
  using F = typename Model::F;
  using E = Element<OwnArith>;
  using Law = typename Model::Law;

 public:
  using Arith = OwnArith;
  using Constant = E;
  using Point = Extended<E>;
  struct Ready {
    Addend<E> undivided = unset_addend<E>();
    E divisor{Unset{}};
  };

  LIMBWISE_HOT static E constant() { return Model::scaled_d(); }

  LIMBWISE_HOT static Point load(const Extended<F>& point) {
    return {.first = point.first, .second = point.second, .z = point.z, .t = point.t};
  }

  LIMBWISE_HOT static Extended<F> store(const Point& point) {
    LaneValues<Arith> coordinates[4];
    encode(coordinates, point);
    const Extended<F> stored = in_lane(coordinates, 0);
    wipe(coordinates);
    return stored;
  }

  LIMBWISE_HOT static void prepare(Ready& ready, const Point& point, const E& constant) {
    ready.undivided = {.first = point.first, .second = point.second, .t = Law::product(point.t, constant)};
    ready.divisor = point.z;
    if constexpr (Law::kScale == 2) ready.divisor += ready.divisor;
  }

  LIMBWISE_HOT static void take_if(Ready& ready, const Ready& other, Choice choice) {
    ready.undivided.first = select(choice, other.undivided.first, ready.undivided.first);
    ready.undivided.second = select(choice, other.undivided.second, ready.undivided.second);
    ready.undivided.t = select(choice, other.undivided.t, ready.undivided.t);
    ready.divisor = select(choice, other.divisor, ready.divisor);
  }

  LIMBWISE_HOT static void add(Point& point, const Ready& ready, const Choice& subtract) {
    Addend<E> addend = ready.undivided;
    Law::negate_if(addend, LaneMask<Arith>(subtract));
    point.z = Law::template product<E>(point.z, ready.divisor);
    Law::add_ready(point, addend);
  }

  LIMBWISE_HOT static void twice(Point& point, const int& count) { Law::twice(point, count); }
};

// Calls `work` with the faster way on the active engine.
template <class Model, class Work>
void with_one_point(Secrecy data, const Work& work) {
  using Spec = typename Model::F::Spec;
  dispatch<Spec>(
      [&]<class Engine>(Engine /*engine*/) {
        if constexpr (kSplitsOneTask<Spec, Engine>) {
          with_four_lanes<Spec, Engine>(
              [&]<class Arith>(Arith /*arithmetic*/) { work(FourWay<Model, Arith>{}); });
        } else {
          work(OneWay<Model, CompactArithmetic<Spec, SerialEngine<Engine>>>{});
        }
      },
      Engines{}, selection_for_one_task(data));
}

// Keeps one copy of each step, however many places take it.
template <class Way>
struct Steps {
  using Point = typename Way::Point;
  using Ready = typename Way::Ready;

  LIMBWISE_HOT static void prepare(Ready& ready, const Point& point, const typename Way::Constant& constant) {
    Way::Arith::template call<Way::prepare>(ready, point, constant);
  }
  LIMBWISE_HOT static void add(Point& point, const Ready& ready, const Choice subtract = {}) {
    Way::Arith::template call<Way::add>(point, ready, subtract);
  }
  LIMBWISE_HOT static void twice(Point& point, const int count) {
    Way::Arith::template call<Way::twice>(point, count);
  }
};

}  // namespace
}  // namespace limbwise::detail
