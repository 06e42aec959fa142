// CSIDH-512, on limbwise's public headers alone.
//
// RESEARCH CRYPTOGRAPHY. Its security against quantum computers is disputed, and its dummy isogenies are open
// to fault attacks. Do not protect anything with it.
#pragma once

#include <array>
#include <bit>
#include <cstdio>
#include <cstdlib>
#include <limbwise/catalogue/primes.hpp>
#include <limbwise/field.hpp>
#include <optional>

namespace csidh {
namespace {

namespace lw = limbwise;
using F = lw::Field<lw::primes::CSIDH511>;

// p + 1 is four times their product.
inline constexpr std::array<unsigned, 74> kPrimes{
    3,   5,   7,   11,  13,  17,  19,  23,  29,  31,  37,  41,  43,  47,  53,  59,  61,  67,  71,
    73,  79,  83,  89,  97,  101, 103, 107, 109, 113, 127, 131, 137, 139, 149, 151, 157, 163, 167,
    173, 179, 181, 191, 193, 197, 199, 211, 223, 227, 229, 233, 239, 241, 251, 257, 263, 269, 271,
    277, 281, 283, 293, 307, 311, 313, 317, 331, 337, 347, 349, 353, 359, 367, 373, 587};
inline constexpr int kBound = 5;

// How many isogenies of each degree to take, from -kBound to kBound.
using SecretKey = std::array<std::int8_t, kPrimes.size()>;
// The A of y^2 = x^3 + A x^2 + x.
using PublicKey = F::Bytes;

struct Point {
  F x;
  F z;
};

// (A + 2 : A - 2), which are the a and d of its Edwards form.
struct Curve {
  F a;
  F d;
};

inline Point doubled(const Curve& curve, const Point& p) {
  const F sum = square(p.x + p.z);
  const F difference = square(p.x - p.z);
  const F scaled = (curve.a - curve.d) * difference;
  return {.x = scaled * sum, .z = (sum - difference) * (scaled + (curve.a * (sum - difference)))};
}

inline Point added(const Point& p, const Point& q, const Point& difference) {
  const F first = (p.x - p.z) * (q.x + q.z);
  const F second = (p.x + p.z) * (q.x - q.z);
  return {.x = difference.z * square(first + second), .z = difference.x * square(first - second)};
}

// By a public factor.
inline Point multiple(const Curve& curve, const Point& p, unsigned factor) {
  Point pair[] = {p, doubled(curve, p)};
  for (unsigned bit = std::bit_floor(factor) / 2; bit != 0; bit /= 2) {
    const int kept = (factor & bit) != 0 ? 1 : 0;
    pair[1 - kept] = added(pair[0], pair[1], p);
    pair[kept] = doubled(curve, pair[kept]);
  }
  return pair[0];
}

inline F power(const F& base, unsigned exponent) {
  F result = base;
  for (unsigned bit = std::bit_floor(exponent) / 2; bit != 0; bit /= 2)
    result = (exponent & bit) != 0 ? square(result) * base : square(result);
  return result;
}

// Takes the curve and the points along the isogeny with this kernel, unless `real` is false.
inline void apply_isogeny(Curve& curve, Point (&points)[2], const Point& kernel, unsigned degree,
                          lw::Choice real) {
  Point images[] = {{.x = 1, .z = 1}, {.x = 1, .z = 1}};
  F sums = 1;
  F differences = 1;
  Point before = kernel;
  Point current = kernel;
  for (unsigned k = 1; 2 * k < degree; ++k) {
    if (k > 1)
      before = std::exchange(current, k == 2 ? doubled(curve, kernel) : added(current, kernel, before));
    const F sum = current.x + current.z;
    const F difference = current.x - current.z;
    sums *= sum;
    differences *= difference;
    for (int i = 0; i < 2; ++i) {
      const F first = (points[i].x - points[i].z) * sum;
      const F second = (points[i].x + points[i].z) * difference;
      images[i] = {.x = images[i].x * (first + second), .z = images[i].z * (first - second)};
    }
  }
  curve.a = select(real, power(curve.a, degree) * power(sums, 8), curve.a);
  curve.d = select(real, power(curve.d, degree) * power(differences, 8), curve.d);
  for (int i = 0; i < 2; ++i) {
    points[i].x = select(real, points[i].x * square(images[i].x), points[i].x);
    points[i].z = select(real, points[i].z * square(images[i].z), points[i].z);
  }
}

inline void swap_if(lw::Choice choice, Point (&points)[2]) {
  lw::swap(choice, points[0].x, points[1].x);
  lw::swap(choice, points[0].z, points[1].z);
}

// One on the curve and one on its twist, by Elligator. Where A is 0, x and -x will do.
inline void sample(const Curve& curve, Point (&points)[2]) {
  const F a = (curve.a + curve.d).times<2>();
  const F c = curve.a - curve.d;
  const F uu = square(F::random());
  const F x = select(a.is_zero(), uu, a);
  const F z = c * (uu - 1);
  points[0] = {.x = x, .z = z};
  points[1] = {.x = -select(a.is_zero(), x, x * uu), .z = z};
  swap_if(!is_square(c * x * z * ((c * (square(x) + square(z))) + (a * x * z))), points);
}

// The method of Onuki, Aikawa, Yamazaki and Takagi: every degree takes kBound isogenies, of which some are
// dummies. The time varies only with fresh randomness.
class Action {
 public:
  Action(const F& a, const SecretKey& key) : curve_{.a = a + 2, .d = a - 2}, exponents_(key) {
    left_.fill(kBound);
  }

