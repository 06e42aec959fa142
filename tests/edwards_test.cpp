// Edwards points against big integers.
#include <catch2/catch_test_macros.hpp>

#include "limbwise/catalogue.hpp"
#include "limbwise/curves.hpp"
#include "support/each_engine.hpp"
#include "support/edwards_oracle.hpp"
#include "support/vectors.hpp"

namespace limbwise::test {
namespace {

template <class P, std::int64_t A, std::int64_t D>
class Checks {
  using Curve = TwistedEdwardsCurve<P, A, D>;
  using F = Curve::Field;
  using Point = Curve::Point;
  using Scalar = Curve::Scalar;

 public:
  // For a prime that fits a byte.
  void every_point_and_encoding() {
    std::vector<Point> points;
    for (unsigned code = 0; code < 1U << (8 * sizeof(typename Curve::Bytes)); ++code) {
      const auto bytes = to_bytes<typename Curve::Bytes>(code);
      if (const auto point = Point::from_bytes(bytes)) points.push_back(*point);
    }
    std::size_t count = 0;
    for (int x = 0; x < oracle_.p; ++x) {
      for (int y = 0; y < oracle_.p; ++y) {
        const bool on_curve = oracle_.holds({x, y});
        count += on_curve ? 1 : 0;
        REQUIRE(Point::from_affine(x, y).has_value() == on_curve);
      }
    }
    REQUIRE(points.size() == count);
    for (const Point& left : points) {
      for (const Point& right : points) check_pair(left, right);
      const auto scalar = random_bytes<Scalar>(random_);
      CHECK(big(left.multiply(scalar)) == oracle_.multiply(from_bytes(scalar), big(left)));
      CHECK(left.multiply_vartime(scalar) == left.multiply(scalar));
    }
  }

  void random_points() {
    const Point point = any_point();
    check_pair(point, any_point());
    check_pair(point, point);
    check_pair(point, -point);
    // Of order 2, and of order 4 if A is 1.
    const Point small = Point::from_affine(1, 0).value_or(*Point::from_affine(0, -1));
    check_pair(point, small);
    for (const Point& base : {point, small, Point()}) check_multiples(base);
    for (const std::size_t count : {0U, 1U, 17U, 39U, 90U}) check_sum(count);
    // Equal scalars leave most magnitudes without a term, and short ones leave whole lanes.
    for (const Scalar& scalar : {Scalar{}, Scalar{1}, Scalar{0, 0, 0x80}, edge_scalar()})
      check_sum(40, scalar);
    CHECK(!Curve::multi_multiply_vartime({}, std::span(&point, 1)));
  }

  // Each scalar is from an edge of the digits, and each point is a known multiple of one.
  void check_sum(std::size_t count, std::optional<Scalar> same = {}) {
    const Point base = any_point();
    std::vector<Point> points;
    std::vector<Scalar> scalars;
    Big total;
    for (Point point; points.size() < count; point += base) {
      scalars.push_back(same.value_or(edge_scalar()));
      total += from_bytes(scalars.back()) * points.size();
      points.push_back(point);
    }
    INFO(count << " points");
    CHECK(big(Curve::multi_multiply_vartime(scalars, points).value_or(base)) ==
          oracle_.multiply(total, big(base)));
  }

 private:
  static BigPoint big(const Point& point) {
    const auto [x, y] = point.affine();
    return {.x = from_bytes(x.to_bytes()), .y = from_bytes(y.to_bytes())};
  }

  Point any_point() {
    while (true) {
      const F y = F::random(random_);
      if (const auto x = sqrt_ratio(1 - square(y), A - (D * square(y)))) return *Point::from_affine(*x, y);
    }
  }

  Scalar edge_scalar() {
    constexpr std::uint8_t kFills[] = {0, 0xff, 0x88, 0x77, 0x80};
    auto scalar = random_bytes<Scalar>(random_);
    if (random_() % 2 == 0)
      std::fill(scalar.begin() + (random_() % scalar.size()), scalar.end(), kFills[random_() % 5]);
    return scalar;
  }

  void check_pair(const Point& left, const Point& right) {
    const BigPoint sum = oracle_.add(big(left), big(right));
    REQUIRE(big(left + right) == sum);
    const auto bytes = (left + right).to_bytes();
    REQUIRE(ByteString(bytes.begin(), bytes.end()) == oracle_.encode(sum));
    REQUIRE(big(*Point::from_bytes(bytes) - right) == big(left));
    REQUIRE(big(left.doubled()) == oracle_.add(big(left), big(left)));
    REQUIRE((left == right) == (big(left) == big(right)));
    REQUIRE(!Point::from_bytes(std::span(bytes).subspan(1)));
  }

  void check_multiples(const Point& point) {
    Scalar ones;
    ones.fill(0xff);
    for (const Scalar& scalar : {Scalar{}, ones, edge_scalar(), random_bytes<Scalar>(random_)}) {
      const BigPoint expected = oracle_.multiply(from_bytes(scalar), big(point));
      CHECK(big(point.multiply(scalar)) == expected);
      CHECK(big(point.multiply_vartime(scalar)) == expected);
    }
    CHECK(point.multiply({}) == Point());
    const ByteString longer = random_bytes(random_, ByteString(sizeof(Scalar) + 9));
    CHECK(big(point.multiply(longer)) == oracle_.multiply(from_bytes(longer), big(point)));
  }

  BigEdwards oracle_{.p = modulus(F::Spec::Prime::kShape), .a = A, .d = D};
  Random random_ = seeded_random();
};

#ifdef LIMBWISE_LONG_CURVES

TEST_CASE("Baby Jubjub, whose prime has no shape and whose A is stretched to -1", "[long]") {
  each_engine(nullptr, [] { Checks<primes::BN254_r, 168700, 168696>().random_points(); });
}

TEST_CASE("Edwards448", "[long]") {
  each_engine(nullptr, [] { Checks<primes::p448_224_1, 1, -39081>().random_points(); });
  // RFC 8032 gives this curve 57 bytes, and wants the seven spare bits clear.
  using Point = TwistedEdwardsCurve<primes::p448_224_1, 1, -39081>::Point;
  std::array<std::uint8_t, 57> bytes{1};
  CHECK(*Point::from_bytes(bytes) == Point());
  bytes[56] = 1;
  CHECK(!Point::from_bytes(bytes));
}

#else

// A is stretched to 1. Ed25519's tests reach the formulas for -1.
using Short = Checks<Prime<"2^89 - 1">, 4, 3>;

void check_short_curve(Isa isa) {
  each_multiplier("edwards", isa, [] {
    LIMBWISE_NOTE_ENGINE();
    Short().random_points();
  });
}

LIMBWISE_TEST_ON_EACH_ISA("points and sums", check_short_curve)

TEST_CASE("sums of more points than one run takes", "[long]") {
  for (const std::size_t count : {682U, 683U, 800U, 3000U}) Short().check_sum(count);
}

TEST_CASE("every point and every encoding of a toy curve", "[long]") {
  Checks<Prime<"109">, -1, 2>().every_point_and_encoding();
}

#endif

}  // namespace
}  // namespace limbwise::test
