// How a curve multiplies. Every choice gives the same results.
#pragma once

#include <cstdint>

#include "limbwise/core/linkage.hpp"

namespace limbwise {

/// The ladder for one multiple. A batch always has one serial ladder in each lane, and without vectors every
/// ladder is the serial one.
enum class Ladder : std::uint8_t {
  automatic,
  serial,            ///< On the scalar multiplier.
  two_way,           ///< Sandy2x's pairs of products. For Montgomery curves.
  four_way,          ///< Hisil, Egrice and Yassi's, which takes the same time for any A; or a Kummer line's.
  four_way_small_a,  ///< Nath and Sarkar's. For Montgomery curves with an A below 2^34 that is 2 modulo 4.
  four_by_two,       ///< `four_way` with two lanes for each element, where vectors have 512 bits.
};

struct Strategy {
  Ladder ladder = Ladder::automatic;
  /// Packs two limbs into a lane for the linear steps of a 2-way or 4-way ladder, on the 32-bit multiplier.
  bool dense = false;
  /// Makes public keys from a table. Otherwise they take the ladder, in its variant for a small base if it
  /// can. Without an operating system, where memory is scarce, that is the default.
#if defined(LIMBWISE_POSIX) || defined(_WIN32)
  bool table = true;
#else
  bool table = false;
#endif
};

}  // namespace limbwise
