// The quadratic extension of a prime field, for single elements and on lanes.
#pragma once

#include "limbwise/field/port.hpp"
#include "limbwise/field/roots.hpp"

namespace limbwise {
namespace detail {
namespace {

constexpr bool is_non_square(int value, const Integer& prime) {
  const int sign = value < 0 && prime.word(0) % 4 == 3 ? -1 : 1;
  return value != 0 && sign * jacobi(static_cast<Word>(value < 0 ? -SignedWord{value} : value), prime) == -1;
}

template <class Prime>
inline constexpr int kDefaultNonSquare =
    Prime::kWords[0] % 4 == 3 ? -1 : static_cast<int>(least_non_square(Prime::kShape.value()));

// A product of single elements, of twice their length. Sums of several share one reduction.
template <class F>
struct Unreduced {
  using One = SingleOf<F>;
  typename One::Double words;

  LIMBWISE_FLAT constexpr Unreduced operator+(const Unreduced& other) const {
    return {One::add_double(words, other.words)};
  }
  LIMBWISE_FLAT constexpr Unreduced operator-(const Unreduced& other) const {
    return {One::subtract_double(words, other.words)};
  }
  // NOLINTNEXTLINE(google-explicit-constructor): as a lazy product on lanes
  LIMBWISE_FLAT constexpr operator F() const { return Access::from_stored<F>(One::reduce(words)); }
};

template <class X, class Y>
LIMBWISE_HOT constexpr auto unreduced_product(const X& x, const Y& y) {
  if constexpr (SingleElement<X>) {
    return Unreduced<X>{SingleOf<X>::product(Access::stored(x), Access::stored(y))};
  } else {
    return lazy_product(x, y);
  }
}

// sum + Factor * x, by additions alone.
template <int Factor, class Sum, class X>
LIMBWISE_HOT constexpr auto add_times(const Sum& sum, const X& x) {
  if constexpr (Factor == 1) {
    return sum + x;
  } else if constexpr (Factor == -1) {
    return sum - x;
  } else if constexpr (Factor % 2 == 0) {
    return add_times<Factor / 2>(sum, x + x);
  } else {
    return add_times<Factor / 2>(add_times<Factor % 2>(sum, x), x + x);
  }
}

}  // namespace
}  // namespace detail

/// c0 + c1 i, where i^2 = NonSquare. That is -1 if p is 3 modulo 4, and otherwise the least positive
/// non-square. `E` is a Field, or inside a formula its elements on lanes.
template <class E, int NonSquare = detail::kDefaultNonSquare<detail::PrimeOf<E>>>
struct Fp2 {
  static_assert(
      detail::is_non_square(NonSquare, detail::PrimeOf<E>::kShape.value()),
      "limbwise: this number is a square modulo p, so it gives no field. Leave it out, or use a non-square");
  static constexpr int kNonSquare = NonSquare;

  E c0{};
  E c1{};

  LIMBWISE_INLINE Fp2() = default;
  LIMBWISE_INLINE constexpr explicit Fp2(const E& real, const E& imaginary = E()) : c0(real), c1(imaginary) {}
  /// The same value in every lane.
  template <detail::SingleElement F>
    requires detail::LaneElement<E>
  // NOLINTNEXTLINE(google-explicit-constructor)
  LIMBWISE_INLINE Fp2(const Fp2<F, NonSquare>& constant) : c0(constant.c0), c1(constant.c1) {}

  [[nodiscard]] LIMBWISE_INLINE static constexpr Fp2 one() { return Fp2(detail::one_of<E>()); }
  [[nodiscard]] LIMBWISE_INLINE constexpr auto is_zero() const { return c0.is_zero() & c1.is_zero(); }

  template <std::uint32_t Factor>
  [[nodiscard]] LIMBWISE_INLINE constexpr Fp2 times() const {
    return Fp2(c0.template times<Factor>(), c1.template times<Factor>());
  }

  /// Reveals only whether the two are equal.
  LIMBWISE_INLINE friend constexpr bool operator==(const Fp2& a, const Fp2& b) {
    return static_cast<bool>((a - b).is_zero());
  }

