// Checks what a Group claims about a curve, and the criteria of Nath and Sarkar's section 2.4.
#pragma once

#include <ostream>
#include <string>

#include "limbwise/field/audit.hpp"
#include "limbwise/scheme/diffie_hellman.hpp"

namespace limbwise {

/// Converts to true if every check passed. Printing it prints the report, which has a line for each check.
struct [[nodiscard]] Audit {
  LIMBWISE_INLINE Audit() = default;
  LIMBWISE_INLINE Audit(const Audit&) = default;
  LIMBWISE_INLINE Audit(Audit&&) noexcept = default;
  LIMBWISE_INLINE Audit& operator=(const Audit&) = default;
  LIMBWISE_INLINE Audit& operator=(Audit&&) noexcept = default;
  LIMBWISE_INLINE ~Audit() = default;

  bool passed = true;
  std::string report;

  LIMBWISE_INLINE explicit operator bool() const { return passed; }
  LIMBWISE_INLINE friend std::ostream& operator<<(std::ostream& stream, const Audit& audit) {
    return stream << audit.report;
  }
};

namespace detail {
namespace {

inline constexpr int kMaxEmbeddingDegree = 10'000;
inline constexpr int kDiscriminantBits = 20;

// The order of p modulo a prime, or 0 if that is above kMaxEmbeddingDegree.
inline int small_embedding_degree(const Integer& p, const Integer& order) {
  Integer power(1);
  for (int degree = 1; degree <= kMaxEmbeddingDegree; ++degree) {
    power = power * p % order;
    if (power.bits() <= 1) return degree;
  }
  return 0;
}

inline bool is_perfect_square(const Integer& value) {
  Integer root;
  for (int bit = value.bits() / 2; bit >= 0; --bit) {
    const Integer larger = root + Integer::power_of_two(bit);
    if (!(value < larger * larger)) root = larger;
  }
  return root * root == value;
}

// The magnitude of the CM discriminant for a positive 4p - t^2, or 0 if that is above 2^kDiscriminantBits. A
// smaller one has only small factors, and leaves a square when they are divided out.
inline Word small_discriminant(Integer value) {
  constexpr Word kLimit = Word{1} << kDiscriminantBits;
  Word square_free = 1;
  for (Word divisor = 2; divisor <= kLimit && square_free <= kLimit; divisor += divisor == 2 ? 1 : 2) {
    bool odd_power = false;
    for (; value.remainder(divisor) == 0; odd_power = !odd_power) value = value.quotient(divisor);
    if (odd_power) square_free *= divisor;
  }
  const Word magnitude = square_free % 4 == 3 ? square_free : 4 * square_free;
  return magnitude <= kLimit && is_perfect_square(value) ? magnitude : 0;
}

template <class Model>
class Auditor {
  using F = typename Model::F;

 public:
  Auditor(const Model& model, const Group& group) : model_(model) {
    check(audit<F>(), "p is prime, of " + std::to_string(F::kBits) + " bits");
    if (!is_complete(group) || !is_readable(group.base) || !is_readable(group.order)) {
      check(false, "the Group gives a base and an order that can be read, and both cofactors");
    } else if (check(group.cofactor % 4 == 0 && group.twist_cofactor % 4 == 0,
                     "both cofactors are multiples of 4")) {
      check_claims(group, Orders(prime_, group, Model::kKummer));
    }
    result.report += result.passed ? "The curve passes.\n" : "The curve fails. Do not use it.\n";
  }

  Audit result;

 private:
  struct Side {
    const char* name;
    Integer order;
    Word cofactor;
  };

  bool check(bool passed, const std::string& claim) {
    result.report += (passed ? "ok      " : "FAILED  ") + claim + "\n";
    result.passed = result.passed && passed;
    return passed;
  }

