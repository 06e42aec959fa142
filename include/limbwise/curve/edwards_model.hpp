// A complete Edwards curve as the formulas see it, and its points' coordinates and encoding as users do.
#pragma once

#include "limbwise/curve/constants.hpp"
#include "limbwise/curve/edwards.hpp"
#include "limbwise/field/roots.hpp"

namespace limbwise::detail {

// RFC 8032's encoding: y, and then the lowest bit of x in the last bit.
template <class F>
using PointBytes = std::array<std::uint8_t, (F::kBits / 8) + 1>;

namespace {

// An encoded point before its square root.
template <class F>
struct Ordinate {
  F y;
  Choice odd_x;
  Choice below_p;
};

template <class F>
struct Lifted {
  F x;
  Choice on_curve;
  Choice canonical;
};

// A is a square and D is not. Stretching x turns A into -1 where that is a square, and otherwise into 1.
template <class OwnF, Number A, Number D>
class EdwardsModel {
 public:
  using F = OwnF;
  static constexpr int kA = PrimeOf<F>::kWords[0] % 4 == 1 ? -1 : 1;
  using Law = Edwards<kA>;
  static constexpr F kDeclaredA = element_of<F>(value_of(A));
  static constexpr F kDeclaredD = element_of<F>(value_of(D));

  // k d, as Law wants it.
  static F scaled_d() {
    constexpr F kPlain = times<Law::kScale>(kDeclaredD);
    if constexpr (kStretched) return kPlain * stretch().square_back;
    return kPlain;
  }

  static constexpr Extended<F> kIdentity = Law::from_affine(F(), F::one());

  static Extended<F> from_affine(const F& x, const F& y) {
    if constexpr (kStretched) return Law::from_affine(x * stretch().forth, y);
    return Law::from_affine(x, y);
  }

  // Without the inversion that Law::addend_of needs.
  static Addend<F> addend_from_affine(const F& x, const F& y) {
    constexpr F kFactor = element_of<F>(power_of_two_modulo(kA == -1 ? -1 : 0, PrimeOf<F>::kShape.value()));
    return Law::addend_of(from_affine(x, y), kFactor, scaled_d());
  }

  static void to_affine(F& x, F& y, const Extended<F>& point) {
    const F factor = inverse(Law::y_of(point).z);
    x = Law::x_of(point).x * factor;
    y = Law::y_of(point).x * factor;
    if constexpr (kStretched) x *= stretch().back;
  }

  static Choice holds(const F& x, const F& y) {
    return equal((kDeclaredA * square(x)) + square(y), F::one() + (kDeclaredD * square(x * y)));
  }

  static Choice is_identity(const Extended<F>& point) {
    return equal(Law::y_of(point).x, Law::y_of(point).z);
  }

  static Extended<F> add(Extended<F> point, const Extended<F>& other) {
    Law::template add<F>(point, other, scaled_d());
    return point;
  }

  static Extended<F> negated(Extended<F> point) {
    Law::negate_if(point, Choice::from_bit(1));
    return point;
  }

  [[gnu::noinline]] static Extended<F> doubled(Extended<F> point, int count = 1) {
    Law::twice(point, count);
    return point;
  }

  static PointBytes<F> write(const F& x, const F& y) {
    PointBytes<F> bytes{};
    SingleOf<F>::to_plain(Access::stored(y)).store(bytes.data());
    bytes.back() |= static_cast<std::uint8_t>(is_odd(x).mask() & 0x80);
    return bytes;
  }

  static PointBytes<F> write(const Extended<F>& point) {
    F x;
    F y;
    to_affine(x, y, point);
    return write(x, y);
  }

  // Ignores any bits between y and the sign, except that they are not below p.
  static Ordinate<F> read(const std::uint8_t* bytes) {
    constexpr std::size_t kSize = sizeof(PointBytes<F>);
    auto whole = Words<(8 * kSize) - 1>::load(bytes);
    return {.y = Access::from_stored<F>(SingleOf<F>::from_plain(Words<F::kBits>::load(bytes))),
            .odd_x = Choice::from_bit(Word{bytes[kSize - 1]} >> 7),
            .below_p = Choice::from_bit(subtract_from(whole, SingleOf<F>::kPrime))};
  }

  static Lifted<F> lift(const Ordinate<F>& ordinate) {
    F u;
    F v;
    x_squared(u, v, ordinate.y);
    return lift(ordinate, sqrt_ratio(u, v));
  }

  // Two at once, on single elements or on lanes. Calls deliver(i, the even x, if there is one).
  template <class E, class Deliver>
  LIMBWISE_HOT static void two_even_xs(const E (&ys)[2], const Deliver& deliver) {
    E us[2];
    E vs[2];
    for (int i = 0; i < opaque(2); ++i) x_squared(us[i], vs[i], ys[i]);
    two_sqrt_ratios(us, vs, deliver);
  }

  static Lifted<F> lift(const Ordinate<F>& ordinate, const Maybe<F>& even) {
    const F x = even.value_or(F());
    return {.x = select(ordinate.odd_x, -x, x),
            .on_curve = even.present(),
            .canonical = ordinate.below_p & !(ordinate.odd_x & x.is_zero())};
  }

 private:
  static constexpr bool kStretched = kDeclaredA != F(kA);

  // As u / v.
  template <class E>
  LIMBWISE_HOT static void x_squared(E& u, E& v, const E& y) {
    const E yy = square(y);
    u = F::one() - yy;
    v = kDeclaredA - (kDeclaredD * yy);
  }

  struct Stretch {
    F forth;
    F back;
    F square_back;
  };

  // Found at first use, since a root costs a compiler seconds.
  static const Stretch& stretch() {
    return compute_once([] {
      const F root = sqrt(kDeclaredA * F(kA)).value_or(F());
      return Stretch{.forth = root, .back = inverse(root), .square_back = square(inverse(root))};
    });
  }
};

}  // namespace
}  // namespace limbwise::detail
