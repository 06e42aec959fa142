// Twisted Edwards curves and their points, as users declare them.
#pragma once

#include <optional>

#include "limbwise/core/present.hpp"
#include "limbwise/curve/multi_multiple.hpp"
#include "limbwise/curve/windowed.hpp"
#include "limbwise/lanes/secretly.hpp"

namespace limbwise {
namespace detail {

enum class EdwardsFault : std::uint8_t { none, too_long, singular, incomplete };

template <class F, Number A, Number D>
constexpr EdwardsFault fault_of_edwards() {
  if (!check_number<A>() || !check_number<D>() || std::is_same_v<PrimeOf<F>, PlaceholderPrime>)
    return EdwardsFault::none;
  if (F::kBits > 1024) return EdwardsFault::too_long;
  const F a = element_of<F>(value_of(A));
  const F d = element_of<F>(value_of(D));
  if (a == 0 || d == 0 || a == d) return EdwardsFault::singular;
  return character(a) == 1 && character(d) == -1 ? EdwardsFault::none : EdwardsFault::incomplete;
}

template <class Type>
concept EdwardsPoint = std::same_as<Type, typename Type::Curve::Point>;

}  // namespace detail

template <detail::EdwardsPoint Point>
[[nodiscard]] LIMBWISE_INLINE Point select(Choice choice, const Point& if_true, const Point& if_false) {
  const auto& p = if_true.point_;
  const auto& q = if_false.point_;
  return Point({.first = select(choice, p.first, q.first),
                .second = select(choice, p.second, q.second),
                .z = select(choice, p.z, q.z),
                .t = select(choice, p.t, q.t)});
}

/// The curve A x^2 + y^2 = 1 + D x^2 y^2. A must be a square modulo the prime, and D must not, so that the
/// group law has no exceptions.
template <class P, Number A, Number D, class Rep = Automatic>
class TwistedEdwardsCurve {
 public:
  using Field = limbwise::Field<P, Rep>;

 private:
  using F = Field;
  using Fault = detail::EdwardsFault;
  static constexpr Fault kFault = detail::fault_of_edwards<F, A, D>();
  static_assert(kFault != Fault::too_long,
                "limbwise: the prime is too long for Edwards points. Use one of at most 1024 bits");
  static_assert(kFault != Fault::singular,
                "limbwise: the Edwards curve is singular. Modulo the prime, use an A and a D that differ and "
                "are not zero");
  static_assert(kFault != Fault::incomplete,
                "limbwise: this Edwards curve's addition has exceptions. Use an A that is a square modulo "
                "the prime, and a D that is not");

  template <class File>
  using Model = detail::EdwardsModel<F, A, D>;

 public:
  /// RFC 8032's encoding: y in little-endian order, and the lowest bit of x in the last bit.
  using Bytes = detail::PointBytes<F>;
  /// Little-endian, and not reduced.
  using Scalar = typename F::Bytes;

  struct Affine {
    F x;
    F y;
  };

  /// Any point of the curve, in the prime-order subgroup or not. Only `_vartime` functions take a time that
  /// depends on it.
  class Point {
   public:
    using Curve = TwistedEdwardsCurve;

    /// The identity.
    LIMBWISE_INLINE Point() : Point(Model<void>::kIdentity) {}

    /// Empty unless the point is on the curve.
    template <class File = detail::ThisFile>
    static Maybe<Point> from_affine(const F& x, const F& y) {
      return {Point(Model<File>::from_affine(x, y)), Model<File>::holds(x, y)};
    }

    /// Empty unless the bytes are exactly what to_bytes gives for some point.
    template <class File = detail::ThisFile>
    static Maybe<Point> from_bytes(std::span<const std::uint8_t> bytes) {
      if (bytes.size() != sizeof(Bytes)) return {};
      const auto ordinate = Model<File>::read(bytes.data());
      const auto lifted = Model<File>::lift(ordinate);
      return {Point(Model<File>::from_affine(lifted.x, ordinate.y)), lifted.on_curve & lifted.canonical};
    }

