// A secret multiple of any Edwards point, by signed windows.
#pragma once

#include <span>

#include "limbwise/curve/digits.hpp"
#include "limbwise/curve/one_point.hpp"

namespace limbwise::detail {
namespace {

template <class Model, class Way>
LIMBWISE_HOT void multiply_by_windows(Extended<typename Model::F>& point,
                                      const std::span<const std::uint8_t>& scalar) {
  constexpr int kWidth = 4;
  constexpr Word kLargest = 1 << (kWidth - 1);
  using Do = Steps<Way>;
  const auto constant = Way::constant();
  typename Way::Ready multiples[kLargest + 1];
  typename Way::Point sum = Way::load(point);
  Do::prepare(multiples[1], sum, constant);
  for (Word k = 2; k <= kLargest; ++k) {
    Do::add(sum, multiples[1]);
    Do::prepare(multiples[k], sum, constant);
  }
  sum = Way::load(Model::kIdentity);
  Do::prepare(multiples[0], sum, constant);

  const std::size_t halves = 2 * scalar.size();
  const auto half_byte = [&](std::size_t i) {
    return i < halves ? (Word{scalar[i / 2]} >> (i % 2 * kWidth)) & 15 : 0;
  };
  typename Way::Ready chosen;
  for (std::size_t end = halves + 1; end > 0; --end) {
    const BoothDigit digit =
        booth_digit((half_byte(end - 1) << 1) | (half_byte(end - 2) >> (kWidth - 1)), kWidth);
    chosen = multiples[0];
    for (Word k = 1; k <= kLargest; ++k)
      Way::take_if(chosen, multiples[k], Choice::from_mask(mask_if_zero(digit.magnitude ^ k)));
    if (end <= halves) Do::twice(sum, kWidth);
    Do::add(sum, chosen, Choice::from_bit(digit.negative));
  }
  point = Way::store(sum);
  wipe(multiples);
  wipe(chosen);
  wipe(sum);
}

// The time depends on the scalar's length alone.
template <class Model, class F>
Extended<F> secret_multiple(Extended<F> point, const std::span<const std::uint8_t> scalar) {
  with_one_point<Model>(Secrecy::secret, [&]<class Way>(Way /*way*/) {
    Way::Arith::template enter<multiply_by_windows<Model, Way>>(point, scalar);
  });
  return point;
}

}  // namespace
}  // namespace limbwise::detail