  LIMBWISE_INLINE friend constexpr Fp2 operator+(const Fp2& a, const Fp2& b) {
    return Fp2(a.c0 + b.c0, a.c1 + b.c1);
  }
  LIMBWISE_INLINE friend constexpr Fp2 operator-(const Fp2& a, const Fp2& b) {
    return Fp2(a.c0 - b.c0, a.c1 - b.c1);
  }
  LIMBWISE_INLINE friend constexpr Fp2 operator-(const Fp2& a) { return Fp2(-a.c0, -a.c1); }
  LIMBWISE_INLINE friend constexpr Fp2 operator*(const Fp2& a, const E& factor) {
    return Fp2(a.c0 * factor, a.c1 * factor);
  }
  LIMBWISE_INLINE friend constexpr Fp2 operator*(const E& factor, const Fp2& a) { return a * factor; }
  LIMBWISE_INLINE friend constexpr Fp2 operator*(const Fp2& a, const Fp2& b) {
    return karatsuba<detail::ThisFile>(a, b);
  }
  LIMBWISE_INLINE friend constexpr Fp2 operator+(const Fp2& a, const E& b) { return Fp2(a.c0 + b, a.c1); }
  LIMBWISE_INLINE friend constexpr Fp2 operator+(const E& a, const Fp2& b) { return b + a; }
  LIMBWISE_INLINE friend constexpr Fp2 operator-(const Fp2& a, const E& b) { return Fp2(a.c0 - b, a.c1); }
  LIMBWISE_INLINE friend constexpr Fp2 operator-(const E& a, const Fp2& b) { return Fp2(a - b.c0, -b.c1); }
  /// Zero if b is zero.
  LIMBWISE_INLINE friend constexpr Fp2 operator/(const Fp2& a, const Fp2& b) { return a * inverse(b); }
  LIMBWISE_INLINE constexpr Fp2& operator+=(const Fp2& other) { return *this = *this + other; }
  LIMBWISE_INLINE constexpr Fp2& operator-=(const Fp2& other) { return *this = *this - other; }
  LIMBWISE_INLINE constexpr Fp2& operator*=(const Fp2& other) { return *this = *this * other; }
  LIMBWISE_INLINE constexpr Fp2& operator/=(const Fp2& other) { return *this = *this / other; }

 private:
  // Three products, and two reductions.
  template <class File>
  LIMBWISE_HOT static constexpr Fp2 karatsuba(const Fp2& a, const Fp2& b) {
    const auto real = detail::unreduced_product(a.c0, b.c0);
    const auto imaginary = detail::unreduced_product(a.c1, b.c1);
    const auto both = detail::unreduced_product(a.c0 + a.c1, b.c0 + b.c1);
    return Fp2(detail::add_times<NonSquare>(real, imaginary), both - (real + imaginary));
  }
};

template <detail::PrimeElement X, detail::PrimeElement Y>
Fp2(const X&, const Y&) -> Fp2<detail::SettledOf<X>>;

namespace detail {
namespace {

template <class E, int NonSquare>
struct Traits<Fp2<E, NonSquare>> : Traits<E> {
  using Settled = Fp2<E, NonSquare>;
  using Single = Fp2<typename Traits<E>::Single, NonSquare>;
  template <class Arith>
  using On = Fp2<Element<Arith>, NonSquare>;
};

template <class F, int NonSquare>
struct Port<Fp2<F, NonSquare>> {
  using Field = F;
  static constexpr int kElements = 2;

  template <class Arith, class At>
  LIMBWISE_HOT static Fp2<Element<Arith>, NonSquare> load(const At& at, int count) {
    return Fp2<Element<Arith>, NonSquare>(
        Port<F>::template load<Arith>([&](int lane) -> const F& { return at(lane).c0; }, count),
        Port<F>::template load<Arith>([&](int lane) -> const F& { return at(lane).c1; }, count));
  }

