// Montgomery curves and Kummer lines, as users declare them.
#pragma once

#include <optional>

#include "limbwise/core/present.hpp"
#include "limbwise/curve/constants.hpp"
#include "limbwise/curve/multiples.hpp"
#include "limbwise/lanes/secretly.hpp"

namespace limbwise {

template <class P, Number A, class Rep>
class MontgomeryCurve;
template <class P, std::int64_t A2, std::int64_t B2, class Rep>
class KummerLine;

namespace detail {
namespace {

// 0 unless the value is a whole number that a small product can take.
constexpr Word small_quotient(const Integer& value, Word divisor) {
  const Integer quotient = value.quotient(divisor);
  return value.negative() || quotient.bits() > 32 || value.remainder(divisor) != 0 ? 0 : quotient.word(0);
}

template <Word A24, class F>
constexpr MontgomeryModel<F, A24> montgomery_model(const F& a) {
  constexpr F kQuarter = element_of<F>(power_of_two_modulo(-2, PrimeOf<F>::kShape.value()));
  return {.a = a, .a24 = (a + 2) * kQuarter};
}

template <class Curve>
struct ModelOf;

template <class P, Number A, class Rep>
struct ModelOf<MontgomeryCurve<P, A, Rep>> {
  static constexpr auto kValue =
      montgomery_model<small_quotient(value_of(A) + Integer(2), 4)>(element_of<Field<P, Rep>>(value_of(A)));
};

constexpr bool is_kummer_constant(std::int64_t value) { return value > 0 && value < std::int64_t{1} << 31; }

template <class P, std::int64_t A2, std::int64_t B2, class Rep>
struct ModelOf<KummerLine<P, A2, B2, Rep>> {
  // Others stand in for constants that a static_assert refuses, so that the first error is the only one.
  static constexpr bool kInRange = is_kummer_constant(A2) && is_kummer_constant(B2);
  static constexpr KummerModel<Field<P, Rep>, kInRange ? A2 : 1, kInRange ? B2 : 1> kValue{};
};

template <Strategy How, class Model, class F>
LIMBWISE_INLINE F ladder_on(const Model& model, std::span<const std::uint8_t> scalar, const F& u) {
  return run_secret([&] {
    return Multiples<Model, How>::one(model, {.bytes = scalar.data(), .bits = 8 * scalar.size()}, u);
  });
}

template <Strategy How, class Model, class F>
bool ladder_batch_on(const Model& model, std::span<F> out, std::span<const typename F::Bytes> scalars,
                     std::span<const F> us) {
  if (!can_write(out, scalars) || !can_write(out, us)) return false;
  constexpr std::size_t kSize = sizeof(typename F::Bytes);
  run_secret([&] {
    in_chunks<F>(out.size(), [&](std::size_t first, Quotients<F>& quotients) {
      const auto at = [&](int i) { return first + static_cast<std::size_t>(i); };
      const Scalars run{.bytes = __builtin_bit_cast(const std::uint8_t*, &scalars[first]),
                        .bits = 8 * kSize,
                        .stride = kSize};
      Multiples<Model, How>::many(quotients, model, run, [&](int i) { return us[at(i)]; });
      quotients.divide([&](int i, const F& u) { out[at(i)] = u; });
    });
  });
  return true;
}

}  // namespace

/// The calls of a MontgomeryCurve and of a KummerLine.
template <class Declared, class F>
class DeclaredLine {  // NOLINT(bugprone-crtp-constructor-accessibility): it never casts to Declared
 public:
  using Curve = Declared;
  using Field = F;

  /// The u of a little-endian scalar, which is not clamped, times the point at `u`. The time depends on the
  /// scalar's length alone. An infinite u is given as 0, and so is every positive multiple of u = 0.
  template <Strategy How = Strategy{}, class = ThisFile>
  [[nodiscard]] LIMBWISE_INLINE static F ladder(std::span<const std::uint8_t> scalar, const F& u) {
    return ladder_on<How>(ModelOf<Curve>::kValue, scalar, u);
  }

