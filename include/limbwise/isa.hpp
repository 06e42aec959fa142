// Which instruction set and multiplier limbwise runs on. Every header but light.hpp includes this one.
#pragma once

#include "limbwise/core/supported.hpp"

#include <span>

#include "limbwise/lanes/names.hpp"
#include "limbwise/lanes/secretly.hpp"

namespace limbwise {

/// The instruction sets that both this CPU and this compiler support, starting with `Isa::scalar`.
template <class = detail::ThisFile>
[[nodiscard]] std::span<const Isa> supported_isas() {
  return {detail::offer().isas, static_cast<std::size_t>(detail::offer().isa_count)};
}

/// The multipliers that `isa` can use, fastest first. Empty if the set is not supported.
template <class = detail::ThisFile>
[[nodiscard]] std::span<const Multiplier> supported_multipliers(Isa isa) {
  const int set = static_cast<int>(isa);
  if (set >= detail::kIsaCount) return {};
  return {detail::offer().multipliers[set], static_cast<std::size_t>(detail::offer().multiplier_count[set])};
}

/// Makes all threads use `isa`, with each field's fastest multiplier that may see secrets on this CPU.
/// Returns false, and changes nothing, if the set is not supported.
template <class = detail::ThisFile>
bool set_isa(Isa isa) {
  return detail::force(detail::offer().default_for(isa));
}

/// Also forces the multiplier, for tests and benchmarks. This can put secrets on FMA, whose timing no vendor
/// promises to be constant.
template <class = detail::ThisFile>
bool set_isa(Isa isa, Multiplier multiplier) {
  return detail::force({.isa = isa, .multiplier = multiplier, .forced = true});
}

template <class = detail::ThisFile>
[[nodiscard]] Isa active_isa() {
  return detail::active_selection().isa;
}

/// Unless this one was forced, a field that is faster on `int32` takes that in place of `fma`.
template <class = detail::ThisFile>
[[nodiscard]] Multiplier active_multiplier() {
  return detail::active_selection().multiplier;
}

}  // namespace limbwise