  template <class Arith, class At>
  LIMBWISE_HOT static void store(const At& at, int count, const Fp2<Element<Arith>, NonSquare>& x) {
    Port<F>::template store<Arith>([&](int lane) -> F& { return at(lane).c0; }, count, x.c0);
    Port<F>::template store<Arith>([&](int lane) -> F& { return at(lane).c1; }, count, x.c1);
  }
};

}  // namespace
}  // namespace detail

template <class E, int NonSquare, class = detail::ThisFile>
[[nodiscard]] LIMBWISE_HOT constexpr Fp2<E, NonSquare> square(const Fp2<E, NonSquare>& x) {
  const E mixed = x.c0 * x.c1;
  const auto real = lazy_product(x.c0 + x.c1, detail::add_times<NonSquare>(x.c0, x.c1));
  if constexpr (NonSquare == -1) {
    return Fp2<E, NonSquare>(real, mixed + mixed);
  } else {
    return Fp2<E, NonSquare>(detail::add_times<-1 - NonSquare>(real, mixed), mixed + mixed);
  }
}

template <class E, int NonSquare, class = detail::ThisFile>
[[nodiscard]] LIMBWISE_HOT constexpr Fp2<E, NonSquare> conjugate(const Fp2<E, NonSquare>& x) {
  return Fp2<E, NonSquare>(x.c0, -x.c1);
}

/// x times its conjugate.
template <class E, int NonSquare, class = detail::ThisFile>
[[nodiscard]] LIMBWISE_HOT constexpr E norm(const Fp2<E, NonSquare>& x) {
  return detail::add_times<-NonSquare>(lazy_square(x.c0), lazy_square(x.c1));
}

/// The inverse of zero is zero.
template <class E, int NonSquare, class = detail::ThisFile>
[[nodiscard]] LIMBWISE_HOT constexpr Fp2<E, NonSquare> inverse(const Fp2<E, NonSquare>& x) {
  return conjugate(x) * inverse(norm(x));
}

template <class Condition, class X, class Y, int NonSquare, class = detail::ThisFile>
[[nodiscard]] LIMBWISE_HOT constexpr auto select(const Condition& choice, const Fp2<X, NonSquare>& if_true,
                                                 const Fp2<Y, NonSquare>& if_false) {
  const auto c0 = select(choice, if_true.c0, if_false.c0);
  return Fp2<detail::SettledOf<std::remove_const_t<decltype(c0)>>, NonSquare>(
      c0, select(choice, if_true.c1, if_false.c1));
}

/// A constant times an element on lanes.
template <detail::SingleElement F, int NonSquare, detail::LaneElement E>
[[nodiscard]] LIMBWISE_HOT auto operator*(const Fp2<F, NonSquare>& a, const E& factor) {
  return Fp2<detail::SettledOf<E>, NonSquare>(a.c0 * factor, a.c1 * factor);
}
template <detail::SingleElement F, int NonSquare, detail::LaneElement E>
[[nodiscard]] LIMBWISE_HOT auto operator*(const E& factor, const Fp2<F, NonSquare>& a) {
  return a * factor;
}

template <class E, int NonSquare, class = detail::ThisFile>
[[nodiscard]] LIMBWISE_HOT constexpr Fp2<E, NonSquare> settle(const Fp2<E, NonSquare>& x) {
  return x;
}

/// Whether c0 is odd, or c0 is zero and c1 odd.
template <class E, int NonSquare, class = detail::ThisFile>
LIMBWISE_HOT constexpr auto is_odd(const Fp2<E, NonSquare>& x) {
  return is_odd(x.c0) | (x.c0.is_zero() & is_odd(x.c1));
}

template <class E, int NonSquare, class = detail::ThisFile>
LIMBWISE_HOT constexpr auto is_square(const Fp2<E, NonSquare>& x) {
  return is_square(norm(x));
}

/// The root that is not odd. Empty for a non-square.
template <class E, int NonSquare, class = detail::ThisFile>
LIMBWISE_HOT constexpr auto sqrt(const Fp2<E, NonSquare>& x) {
  // With n a root of the norm, (c0 + n) / 2 is the square of the root's c0, or NonSquare times that of its
  // c1.
  const E n = norm(x) * detail::inverse_root(norm(x));
  const E sum = select(x.c1.is_zero(), x.c0 + x.c0, x.c0 + n);
  const E doubled = sum + sum;
  const auto real_first = is_square(doubled);
  const E scale =
      detail::inverse_root(select(real_first, doubled, detail::add_times<NonSquare>(E(), doubled)));
  const E first = sum * scale;
  const E second = x.c1 * scale;
  const Fp2<E, NonSquare> root(select(real_first, first, detail::add_times<NonSquare>(E(), second)),
                               select(real_first, second, first));
  return detail::with_even_sign(root, equal(square(root), x));
}

}  // namespace limbwise
