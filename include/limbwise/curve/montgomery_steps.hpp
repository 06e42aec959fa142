// The ladder steps of v^2 = u^3 + A u^2 + u. Names are those of RFC 7748, but a24 is (A + 2) / 4. The
// template arguments A24 and U are a24 and the input where those are small constants, and otherwise 0.
#pragma once

#include "limbwise/curve/ladder.hpp"

namespace limbwise::detail {
namespace {

// 5M + 4S and a product by a24. Independent lines alternate, so that a product fills the pipes while a carry
// waits.
template <Word A24, Word U>
struct MontgomeryStep {
  template <class Factor, class Swap, class E>
  LIMBWISE_HOT static constexpr void apply(Factor& a, Factor& b, Factor& c, Factor& d, const Swap& swap,
                                           const E& x1, const E& a24) {
    const auto da = lazy_product(d, a);
    const auto cb = lazy_product(c, b);
    const auto lazy_aa = lazy_square(select(swap, c, a));
    const auto lazy_bb = lazy_square(select(swap, d, b));
    const auto sum = as_factor(da + cb);
    const auto difference = as_factor(da - cb);
    const auto aa = settle(lazy_aa);
    const auto bb = settle(lazy_bb);
    const auto gap = lazy_square(difference);
    const auto e = as_factor(aa - bb);
    const auto x3 = lazy_square(sum);
    const auto f = as_factor(bb + times_small_or<A24>(e, a24));
    const auto settled_gap = settle(gap);
    const auto x2 = lazy_product(aa, bb);
    const auto z3 = times_small_or<U>(settled_gap, x1);
    const auto z2 = lazy_product(e, f);
    c = x3 + z3;
    d = x3 - z3;
    a = x2 + z2;
    b = x2 - z2;
  }
};

// Algorithm 1 of Chou's Sandy2x: 3M + 2S on two lanes. The products by a24 and by x1 form a pair too.
template <Word A24, Word U>
struct TwoWayStep {
  static constexpr int kLanes = 2;

  template <class F>
  static constexpr void set_constants(F (&constants)[4], const F& /*a*/, const F& a24, const F& x1) {
    constants[0] = a24;
    constants[1] = x1;
  }

  template <class Arith>
  LIMBWISE_HOT static constexpr void apply(Element<Arith>& p, Element<Arith>& q, const LaneMask<Arith>& swap,
                                           const Element<Arith>& constants) {
    const auto da_cb = lazy_product(shuffle<1, 0, 3, 2>(q), p);
    const auto aa_bb = lazy_square(select(swap, q, p));
    const auto x3_gap = lazy_square(hadamard(da_cb));
    const auto bb_e = as_factor(add_scaled<0, -1, 0, -1>(shuffle<1, 0, 3, 2>(aa_bb), aa_bb));
    const auto scaled = scale(blend<0, 1, 0, 1>(shuffle<1, 0, 3, 2>(bb_e), x3_gap), constants);
    q = hadamard(blend<0, 1, 0, 1>(x3_gap, scaled));
    p = hadamard(lazy_product(add_scaled<0, 1, 0, 1>(aa_bb, shuffle<1, 0, 3, 2>(scaled)), bb_e));
  }

 private:
  template <class X, class E>
  LIMBWISE_HOT static constexpr auto scale(const X& x, const E& constants) {
    if constexpr (A24 != 0 && U != 0) {
      return times_lanes<A24, U, A24, U>(x);
    } else {
      return lazy_product(x, constants);
    }
  }
};

// Figure 1 of Hisil, Egrice and Yassi: 2M + 1S on four lanes, for an A of any size. The state is (Z3 + X3,
// Z3 - X3, Z2 + X2, Z2 - X2): the figure's first transform with both differences negated. That changes no
// product, and lets the step's last sums merge with the transform.
struct AnyAStep {
  static constexpr int kLanes = 4;
  static constexpr bool kReversed = true;

  template <class F>
  static constexpr void set_constants(F (&constants)[4], const F& a, const F& /*a24*/, const F& x1) {
    constants[0] = F::one();
    constants[1] = x1;
    constants[3] = a;
  }

  template <class Arith>
  LIMBWISE_HOT static constexpr void apply(Element<Arith>& h, const LaneMask<Arith>& swap,
                                           const Element<Arith>& constants) {
    const auto m = lazy_product(shuffle_either<Lanes{0, 1, 0, 1}, Lanes{0, 1, 2, 3}>(swap, h),
                                shuffle_either<Lanes{3, 2, 0, 1}, Lanes{3, 2, 2, 3}>(swap, h));
    const auto g = as_factor(hadamard(m));
    const auto s = square(g);
    // (X3, Z3, g2 g3, A s3), from which X2 = s2 - s3 and Z2 = 2 n2 + n3.
    const auto n =
        lazy_product(blend<0, 0, 1, 0>(s, shuffle<1, 0, 3, 2>(g)), blend<0, 0, 1, 0>(constants, g));
    const auto pairs = blend<0, 0, 1, 1>(n, s);
    const auto z2_parts = scale_lanes<0, 0, 2, 1>(n);
    h = (pairs + z2_parts) + shuffle<1, 0, 3, 2>(add_scaled<-1, 1, -1, -1>(z2_parts, pairs));
  }
};

// Figure 1 of Nath and Sarkar: 2M + 1S and a small constant on four lanes. With a small input the square
// joins the second product, which leaves 2M and two small constants.
template <Word A24, Word U>
struct SmallAStep {
  static constexpr int kLanes = 4;
  static constexpr bool kReversed = false;

  template <class F>
  static constexpr void set_constants(F (&constants)[4], const F& /*a*/, const F& /*a24*/, const F& x1) {
    constants[2] = F::one();
    constants[3] = x1;
  }

  template <class Arith>
  LIMBWISE_HOT static constexpr void apply(Element<Arith>& h, const LaneMask<Arith>& swap,
                                           const Element<Arith>& constants) {
    // (AA, BB, DA, CB), and then (BB, E, DA + CB, DA - CB).
    const auto m = lazy_product(shuffle_either<Lanes{2, 3, 3, 2}, Lanes{0, 1, 3, 2}>(swap, h),
                                shuffle_either<Lanes{2, 3, 0, 1}, Lanes{0, 1, 0, 1}>(swap, h));
    const auto g = as_factor(add_scaled<0, -1, 1, -1>(shuffle<1, 0, 3, 2>(m), m));
    const auto t = m + times_lanes<0, A24, 0, 0>(g);
    if constexpr (U != 0) {
      h = hadamard(times_lanes<1, 1, 1, U>(lazy_product(blend<0, 0, 1, 1>(t, g), g)));
    } else {
      h = hadamard(lazy_product(blend<0, 0, 1, 1>(t, lazy_square(g)), blend<0, 0, 1, 1>(g, constants)));
    }
  }
};

}  // namespace
}  // namespace limbwise::detail
