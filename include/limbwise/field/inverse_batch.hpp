// Inverts a range of elements for three products each.
#pragma once

#include "limbwise/field/fp2.hpp"
#include "limbwise/field/transform.hpp"

namespace limbwise {
namespace detail {
namespace {

// An element of Fp2 is inverted through its norm.
template <SingleElement F>
F denominator_of(const F& x) {
  return x;
}
template <class F, int NonSquare>
F denominator_of(const Fp2<F, NonSquare>& x) {
  return norm(x);
}

/// Sets outputs[i] to inverse(inputs[i]), so a zero gives zero and affects no other. The two may be the same
/// range.
template <class Outputs, class Inputs>
[[gnu::noinline]] Accepted inverse_batch(Outputs&& outputs, const Inputs& inputs) {
  record_frame();  // large, and so kept out of the caller's
  const auto no_formula = nullptr;
  const auto job = make_job(no_formula, outputs, inputs);
  if (const char* refusal = job.refusal()) return Accepted(refusal);

  static_assert(!decltype(job)::kInLaneOrder,
                "limbwise: inverse_batch takes no Packed. Call inverse inside a transform");
  const auto* const from = std::get<0>(job.inputs).data;
  auto* const to = std::get<0>(job.outputs).data;
  using F = decltype(denominator_of(*from));
  using Value = typename SingleOf<F>::Value;
  // One inversion for this many, which bounds the stack.
  constexpr std::size_t kChunk = sizeof(Value) <= 64 ? 256 : 16384 / sizeof(Value);
  Value values[kChunk];
  Value scratch[kChunk];
  for (std::size_t first = 0; first < job.size(); first += kChunk) {
    const std::size_t count = job.size() - first < kChunk ? job.size() - first : kChunk;
    for (std::size_t i = 0; i < count; ++i) {
      const F denominator = denominator_of(from[first + i]);
      values[i] = Access::stored(denominator);
    }
    SingleOf<F>::invert_all(values, scratch, static_cast<int>(count));
    for (std::size_t i = 0; i < count; ++i) {
      if constexpr (SingleElement<std::ranges::range_value_t<Inputs>>) {
        to[first + i] = Access::from_stored<F>(values[i]);
      } else {
        to[first + i] = conjugate(from[first + i]) * Access::from_stored<F>(values[i]);
      }
      wipe(values[i]);
    }
  }
  return Accepted(nullptr);
}

}  // namespace
}  // namespace detail

using detail::inverse_batch;

}  // namespace limbwise
