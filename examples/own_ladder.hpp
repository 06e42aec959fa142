// A Montgomery ladder from public headers alone, for any field. It takes one point and one scalar in each
// lane.
#pragma once

#include <limbwise/field.hpp>

namespace example {
namespace lw = limbwise;

// The step of RFC 7748 on the sums and differences of both points' coordinates. A24 is (A - 2) / 4.
template <std::uint32_t A24>
struct Step {
  static constexpr void apply(auto& a, auto& b, auto& c, auto& d, const auto& swap, const auto& u) {
    const auto da = lazy_product(d, a);
    const auto cb = lazy_product(c, b);
    const auto aa = square(select(swap, c, a));
    const auto bb = square(select(swap, d, b));
    const auto e = as_factor(aa - bb);
    const auto x3 = lazy_square(da + cb);
    const auto z3 = lazy_product(square(da - cb), u);
    const auto x2 = lazy_product(aa, bb);
    const auto z2 = lazy_product(e, aa + lw::times<A24>(e));
    c = x3 + z3;
    d = x3 - z3;
    a = x2 + z2;
    b = x2 - z2;
  }
};

// Sets out[i] to the u of scalars[i] times the point at us[i].
template <class F, std::uint32_t A24>
bool multiply(std::span<F> out, std::span<const typename F::Bytes> scalars, std::span<const F> us) {
  const auto ladder = [](const auto& scalar, const auto& u) {
    // Wide enough for a difference of products, so that assigning one needs no needless carry.
    using Factor = decltype(as_factor(lazy_square(u) - lazy_square(u)));
    Factor a(1);
    Factor b(1);
    Factor c = u + 1;
    Factor d = u - 1;
    for (int i = F::kBits - 1; i >= 0; --i)
      lw::update<Step<A24>>(a, b, c, d, i + 1 == F::kBits ? scalar.bit(i) : scalar.bit(i) ^ scalar.bit(i + 1),
                            u);
    const auto sum = select(scalar.bit(0), c, a);
    const auto difference = select(scalar.bit(0), d, b);
    return (sum + difference) / (sum - difference);
  };
  return lw::transform(ladder, out, scalars, us);
}

}  // namespace example