  F run() {
    // Rounds on a few degrees at a time multiply by shorter cofactors.
    for (std::size_t round = 0; left_ != decltype(left_){}; ++round) {
      const std::size_t groups = round < kGroups * (kBound + 1) ? kGroups : 1;
      take_round([&](std::size_t i) { return i % groups == round % groups && left_[i] > 0; });
    }
    // Only an exponent beyond kBound has steps left.
    std::uint64_t rest = 0;
    for (const std::int8_t exponent : exponents_) rest |= static_cast<std::uint8_t>(exponent);
    if (lw::Choice::from_bit((0 - rest) >> 63)) {
      static_cast<void>(std::fputs("csidh: an exponent of the secret key is not from -5 to 5\n", stderr));
      std::abort();
    }
    return (curve_.a + curve_.d).times<2>() / (curve_.a - curve_.d);
  }

 private:
  static constexpr std::size_t kGroups = 3;

  void take_round(const auto& is_due) {
    Point points[2];
    sample(curve_, points);
    const auto remove = [&](unsigned factor) {
      for (Point& point : points) point = multiple(curve_, point, factor);
    };
    remove(4);
    for (std::size_t i = 0; i < kPrimes.size(); ++i) {
      if (!is_due(i)) remove(kPrimes[i]);
    }
    for (std::size_t i = kPrimes.size(); i-- > 0;) {
      if (!is_due(i)) continue;
      const auto bits = static_cast<std::uint64_t>(std::int64_t{exponents_[i]});
      const auto negative = lw::Choice::from_bit(bits >> 63);
      const auto real = lw::Choice::from_bit((bits | (0 - bits)) >> 63);
      swap_if(negative, points);
      Point kernel = points[0];
      for (std::size_t k = 0; k < i; ++k) {
        if (is_due(k)) kernel = multiple(curve_, kernel, kPrimes[k]);
      }
      // One point in kPrimes[i] fails, whatever the key.
      if (!kernel.z.is_zero()) {
        apply_isogeny(curve_, points, kernel, kPrimes[i], real);
        exponents_[i] = static_cast<std::int8_t>(bits - (real.mask() & (negative.mask() | 1)));
        --left_[i];
      }
      swap_if(negative, points);
      remove(kPrimes[i]);
    }
  }

  Curve curve_;
  SecretKey exponents_;
  std::array<int, kPrimes.size()> left_{};
};

// Whether the curve is supersingular. On any other, fewer than one point in 2^250 has an order that divides
// p + 1.
inline bool is_valid(const F& a) {
  const Curve curve{.a = a + 2, .d = a - 2};
  Point point = multiple(curve, {.x = F::random(), .z = 1}, 4);
  for (const unsigned prime : kPrimes) point = multiple(curve, point, prime);
  return curve.a != 0 && curve.d != 0 && point.z == 0;
}

inline SecretKey generate() {
  SecretKey key;
  for (std::int8_t& exponent : key) {
    // Scaling 48 random bits is within 2^-44 of uniform, and needs no division.
    const F::Bytes bytes = F::random().to_bytes();
    std::uint64_t draw = 0;
    for (std::size_t i = 0; i < 6; ++i) draw = (draw << 8) | bytes[i];
    exponent = static_cast<std::int8_t>(static_cast<int>((draw * ((2 * kBound) + 1)) >> 48) - kBound);
  }
  return key;
}

inline PublicKey public_key(const SecretKey& key) { return Action(0, key).run().to_bytes(); }

// Empty unless the peer's key is valid.
inline std::optional<F::Bytes> agree(const SecretKey& key, const PublicKey& peer) {
  const lw::Maybe<F> a = F::from_bytes(peer);
  if (!a || !is_valid(*a)) return std::nullopt;
  return Action(*a, key).run().to_bytes();
}

}  // namespace
}  // namespace csidh
