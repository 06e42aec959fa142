// What a user claims about a curve's points, and the clamping that follows from it.
#pragma once

#include <numeric>

#include "limbwise/curve/line.hpp"

namespace limbwise {

/// A secret's scalar is multiplier * (2^top_bit + its bits from low_bit to below free_below, in place).
struct Clamp {
  int low_bit = 0;
  int free_below = 0;
  int top_bit = 0;
  std::uint32_t multiplier = 1;
};

/// The curve has cofactor * order points, and its twist has twist_cofactor times a second prime. The base is
/// a u on either. All but the clamp are required.
struct Group {
  // NOLINTBEGIN(readability-redundant-member-init): a missing member gets our error, and no warning besides
  Number base{};
  Number order{};
  // NOLINTEND(readability-redundant-member-init)
  std::uint32_t cofactor = 0;
  std::uint32_t twist_cofactor = 0;
  Clamp clamp{};
};

namespace detail {
namespace {

constexpr bool is_complete(const Group& group) {
  return group.base.given && group.order.given && group.cofactor != 0 && group.twist_cofactor != 0;
}

// Such a factor belongs in a cofactor, where clamping would clear it.
constexpr bool has_small_factor(const Integer& order) {
  return order.bits() < 2 || order.word(0) % 2 == 0 || trial_division(order) == Trial::composite;
}

// A Group's arithmetic. The twist's order means nothing unless its cofactor divides.
struct Orders {
  constexpr Orders(const Integer& prime, const Group& group, bool kummer)
      : order(value_of(group.order)),
        trace(prime + Integer(1) - (order * Integer(group.cofactor))),
        twist_order((prime + Integer(1) + trace).quotient(group.twist_cofactor)),
        within_hasse(trace.bits() <= (prime.bits() / 2) + 2 && !((prime << 2) < trace * trace)),
        twist_divides((prime + Integer(1) + trace).remainder(group.twist_cofactor) == 0),
        // On a Kummer line both sides have three points of order 2, so half a cofactor kills all.
        torsion(
            std::lcm(Word{group.cofactor} / (kummer ? 2 : 1), Word{group.twist_cofactor} / (kummer ? 2 : 1))),
        clamp(group.clamp) {
    if (clamp.low_bit != 0 || clamp.free_below != 0 || clamp.top_bit != 0 || clamp.multiplier != 1) return;
    const Word multiple = std::lcm(torsion, Word{group.cofactor});
    const int twos = std::countr_zero(multiple);
    if (multiple == 0 || multiple >> 32 != 0) return;
    const int top = prime.bits() - 1 - bit_length((multiple >> twos) - 1);
    clamp = {.low_bit = twos,
             .free_below = top,
             .top_bit = top,
             .multiplier = static_cast<std::uint32_t>(multiple >> twos)};
  }

  [[nodiscard]] constexpr bool clamp_fits(int prime_bits) const {
    return clamp.low_bit >= 0 && clamp.low_bit < 32 && clamp.low_bit < clamp.free_below &&
           clamp.free_below <= clamp.top_bit && clamp.top_bit < prime_bits && clamp.multiplier != 0;
  }
  // Every scalar is a multiple of this.
  [[nodiscard]] constexpr Word step() const { return Word{clamp.multiplier} << clamp.low_bit; }

