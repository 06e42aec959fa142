// A curve's calls in the form that check_ladders takes.
#pragma once

#include "limbwise/curve/line.hpp"
#include "support/ladder_checks.hpp"
#include "support/vectors.hpp"

namespace limbwise::test {
namespace {

template <Strategy How = Strategy{}, class Curve>
Multiplication single(const Curve& curve) {
  return [curve](const Big& scalar, const Big& u) {
    const auto point = Curve::Field::from_bytes_reduced(byte_string(u));
    return from_bytes(curve.template ladder<How>(byte_string(scalar), point).to_bytes());
  };
}

// In the last lane of a whole group.
template <class Curve>
Multiplication in_batch(const Curve& curve) {
  return [curve](const Big& scalar, const Big& u) {
    using F = typename Curve::Field;
    std::vector<typename F::Bytes> scalars(8, {3});
    std::vector<F> us(8, F(7));
    scalars.back() = to_bytes<typename F::Bytes>(scalar);
    us.back() = F::from_bytes_reduced(byte_string(u));
    return curve.ladder_batch(us, scalars, us) ? from_bytes(us.back().to_bytes()) : Big(-1);
  };
}

// The variant that a scheme without a table takes for its base.
template <Ladder Which, class Curve>
Multiplication small_base(const Curve& /*curve*/) {
  return [](const Big& scalar, const Big& /*u*/) {
    constexpr auto kModel = detail::ModelOf<Curve>::kValue;
    using Multiples =
        detail::Multiples<std::remove_const_t<decltype(kModel)>, Strategy{.ladder = Which}, kSmallU>;
    const ByteString bytes = byte_string(scalar);
    return from_bytes(
        Multiples::one(kModel, {.bytes = bytes.data(), .bits = 8 * bytes.size()}, kSmallU).to_bytes());
  };
}

}  // namespace
}  // namespace limbwise::test
