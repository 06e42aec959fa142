// The ways to find the carries of a large sum.
#pragma once

#include <cstdint>

namespace limbwise {

/// Without vectors, each is `chain`.
enum class Addition : std::uint8_t {
  automatic,
  chain,             ///< From limb to limb, along the carry flag.
  kogge_stone,       ///< From a sum of two masks, with a bit for each lane.
  population_count,  ///< From a sum of bytes, each a count of its limb's ones.
  saturating,        ///< The same, with bytes from saturating arithmetic. For a radix below 64.
};

}  // namespace limbwise
