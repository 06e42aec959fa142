// Instruction sets and multipliers as text.
#pragma once

#include <string_view>

#include "limbwise/lanes/dispatch.hpp"

namespace limbwise {

/// The enumerator's name, followed by a null character.
template <class = detail::ThisFile>
[[nodiscard]] constexpr std::string_view name(Isa isa) {
  constexpr std::string_view kNames[] = {"scalar", "avx2", "avx512", "avx512ifma", "neon", "sve", "sve2"};
  return static_cast<int>(isa) < detail::kIsaCount ? kNames[static_cast<int>(isa)] : "unknown";
}

template <class = detail::ThisFile>
[[nodiscard]] constexpr std::string_view name(Multiplier multiplier) {
  constexpr std::string_view kNames[] = {"int64", "int32", "ifma", "fma"};
  return static_cast<int>(multiplier) < detail::kMultiplierCount ? kNames[static_cast<int>(multiplier)]
                                                                 : "unknown";
}

}  // namespace limbwise
