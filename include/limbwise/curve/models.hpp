// The two kinds of line. Each names its steps and their constants, and its link to an Edwards curve: with
// y = V / W there, u is (m W + n V) / (m W - n V), and the curve's d / a is `d` over `a`.
#pragma once

#include "limbwise/curve/kummer_steps.hpp"
#include "limbwise/curve/montgomery_steps.hpp"
#include "limbwise/curve/strategy.hpp"

namespace limbwise::detail {
namespace {

template <class F>
struct EdwardsLink {
  F m;
  F n;
  F a;
  F d;
};

// A24 is (A + 2) / 4 if that is a small constant, and otherwise 0.
template <class OwnField, Word A24>
struct MontgomeryModel {
  using F = OwnField;
  static constexpr bool kKummer = false;

  template <Word U>
  using SerialStep = MontgomeryStep<A24, U>;

  // A small constant is cheap only where products fold.
  static constexpr Ladder fastest(int lanes, bool folds) {
    if (lanes == 2) return Ladder::two_way;
    return A24 != 0 && folds ? Ladder::four_way_small_a : Ladder::four_way;
  }

  template <Ladder Which, Word U>
  static constexpr auto step() {
    static_assert(Which != Ladder::four_way_small_a || A24 != 0,
                  "limbwise: four_way_small_a needs an A that is known at compile time, is 2 modulo 4 and is "
                  "below 2^34. Use four_way");
    if constexpr (Which == Ladder::two_way) {
      return TwoWayStep<A24, U>{};
    } else if constexpr (Which == Ladder::four_way_small_a) {
      return SmallAStep<A24, U>{};
    } else {
      return AnyAStep{};
    }
  }

  [[nodiscard]] constexpr Projective<F> identity() const { return {.x = F::one(), .z = {}}; }
  [[nodiscard]] constexpr F serial_constant() const { return a24; }
  template <class Step>
  constexpr void set_constants(F (&constants)[4], const F& u) const {
    Step::set_constants(constants, a, a24, u);
  }

  [[nodiscard]] constexpr EdwardsLink<F> link() const { return {.m = 1, .n = 1, .a = a + 2, .d = a - 2}; }

  F a;
  F a24;
};

template <class OwnField, Word A2, Word B2>
struct KummerModel {
  using F = OwnField;
  static constexpr bool kKummer = true;

  template <Word U>
  using SerialStep = KummerStep<A2, B2, U>;

  static constexpr Ladder fastest(int /*lanes*/, bool /*folds*/) { return Ladder::four_way; }

  template <Ladder Which, Word U>
  static constexpr auto step() {
    static_assert(Which != Ladder::two_way && Which != Ladder::four_way_small_a,
                  "limbwise: that ladder is for Montgomery curves. A Kummer line has serial, four_way and "
                  "four_by_two");
    return KummerFourWayStep<A2, B2, U>{};
  }

  [[nodiscard]] constexpr Projective<F> identity() const { return {.x = A2, .z = B2}; }
  [[nodiscard]] constexpr F serial_constant() const { return {}; }
  template <class Step>
  constexpr void set_constants(F (&constants)[4], const F& u) const {
    constants[0] = B2;
    constants[1] = A2;
    constants[2] = F::one();
    constants[3] = u;
  }

  [[nodiscard]] constexpr EdwardsLink<F> link() const {
    const F m = A2 + B2;
    const F n = F(A2) - B2;
    return {.m = m, .n = n, .a = square(m), .d = square(n)};
  }
};

template <class Model>
constexpr Choice is_singular(const Model& model) {
  const auto link = model.link();
  return (link.a * link.d * (link.a - link.d)).is_zero();
}

// Also true for (0 : 0), which is what a ladder makes of u = 0.
template <class Model, class F>
constexpr Choice is_identity(const Model& model, const Projective<F>& point) {
  return equal(point.x * model.identity().z, point.z * model.identity().x);
}

// On single elements, for set-up and checks.
template <class Model, class F>
constexpr Projective<F> plain_multiple(const Model& model, const Integer& scalar, const F& u) {
  struct {
    const Integer& value;
    constexpr Choice bit(std::size_t position) const {
      return Choice::from_bit(value.slice(static_cast<int>(position), 1));
    }
  } digits{scalar};
  return serial_ladder<typename Model::template SerialStep<0>>(
      digits, static_cast<std::size_t>(scalar.bits()), model.identity(), u, model.serial_constant());
}

}  // namespace
}  // namespace limbwise::detail
