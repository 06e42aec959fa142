// The Edwards curve whose y-line is a given line, on the side of the twist where a given point lies.
#pragma once

#include "limbwise/curve/constants.hpp"
#include "limbwise/curve/edwards.hpp"
#include "limbwise/curve/models.hpp"
#include "limbwise/field/roots.hpp"

namespace limbwise::detail {
namespace {

// Exchanging a with d, and y with 1 / y, gives a second form. The one with a = -1 adds faster.
template <class F>
class EdwardsForm {
 public:
  constexpr EdwardsForm(const EdwardsLink<F>& link, const F& u)
      : link_(link), scaled_(!(link.m == 1 && link.n == 1)) {
    const Projective<F> y = y_of({.x = u, .z = F::one()});
    // x^2 = (1 - y^2) / (a - d y^2) must have a root, which fixes a up to a square.
    const F yy = square(y.x);
    const F zz = square(y.z);
    const int of_a = character((zz - yy) * ((link.a * zz) - (link.d * yy)) * link.a);
    const int of_minus_one = PrimeOf<F>::kWords[0] % 4 == 1 ? 1 : -1;
    flipped_ = of_a != of_minus_one && character(link.a * link.d) == -1;
    if (of_a != of_minus_one && !flipped_)
      a_ = of_a == 1 ? 1 : static_cast<int>(least_non_square(PrimeOf<F>::kShape.value()));
  }

  [[nodiscard]] constexpr int a() const { return a_; }
  [[nodiscard]] constexpr F d() const { return F(a_) * (flipped_ ? link_.a / link_.d : link_.d / link_.a); }

  // y is given as a fraction.
  [[nodiscard]] constexpr Projective<F> y_of(const Projective<F>& u) const {
    const F v = link_.m * (u.x - u.z);
    const F w = link_.n * (u.x + u.z);
    return {.x = flipped_ ? w : v, .z = flipped_ ? v : w};
  }
  [[nodiscard]] LIMBWISE_FLAT constexpr Projective<F> u_of(const Projective<F>& y) const {
    F w = flipped_ ? y.x : y.z;
    F v = flipped_ ? y.z : y.x;
    if (scaled_) {
      w *= link_.m;
      v *= link_.n;
    }
    return {.x = w + v, .z = w - v};
  }

 private:
  EdwardsLink<F> link_;
  bool scaled_;
  int a_ = -1;
  bool flipped_ = false;
};

}  // namespace
}  // namespace limbwise::detail
