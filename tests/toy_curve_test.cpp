// Every point and every scalar on tiny curves, against the chord-and-tangent law.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <latch>
#include <thread>

#include "limbwise/curves.hpp"
#include "support/each_engine.hpp"

namespace limbwise::test {
namespace {

// B y^2 = x^3 + a x^2 + b x, with the B that gives `x` a point. So it covers a curve and its twist.
class Multiples {
 public:
  static constexpr int kInfinity = -1;

  Multiples(int p, int a, int b, int x)
      : p_(p), a_(a), b_(b), x_(x), scale_(mod(x * mod((x * x) + (a * x) + b))) {}

  // The x of 0, 1, 2 and so on times the point.
  [[nodiscard]] std::vector<int> first(std::size_t count) const {
    std::vector<int> xs;
    for (Point sum{kInfinity, 0}; xs.size() < count; sum = plus_point(sum)) xs.push_back(sum.x);
    return xs;
  }

  static int divide(int x, int y, int p) {
    int quotient = 0;
    while (((quotient * y) - x) % p != 0) ++quotient;
    return quotient;
  }

 private:
  struct Point {
    int x;
    int y;
  };

  [[nodiscard]] int mod(int value) const { return ((value % p_) + p_) % p_; }

  [[nodiscard]] Point plus_point(Point q) const {
    const int y = scale_ == 0 ? 0 : 1;
    if (q.x == kInfinity) return {x_, y};
    if (q.x == x_ && mod(q.y + y) == 0) return {kInfinity, 0};
    const int slope = q.x == x_ ? divide((3 * x_ * x_) + (2 * a_ * x_) + b_, 2 * scale_, p_)
                                : divide(q.y - y, q.x - x_, p_);
    const int x = mod((scale_ * slope * slope) - a_ - x_ - q.x);
    return {x, mod((slope * (x_ - x)) - y)};
  }