  /// The same with one in each lane. Returns false, and writes nothing, if the spans differ in length or if
  /// `out` overlaps an input without being the same span.
  template <Strategy How = Strategy{}, class = ThisFile>
  [[nodiscard]] static bool ladder_batch(std::span<F> out, std::span<const typename F::Bytes> scalars,
                                         std::span<const F> us) {
    return ladder_batch_on<How>(ModelOf<Curve>::kValue, out, scalars, us);
  }
};

template <class Curve>
constexpr bool is_sound() {
  return std::is_same_v<PrimeOf<decltype(ModelOf<Curve>::kValue.serial_constant())>, PlaceholderPrime> ||
         !is_singular(ModelOf<Curve>::kValue);
}

}  // namespace detail

/// The curve v^2 = u^3 + A u^2 + u and its twist, as their line of u. The point at infinity is given as 0.
template <class P, Number A, class Rep = Automatic>
class MontgomeryCurve : public detail::DeclaredLine<MontgomeryCurve<P, A, Rep>, Field<P, Rep>> {
  static_assert(!detail::check_number<A>() || detail::is_sound<MontgomeryCurve>(),
                "limbwise: the curve is singular. Use an A that is neither 2 nor -2 modulo the prime");
};

/// The squared Kummer line with constants a^2 and b^2. A point is u = x^2 / z^2, and the identity is A2 / B2.
template <class P, std::int64_t A2, std::int64_t B2, class Rep = Automatic>
class KummerLine : public detail::DeclaredLine<KummerLine<P, A2, B2, Rep>, Field<P, Rep>> {
  static_assert(
      detail::ModelOf<KummerLine>::kInRange,
      "limbwise: a Kummer constant is zero, negative or too large. Use constants from 1 to 2^31 - 1");
  static_assert(
      !detail::ModelOf<KummerLine>::kInRange || detail::is_sound<KummerLine>(),
      "limbwise: the Kummer line is singular. Modulo the prime, use constants that are not zero and "
      "whose squares differ");
};

/// A Montgomery curve whose A is known only at run time, and may be secret.
template <class P, class Rep = Automatic>
class RuntimeMontgomeryCurve {
 public:
  using Field = limbwise::Field<P, Rep>;

  /// Empty if the curve is singular, which is all that this reveals about `a`.
  template <class = detail::ThisFile>
  [[nodiscard]] LIMBWISE_INLINE static std::optional<RuntimeMontgomeryCurve> create(const Field& a) {
    return detail::run_secret([&]() -> std::optional<RuntimeMontgomeryCurve> {
      if (detail::is_singular(detail::montgomery_model<0>(a))) return std::nullopt;
      return detail::present(RuntimeMontgomeryCurve(a));
    });
  }

  [[nodiscard]] LIMBWISE_INLINE Field a() const { return a_; }

  /// These are as on a MontgomeryCurve.
  template <Strategy How = Strategy{}, class = detail::ThisFile>
  [[nodiscard]] LIMBWISE_INLINE Field ladder(std::span<const std::uint8_t> scalar, const Field& u) const {
    return detail::run_secret(
        [&] { return detail::ladder_on<How>(detail::montgomery_model<0>(a_), scalar, u); });
  }
  template <Strategy How = Strategy{}, class = detail::ThisFile>
  [[nodiscard]] bool ladder_batch(std::span<Field> out, std::span<const typename Field::Bytes> scalars,
                                  std::span<const Field> us) const {
    return detail::run_secret(
        [&] { return detail::ladder_batch_on<How>(detail::montgomery_model<0>(a_), out, scalars, us); });
  }

 private:
  LIMBWISE_INLINE explicit RuntimeMontgomeryCurve(const Field& a) : a_(a) {}

  Field a_;
};

}  // namespace limbwise
