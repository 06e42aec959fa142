// Ed25519's verification of one signature. Everything here is public, and takes a time that depends on it.
#pragma once

#include "limbwise/scheme/ed25519_group.hpp"
#include "limbwise/scheme/half_scalars.hpp"

namespace limbwise::detail {

namespace {

// The parts that one signature and a batch share.
struct Equation : Group25519 {
  using Rule = VerificationRule;
  static constexpr int kBits = 256;
  using Sum = Straus<Model, kBits, Group25519>;

  static bool is_cofactorless(Rule rule) { return rule == Rule::cofactorless || rule == Rule::strict; }

  // That is so if x or y is zero, or if twice the point has y = 0: so if x y (x^2 + y^2) is zero.
  static bool order_divides_8(const F& y_plus_x, const F& y_minus_x) {
    return square(square(y_plus_x)) == square(square(y_minus_x));
  }

  static bool has_small_order(const F& x, const F& y) { return order_divides_8(y + x, y - x); }

  // Whether `rule` accepts the point as an R.
  static bool admits(Rule rule, const Lifted<F>& point, const F& y) {
    return point.on_curve && (point.canonical || rule == Rule::zip215) &&
           (rule != Rule::strict || !has_small_order(point.x, y));
  }

  // `standard` asks of a public key what `strict` does.
  static bool admits_key(Rule rule, const Lifted<F>& point, const F& y) {
    return admits(rule == Rule::standard ? Rule::strict : rule, point, y);
  }

  // A and then R, on their way from bytes.
  struct Points {
    Ordinate<F> ordinates[2];
    Maybe<F> even_xs[2];

    static Points read(const Bytes32& key, const std::uint8_t* signature) {
      return {.ordinates = {Model::read(key.data()), Model::read(signature)}, .even_xs = {}};
    }

    [[gnu::noinline]] void find_roots() {
      Model::two_even_xs({ordinates[0].y, ordinates[1].y}, [&](int i, const Maybe<F>& x) { even_xs[i] = x; });
    }

    // Once the roots are found.
    bool admit(Rule rule, F (&xs)[2]) const {
      const Lifted<F> a = Model::lift(ordinates[0], even_xs[0]);
      const Lifted<F> r = Model::lift(ordinates[1], even_xs[1]);
      xs[0] = a.x;
      xs[1] = r.x;
      return admits_key(rule, a, ordinates[0].y) && admits(rule, r, ordinates[1].y);
    }
  };

  static bool vanishes(Rule rule, const Extended<F>& point) {
    return is_cofactorless(rule) ? static_cast<bool>(Model::is_identity(point))
                                 : order_divides_8(point.first, point.second);
  }

  // Empty unless S is below the order.
  static Maybe<Scalar> response_of(const std::uint8_t* signature) {
    return Scalar::from_bytes(std::span(signature + 32, 32));
  }

  // With k = v / u, this tests u (S B - R - k A) in half the doublings. As the fraction holds modulo the
  // whole curve's order, and u is odd and short, that vanishes exactly when the bracket does, torsion
  // included.
  static bool holds(Rule rule, const Extended<F>& a, const Extended<F>& r, const Scalar& s, const Scalar& k) {
    constexpr auto kPoints = words_of<kBits>(Order::kShape.value() << kCofactorBits);
    const auto [v, u, negative] = HalfEuclid<kBits>::odd_fraction_vartime(words<kBits>(k), kPoints);
    const Sum::Term terms[] = {{.point = r, .scalar = u},
                               {.point = negative ? Model::negated(a) : a, .scalar = v}};
    return vanishes(rule, Sum::sum_vartime(terms, words<kBits>(-(reduced(u) * s))));
  }
};

template <class Hash>
class Verifying : Equation {
 public:
  static bool from_bytes(Rule rule, const Bytes32& key, const SignedMessage& message, ByteView signature) {
    if (signature.size() != sizeof(Bytes64)) return false;
    const Maybe<Scalar> s = response_of(signature.data());
    if (!s) return false;
    Points points = Points::read(key, signature.data());
    points.find_roots();
    F xs[2];
    return points.admit(rule, xs) &&
           holds(rule, Model::from_affine(xs[0], points.ordinates[0].y),
                 Model::from_affine(xs[1], points.ordinates[1].y), *s, challenge(key, message, signature));
  }

  // `halves` become the key's negated point, and that times the weight of a scalar's upper half.
  static bool prepare(Rule rule, const Bytes32& key, std::array<Extended<F>, 2>& halves) {
    const Ordinate<F> ordinate = Model::read(key.data());
    const Lifted<F> lifted = Model::lift(ordinate);
    if (!admits_key(rule, lifted, ordinate.y)) return false;
    halves[0] = Model::from_affine(-lifted.x, ordinate.y);
    Sum::Term weighted{.point = halves[0], .scalar = {}};
    weighted.scalar.set_bit(Sum::kHalfBits, Choice::from_bit(1));
    halves[1] = Sum::sum_vartime({&weighted, 1});
    return true;
  }

  // An honest signer's R is the encoding of S B - k A, which spares its square root.
  static bool prepared(Rule rule, const Bytes32& key, const std::array<Extended<F>, 2>& halves,
                       const SignedMessage& message, ByteView signature) {
    if (signature.size() != sizeof(Bytes64)) return false;
    const Maybe<Scalar> s = response_of(signature.data());
    if (!s) return false;
    const Words<kBits> k = words<kBits>(challenge(key, message, signature));
    const Sum::Term terms[] = {{.point = halves[0], .scalar = slice<0, kBits>(slice<0, Sum::kHalfBits>(k))},
                               {.point = halves[1], .scalar = slice<Sum::kHalfBits, kBits>(k)}};
    const Extended<F> expected = Sum::sum_vartime(terms, words<kBits>(*s));
    if (std::memcmp(Model::write(expected).data(), signature.data(), sizeof(Bytes32)) == 0)
      return rule != Rule::strict || !order_divides_8(expected.first, expected.second);
    const Ordinate<F> ordinate = Model::read(signature.data());
    const Lifted<F> lifted = Model::lift(ordinate);
    return admits(rule, lifted, ordinate.y) &&
           vanishes(rule, Model::add(expected, Model::from_affine(-lifted.x, ordinate.y)));
  }

 private:
  static Scalar challenge(const Bytes32& key, const SignedMessage& message, ByteView signature) {
    return reduced(hash_one<Hash>(challenged(message, signature.data(), key)));
  }
};

}  // namespace
}  // namespace limbwise::detail
