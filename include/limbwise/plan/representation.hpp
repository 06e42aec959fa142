// How a user says which limbs a field should have.
#pragma once

#include <concepts>
#include <cstdint>

namespace limbwise {

/// Bits for each limb, as a fraction. Limb i has weight 2^ceil(i * radix), so 25.5 gives 26/25 and
/// `Radix{85, 3}` gives 29/28/28.
struct Radix {
  consteval Radix(int bits, int limbs) : numerator(bits), denominator(limbs) {}

  // NOLINTBEGIN(google-explicit-constructor): Representation<10, 25.5> converts implicitly
  template <std::integral Bits>
  consteval Radix(Bits bits) : Radix(static_cast<double>(bits)) {}

  /// Takes the simplest fraction that matches to six places. With none, the denominator stays 0.
  consteval Radix(double bits) {
    for (int limbs = 1; limbs <= 1000 && denominator == 0 && bits > 0 && bits < 1e6; ++limbs) {
      const int nearest = static_cast<int>((2 * bits * limbs) + 1) / 2;
      const double error = bits - (static_cast<double>(nearest) / limbs);
      if (error < 1e-6 && error > -1e-6) {
        numerator = nearest;
        denominator = limbs;
      }
    }
  }
  // NOLINTEND(google-explicit-constructor)

  int numerator = 0;
  int denominator = 0;
};

/// The order in which carries travel.
enum class Carry : std::uint8_t {
  automatic,
  simple,       ///< One chain: the fewest operations.
  interleaved,  ///< Two chains, half the limbs apart.
  parallel,     ///< Every limb at once, repeated until all fit: the lowest latency.
};

/// How limbs are multiplied. Karatsuba's methods need a multiplier that keeps whole products, but for two
/// blocks on FMA.
enum class Product : std::uint8_t {
  automatic,
  schoolbook,
  karatsuba,  ///< On equal blocks of limbs that share their own products.
  adk,        ///< Arbitrary-degree Karatsuba: each limb is a block.
};

struct Method {
  Carry carry = Carry::automatic;
  Product product = Product::automatic;
  /// How many blocks Product::karatsuba makes. 0 lets limbwise choose between 2 and 3.
  int blocks = 0;
};

template <int Limbs, Radix BitsPerLimb, Method How = Method{}>
struct Representation {
  static constexpr int kLimbs = Limbs;
  static constexpr Radix kRadix = BitsPerLimb;
  static constexpr Method kMethod = How;
};

/// Lets limbwise choose the limbs for each multiplier.
template <Method How>
struct AutomaticLimbs {
  static constexpr Method kMethod = How;
};

/// Lets limbwise choose everything.
using Automatic = AutomaticLimbs<Method{}>;

}  // namespace limbwise
