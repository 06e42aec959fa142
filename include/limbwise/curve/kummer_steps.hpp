// The ladder steps of the squared Kummer line with constants A2 and B2. U is the input where that is a small
// constant, and otherwise 0.
#pragma once

#include "limbwise/curve/ladder.hpp"

namespace limbwise::detail {
namespace {

// The factors of the products of sums and of differences. The first one's sign is applied afterwards.
template <Word A2, Word B2>
struct KummerFactors {
  static constexpr bool kNegative = A2 < B2;
  static constexpr Word kForSums = kNegative ? B2 - A2 : A2 - B2;
  static constexpr Word kForDifferences = A2 + B2;
};

// 3M + 6S and six small constants.
template <Word A2, Word B2, Word U>
struct KummerStep {
  template <class Factor, class Swap, class E>
  LIMBWISE_HOT static constexpr void apply(Factor& a, Factor& b, Factor& c, Factor& d, const Swap& swap,
                                           const E& u, const E& /*unused*/) {
    const auto ac = lazy_product(a, c);
    const auto bd = lazy_product(b, d);
    const auto aa = lazy_square(select(swap, c, a));
    const auto bb = lazy_square(select(swap, d, b));
    const auto [x3, gap] = squares(ac, bd);
    const auto [x, z] = squares(aa, bb);
    const auto z3 = times_small_or<U>(gap, u);
    const auto x2 = times<B2>(x);
    const auto z2 = times<A2>(z);
    c = x3 + z3;
    d = x3 - z3;
    a = x2 + z2;
    b = x2 - z2;
  }

 private:
  using Factors = KummerFactors<A2, B2>;

  template <class X, class Z>
  struct Squares {
    X x;
    Z z;
  };

  template <class Sums, class Differences>
  LIMBWISE_HOT static constexpr auto squares(const Sums& sums, const Differences& differences) {
    const auto r = times<Factors::kForSums>(sums);
    const auto s = times<Factors::kForDifferences>(differences);
    const auto sum = as_factor(r + s);
    const auto difference = as_factor(r - s);
    using OfSum = decltype(lazy_square(sum));
    using OfDifference = decltype(lazy_square(difference));
    if constexpr (Factors::kNegative) {
      return Squares<OfDifference, OfSum>{lazy_square(difference), lazy_square(sum)};
    } else {
      return Squares<OfSum, OfDifference>{lazy_square(sum), lazy_square(difference)};
    }
  }
};

// Figure 2 of Nath and Sarkar: 2M + 1S and a small constant on four lanes. A small input makes the second
// product a small one.
template <Word A2, Word B2, Word U>
struct KummerFourWayStep {
  static constexpr int kLanes = 4;
  static constexpr bool kReversed = false;

  template <class Arith>
  LIMBWISE_HOT static constexpr void apply(Element<Arith>& h, const LaneMask<Arith>& swap,
                                           const Element<Arith>& constants) {
    using Factors = KummerFactors<A2, B2>;
    constexpr int kSign = Factors::kNegative ? -1 : 1;
    const auto m = lazy_product(shuffle_either<Lanes{2, 3, 2, 3}, Lanes{0, 1, 2, 3}>(swap, h),
                                shuffle_either<Lanes{2, 3, 0, 1}, Lanes{0, 1, 0, 1}>(swap, h));
    const auto r =
        times_lanes<Factors::kForSums, Factors::kForDifferences, Factors::kForSums, Factors::kForDifferences>(
            m);
    const auto s = lazy_square(add_scaled<kSign, -kSign, kSign, -kSign>(shuffle<1, 0, 3, 2>(r), r));
    if constexpr (U != 0) {
      h = hadamard(times_lanes<B2, A2, 1, U>(s));
    } else {
      h = hadamard(lazy_product(s, constants));
    }
  }
};

}  // namespace
}  // namespace limbwise::detail