  Integer order;
  Integer trace;
  Integer twist_order;
  bool within_hasse;
  bool twist_divides;
  Word torsion;  // a multiple of every small order
  Clamp clamp;
};

enum class GroupFault : std::uint8_t {
  none,
  reported,
  undeclared,
  incomplete,
  cofactor,
  hasse,
  twist_cofactor,
  small_factor,
  clamp_range,
  clamp_torsion,
  small_base
};

template <class Curve, Group Claimed>
inline constexpr Orders kOrders(PrimeOf<typename Curve::Field>::kShape.value(), Claimed,
                                decltype(ModelOf<Curve>::kValue)::kKummer);

template <class Curve, Group Claimed>
inline constexpr auto kBase = element_of<typename Curve::Field>(value_of(Claimed.base));

// Above this, even one ladder step exceeds clang's constexpr step limit. Making a public key then checks the
// base.
inline constexpr int kMaxCheckedBaseBits = 2048;

// The ladder on the base, for the bits that `Scalar` has so far. Each step is an evaluation of its own, with
// its own share of the compiler's step limit.
template <class Curve, Group Claimed, Word Scalar>
constexpr std::array<typename Curve::Field, 4> ladder_state() {
  constexpr const auto& kModel = ModelOf<Curve>::kValue;
  constexpr const auto& kU = kBase<Curve, Claimed>;
  if constexpr (Scalar == 0) {
    return {kModel.identity().x + kModel.identity().z, kModel.identity().x - kModel.identity().z, kU + 1,
            kU - 1};
  } else {
    constexpr auto kBefore = ladder_state<Curve, Claimed, Scalar / 2>();
    auto [a, b, c, d] = kBefore;
    using Step = typename std::remove_cvref_t<decltype(kModel)>::template SerialStep<0>;
    Step::apply(a, b, c, d, Choice::from_bit(Scalar), kU, kModel.serial_constant());
    return Scalar % 2 == 1 ? std::array{c, d, a, b} : std::array{a, b, c, d};
  }
}

template <class Curve, Group Claimed>
constexpr bool has_small_base() {
  constexpr auto kState = ladder_state<Curve, Claimed, kOrders<Curve, Claimed>.step()>();
  const Projective<typename Curve::Field> multiple{.x = kState[0] + kState[1], .z = kState[0] - kState[1]};
  return static_cast<bool>(is_identity(ModelOf<Curve>::kValue, multiple));
}

constexpr GroupFault fault_of_claims(const Orders& claim, int prime_bits) {
  if (!claim.within_hasse) return GroupFault::hasse;
  if (!claim.twist_divides) return GroupFault::twist_cofactor;
  if (has_small_factor(claim.order) || has_small_factor(claim.twist_order)) return GroupFault::small_factor;
  if (!claim.clamp_fits(prime_bits)) return GroupFault::clamp_range;
  return claim.step() % claim.torsion != 0 ? GroupFault::clamp_torsion : GroupFault::none;
}

template <class Curve, Group Claimed>
constexpr GroupFault fault_of_group() {
  using F = typename Curve::Field;
  if constexpr (!requires { typename Curve::Curve; }) {
    return GroupFault::undeclared;
  } else if constexpr (!is_complete(Claimed)) {
    return GroupFault::incomplete;
  } else if constexpr (std::is_same_v<PrimeOf<F>, PlaceholderPrime> || !is_sound<Curve>() ||
                       !check_number<Claimed.base>() || !check_number<Claimed.order>()) {
    return GroupFault::reported;
  } else if constexpr (Claimed.cofactor % 4 != 0 || Claimed.twist_cofactor % 4 != 0) {
    return GroupFault::cofactor;
  } else if constexpr (constexpr GroupFault kFault = fault_of_claims(kOrders<Curve, Claimed>, F::kBits);
                       kFault != GroupFault::none) {
    return kFault;
  } else if constexpr (F::kBits > kMaxCheckedBaseBits) {
    return GroupFault::none;
  } else {
    return has_small_base<Curve, Claimed>() ? GroupFault::small_base : GroupFault::none;
  }
}

template <GroupFault Fault>
constexpr bool report_group() {
  static_assert(
      Fault != GroupFault::undeclared,
      "limbwise: a scheme needs a MontgomeryCurve or a KummerLine. For an A known only at run time, call "
      "the curve's ladder");
  static_assert(Fault != GroupFault::incomplete,
                "limbwise: the Group is incomplete. Give .base, .order, .cofactor and .twist_cofactor");
  static_assert(
      Fault != GroupFault::cofactor,
      "limbwise: a cofactor is not a multiple of 4, as on every Montgomery curve and Kummer line. Count "
      "the points again");
  static_assert(
      Fault != GroupFault::hasse,
      "limbwise: cofactor times order breaks the Hasse bound: it is not within 2 sqrt(p) of p + 1. Give "
      "the large prime factor as the order, and the rest as the cofactor");
  static_assert(
      Fault != GroupFault::twist_cofactor,
      "limbwise: twist_cofactor does not divide the twist's 2p + 2 - cofactor * order points. Check the "
      "order and both cofactors");
  static_assert(
      Fault != GroupFault::small_factor,
      "limbwise: the order, or the twist's, has a small factor that clamping would not clear. Move it into "
      "the cofactor, or use a curve with a secure twist");
  static_assert(
      Fault != GroupFault::clamp_range,
      "limbwise: no scalar fits the clamp. It needs 0 <= low_bit < free_below <= top_bit < the prime's "
      "bits, and cofactors whose least common multiple is below 2^32");
  static_assert(Fault != GroupFault::clamp_torsion,
                "limbwise: the clamp does not clear all points of small order. Make multiplier * 2^low_bit a "
                "multiple of both cofactors, or leave .clamp out");
  static_assert(
      Fault != GroupFault::small_base,
      "limbwise: the base point has small order. Use a u whose order is a multiple of the large prime");
  return Fault == GroupFault::none;
}

}  // namespace
}  // namespace detail
}  // namespace limbwise