    template <class File = detail::ThisFile>
    [[nodiscard]] Affine affine() const {
      Affine point{};
      Model<File>::to_affine(point.x, point.y, point_);
      return point;
    }

    template <class File = detail::ThisFile>
    [[nodiscard]] Bytes to_bytes() const {
      return Model<File>::write(point_);
    }

    template <class File = detail::ThisFile>
    Choice is_identity() const {
      return Model<File>::is_identity(point_);
    }

    template <class File = detail::ThisFile>
    [[nodiscard]] Point doubled() const {
      return Point(Model<File>::doubled(point_));
    }

    /// By a little-endian scalar. The time depends on its length alone.
    template <class File = detail::ThisFile>
    [[nodiscard]] Point multiply(std::span<const std::uint8_t> scalar) const {
      return detail::run_secret([&] { return Point(detail::secret_multiple<Model<File>>(point_, scalar)); });
    }

    template <class File = detail::ThisFile>
    [[nodiscard]] Point multiply_vartime(const Scalar& scalar) const {
      return sum_vartime<File>(&scalar, this, 1);
    }

    LIMBWISE_INLINE friend Point operator+(const Point& p, const Point& q) { return p.plus(q); }
    LIMBWISE_INLINE friend Point operator-(const Point& p) { return p.negated(); }
    LIMBWISE_INLINE friend Point operator-(const Point& p, const Point& q) { return p + -q; }
    LIMBWISE_INLINE Point& operator+=(const Point& other) { return *this = *this + other; }
    LIMBWISE_INLINE Point& operator-=(const Point& other) { return *this = *this - other; }

    /// Reveals only whether the two are equal. `(p - q).is_identity()` keeps even that secret.
    LIMBWISE_INLINE friend bool operator==(const Point& p, const Point& q) {
      return static_cast<bool>((p - q).is_identity());
    }

   private:
    friend TwistedEdwardsCurve;
    template <detail::EdwardsPoint Same>
    friend Same select(Choice choice, const Same& if_true, const Same& if_false);

    LIMBWISE_INLINE explicit Point(const detail::Extended<F>& point) : point_(point) {}

    template <class File = detail::ThisFile>
    [[nodiscard]] Point plus(const Point& other) const {
      return Point(Model<File>::add(point_, other.point_));
    }

    template <class File = detail::ThisFile>
    [[nodiscard]] Point negated() const {
      return Point(Model<File>::negated(point_));
    }

    detail::Extended<F> point_;
  };

  /// The sum of each scalar times its point. Empty if the spans differ in length.
  template <class File = detail::ThisFile>
  [[nodiscard]] static std::optional<Point> multi_multiply_vartime(std::span<const Scalar> scalars,
                                                                   std::span<const Point> points) {
    if (scalars.size() != points.size()) return std::nullopt;
    return detail::present(sum_vartime<File>(scalars.data(), points.data(), points.size()));
  }

 private:
  template <class File>
  static Point sum_vartime(const Scalar* scalars, const Point* points, std::size_t count) {
    constexpr int kBits = 8 * sizeof(Scalar);
    return Point(detail::MultiMultiple<Model<File>, kBits>::sum_vartime(count, [&](std::size_t i) {
      return typename detail::Straus<Model<File>, kBits>::Term{
          .point = points[i].point_, .scalar = detail::Words<kBits>::load(scalars[i].data())};
    }));
  }
};

namespace detail {
namespace {

template <class Curve>
struct EdwardsModelOf;
template <class P, Number A, Number D, class Rep>
struct EdwardsModelOf<TwistedEdwardsCurve<P, A, D, Rep>> {
  using Type = EdwardsModel<Field<P, Rep>, A, D>;
};

}  // namespace
}  // namespace detail
}  // namespace limbwise