  int p_;
  int a_;
  int b_;
  int x_;
  int scale_;
};

// `expected` holds the u of each multiple.
template <class Curve>
void check_multiples(const Curve& curve, int u, const std::vector<int>& expected) {
  using F = typename Curve::Field;
  std::vector<typename F::Bytes> scalars(expected.size());
  std::vector<F> singles(expected.size());
  for (std::size_t k = 0; k < expected.size(); ++k) {
    scalars[k] = {static_cast<std::uint8_t>(k)};
    singles[k] = curve.ladder(scalars[k], u);
  }
  std::vector<F> batch(expected.size(), u);
  REQUIRE(curve.ladder_batch(batch, scalars, batch));
  const std::vector<F> wanted(expected.begin(), expected.end());
  INFO("u = " << u);
  CHECK(singles == wanted);
  CHECK(batch == wanted);
}

TEST_CASE("every Montgomery curve modulo 43") {
  each_engine(nullptr, [] {
    LIMBWISE_NOTE_ENGINE();
    for (int a = 0; a < 43; ++a) {
      const auto curve = RuntimeMontgomeryCurve<Prime<"43">>::create(a);
      CHECK(curve.has_value() == (a != 2 && a != 41));
      for (int u = 0; curve && u < 43; ++u) {
        std::vector<int> expected = Multiples(43, a, 1, u).first(64);
        std::ranges::replace(expected, Multiples::kInfinity, 0);
        check_multiples(*curve, u, expected);
      }
    }
  });
}

// u is the point with X = a2 / (a2 - b2 u) on Y^2 = X (X - 1) (X - mu).
template <int A2, int B2>
void check_kummer_line() {
  constexpr int kP = 241;
  const int mu = Multiples::divide(A2 * A2, (A2 * A2) - (B2 * B2), kP);
  const int identity = Multiples::divide(A2, B2, kP);
  for (int u = 1; u < kP; ++u) {
    std::vector<int> expected(256, Multiples::kInfinity);
    if (u != identity)
      expected = Multiples(kP, -1 - mu, mu, Multiples::divide(A2, A2 - (B2 * u), kP)).first(256);
    for (int& x : expected) {
      if (x == Multiples::kInfinity) {
        x = identity;
      } else if (x != 0) {  // whose u is infinite, and given as 0
        x = Multiples::divide(A2 * (x - 1), B2 * x, kP);
      }
    }
    check_multiples(KummerLine<Prime<"241">, A2, B2>(), u, expected);
  }
}

TEST_CASE("a Kummer line modulo 241") {
  each_engine(nullptr, [] {
    LIMBWISE_NOTE_ENGINE();
    check_kummer_line<6, 7>();
  });
}

// Adds the point to itself for as long as the law has no exception, which is until the identity for an odd
// order.
template <int A, class F>
void check_edwards_multiples(const detail::EdwardsForm<F>& form, const F& u,
                             const std::vector<int>& expected) {
  using Curve = detail::Edwards<A>;
  const detail::Projective<F> fraction = form.y_of({.x = u, .z = 1});
  const F y = fraction.x / fraction.z;
  const Maybe<F> x = sqrt_ratio(1 - square(y), A - (form.d() * square(y)));
  REQUIRE(x.has_value());
  const auto point = Curve::from_affine(*x, y);
  auto sum = Curve::from_affine(F(0), F(1));
  for (const int wanted : expected) {
    const detail::Projective<F> multiple = form.u_of(Curve::y_of(sum));
    CHECK(multiple.x / multiple.z == std::max(wanted, 0));
    Curve::template add<F>(sum, point, times<Curve::kScale>(form.d()));
  }
}

template <class P, int OtherA>
void check_edwards_forms(int p) {
  using F = Field<P>;
  int forms[2] = {};
  for (int a = 3; a < p - 2; ++a) {
    for (int u = 1; u < p; ++u) {
      std::vector<int> expected = Multiples(p, a, 1, u).first(2 * static_cast<std::size_t>(p));
      expected.erase(std::find(expected.begin() + 1, expected.end(), Multiples::kInfinity) + 1,
                     expected.end());
      if (expected.size() % 2 == 1) continue;
      const detail::EdwardsForm<F> form(detail::montgomery_model<0>(F(a)).link(), u);
      ++forms[form.a() == -1 ? 0 : 1];
      (form.a() == -1 ? check_edwards_multiples<-1, F> : check_edwards_multiples<OtherA, F>)(form, u,
                                                                                             expected);
    }
  }
  CHECK((forms[0] > 20 && forms[1] > 20));
}

TEST_CASE("the Edwards form of every point of odd order") {
  check_edwards_forms<Prime<"43">, 1>(43);
  check_edwards_forms<Prime<"53">, 2>(53);
  check_edwards_forms<Prime<"41">, 3>(41);
}

using ToyCurve = DiffieHellman<MontgomeryCurve<Prime<"241">, 24>,
                               Group{.base = 3, .order = 59, .cofactor = 4, .twist_cofactor = 8}>;
using ToyLine = DiffieHellman<KummerLine<Prime<"241">, 6, 7>,
                              Group{.base = 3,
                                    .order = 59,
                                    .cofactor = 4,
                                    .twist_cofactor = 8,
                                    .clamp = {.low_bit = 1, .free_below = 6, .top_bit = 7, .multiplier = 6}}>;

template <class Dh, class Scalar>
void check_every_secret(const Scalar& scalar_of) {
  std::vector<typename Dh::Bytes> secrets(256);
  std::vector<typename Dh::Bytes> expected(256);
  for (std::size_t i = 0; i < 256; ++i) {
    secrets[i] = {static_cast<std::uint8_t>(i)};
    const std::array scalar{static_cast<std::uint8_t>(scalar_of(i)),
                            static_cast<std::uint8_t>(scalar_of(i) >> 8)};
    expected[i] = Dh::Curve::ladder(scalar, 3).to_bytes();
    CHECK(Dh::multiply_base(secrets[i]) == expected[i]);
    CHECK(Dh::multiply(secrets[i], {3}) == expected[i]);
  }
  REQUIRE(Dh::multiply_base_batch(secrets, secrets));
  CHECK(secrets == expected);
}

TEST_CASE("every secret's public key, with and without a table") {
  each_engine(nullptr, [] {
    LIMBWISE_NOTE_ENGINE();
    check_every_secret<ToyLine>([](std::size_t secret) { return 6 * (128 + (secret & 62)); });
    check_every_secret<ToyLine::With<Strategy{.table = false}>>(
        [](std::size_t secret) { return 6 * (128 + (secret & 62)); });
  });
}

TEST_CASE("many threads may be a table's first users") {
  constexpr int kThreads = 8;
  ToyCurve::Bytes keys[kThreads];
  {
    std::latch start(kThreads);
    std::vector<std::jthread> threads;
    for (ToyCurve::Bytes& key : keys) {
      threads.emplace_back([&] {
        start.arrive_and_wait();
        key = ToyCurve::multiply_base({0x5f});
      });
    }
  }
  // The derived clamp clears three bits and sets the top one.
  for (const ToyCurve::Bytes& key : keys) CHECK(key[0] == Multiples(241, 24, 1, 3).first(256)[0xd8]);
}

}  // namespace
}  // namespace limbwise::test