  void check_claims(const Group& group, const Orders& orders) {
    if (!check(orders.within_hasse, "cofactor times order is within the Hasse bound") ||
        !check(orders.twist_divides, "twist_cofactor divides the twist's number of points"))
      return;
    const Side sides[] = {{"curve", orders.order, group.cofactor},
                          {"twist", orders.twist_order, group.twist_cofactor}};
    for (const Side& side : sides) check_side(side);
    check_base(sides, element_of<F>(value_of(group.base)));
    const int shorter = orders.order < orders.twist_order ? orders.order.bits() : orders.twist_order.bits();
    const int free_bits = orders.clamp.free_below - orders.clamp.low_bit;
    if (check(orders.clamp_fits(F::kBits), "the clamp fits the key")) {
      check(orders.step() % orders.torsion == 0,
            "scalars are multiples of " + std::to_string(orders.step()) + ", which clears all small torsion");
      check(free_bits + 8 >= shorter,
            "scalars have " + std::to_string(free_bits) + " free bits, at most 8 fewer than an order");
    }
    const Word discriminant = small_discriminant((prime_ << 2) - (orders.trace * orders.trace));
    check(discriminant == 0, "the CM discriminant is below -2^" + std::to_string(kDiscriminantBits) +
                                 (discriminant == 0 ? "" : ": it is -" + std::to_string(discriminant)));
    if (result.passed)
      result.report += "A discrete logarithm takes about 2^" +
                       std::to_string((free_bits < shorter ? free_bits : shorter) / 2) + " steps.\n";
  }

  void check_side(const Side& side) {
    const std::string name = std::string("the ") + side.name;
    const bool prime = is_probable_prime(side.order);
    if (!check(prime, name + "'s order is prime, of " + std::to_string(side.order.bits()) + " bits")) return;
    // Hasse's bound leaves room for only one multiple of a large prime, so one point of that order shows the
    // count. Half of all u lie on each side.
    bool found = false;
    for (int u = 2; u < 100 && !found; ++u) found = has_large_order(side, u);
    check(found, name + " has " + std::to_string(side.cofactor) + " times that many points");
    const int degree = small_embedding_degree(prime_, side.order);
    check(degree == 0, name + "'s embedding degree is above " + std::to_string(kMaxEmbeddingDegree) +
                           (degree == 0 ? "" : ": it is " + std::to_string(degree)));
  }

  void check_base(const Side (&sides)[2], const F& base) {
    for (const Side& side : sides) {
      if (!has_large_order(side, base)) continue;
      const bool prime = kills(side.order, base);
      check(true, std::string("the base point has ") + (prime ? "" : "a small multiple of ") + "the " +
                      side.name + "'s order");
      return;
    }
    check(false, "the base point has the curve's order or the twist's, or a small multiple of one");
  }

  [[nodiscard]] bool kills(const Integer& scalar, const F& u) const {
    return static_cast<bool>(is_identity(model_, plain_multiple(model_, scalar, u)));
  }
  [[nodiscard]] bool has_large_order(const Side& side, const F& u) const {
    return !kills(Integer(side.cofactor), u) && kills(side.order * Integer(side.cofactor), u);
  }

  Model model_;
  Integer prime_ = PrimeOf<F>::kShape.value();
};

}  // namespace
}  // namespace detail

/// For a MontgomeryCurve or a KummerLine. Claims that a DiffieHellman would refuse to compile fail here.
template <class Curve, class = detail::ThisFile>
Audit audit(const Group& group) {
  return detail::Auditor(detail::ModelOf<typename Curve::Curve>::kValue, group).result;
}

/// For a DiffieHellman.
template <class Scheme, class File = detail::ThisFile>
  requires requires { Scheme::kGroup; }
Audit audit() {
  return audit<typename Scheme::Curve, File>(Scheme::kGroup);
}

/// This treats A as public.
template <class P, class Rep, class = detail::ThisFile>
Audit audit(const RuntimeMontgomeryCurve<P, Rep>& curve, const Group& group) {
  return detail::Auditor(detail::montgomery_model<0>(curve.a()), group).result;
}

}  // namespace limbwise
