// Bytes of any length and order become an element, an integer, a modulus or a point, or are refused.
#include "limbwise/big_uint.hpp"
#include "limbwise/catalogue/primes.hpp"
#include "limbwise/ed25519.hpp"
#include "properties/properties.hpp"
#include "support/edwards_oracle.hpp"

namespace limbwise::test {
namespace {

struct Encoded {
  // Mostly of the usual size.
  Encoded(Input& input, const Big& landmark, std::size_t usual)
      : bytes(input.below(4) == 0 ? input.below(3 * usual) : usual),
        value(input.near(landmark, bytes.size())),
        order(input.below(2) == 0 ? std::endian::little : std::endian::big) {
    if (value != 0) export_bits(value, bytes.begin(), 8, false);
    if (order == std::endian::big) std::ranges::reverse(bytes);
  }

  ByteString bytes;
  Big value;
  std::endian order;
};

template <class P>
void check_element(Input& input) {
  using F = Field<P>;
  const Big p = modulus(P::kShape);
  const auto [bytes, value, order] = Encoded(input, p, sizeof(typename F::Bytes));
  require(from_bytes(F::from_bytes_reduced(bytes, order).to_bytes()) == value % p, "any bytes are reduced");
  const Maybe<F> strict = F::from_bytes(bytes, order);
  require(strict.has_value() == (bytes.size() == sizeof(typename F::Bytes) && value < p),
          "only an element is taken");
  require(!strict || std::ranges::equal(strict->to_bytes(order), bytes), "an element encodes as it came");
}

template <int Bits, int Radix>
void check_integer(Input& input) {
  using N = BigUint<Bits, Radix>;
  const auto [bytes, value, order] = Encoded(input, two_to(Bits), sizeof(typename N::Bytes));
  const Maybe<N> read = N::from_bytes(bytes, order);
  require(read.has_value() == (bytes.size() <= sizeof(typename N::Bytes) && value < two_to(Bits)),
          "only an integer that fits is taken");
  require(!read || from_bytes(read->to_bytes()) == value, "an integer keeps its value");
}

void check_modulus(Input& input) {
  using N = BigUint<192>;
  const Big n = input.near(two_to(128), 1 + input.below(sizeof(N::Bytes)));
  const auto modulus = Modulus<192>::create(N::from_bytes(to_bytes<N::Bytes>(n)));
  require(modulus.has_value() == (n % 2 == 1 && n > 1), "only an odd modulus above 1 is taken");
  if (!modulus) return;
  const Big x = input.near(n, sizeof(N::Bytes));
  const N operand = N::from_bytes(to_bytes<N::Bytes>(x));
  require(from_bytes(modulus->mul(operand, operand).to_bytes()) == x * x % n, "any operand is reduced");
  const Maybe<N> inverse = modulus->inverse(operand);
  require(inverse ? from_bytes(inverse->to_bytes()) * x % n == 1 : gcd(x, n) != 1, "every inverse is found");
}

void check_point(Input& input) {
  static const BigEdwards kCurve = edwards25519();
  ByteString bytes(32);
  export_bits(input.near(kCurve.p, 32) ^ (input.below(2) * two_to(255)), bytes.begin(), 8, false);
  const auto expected = kCurve.decode(bytes);
  const auto point = Ed25519::Curve::Point::from_bytes(bytes);
  require(point.has_value() == (expected && kCurve.encode(*expected) == bytes),
          "only a point's encoding is taken");
  require(!point || !expected || from_bytes(point->affine().x.to_bytes()) == expected->x,
          "a point has its x");
}

}  // namespace

void check_decoding(Input input) {
  constexpr void (*kKinds[])(Input&) = {check_element<primes::p255_19>,
                                        check_element<primes::NIST256>,
                                        check_element<primes::p521_1>,
                                        check_element<primes::BLS12_381_p>,
                                        check_element<Prime<"251">>,
                                        check_integer<521, 64>,
                                        check_integer<256, 43>,
                                        check_modulus,
                                        check_point};
  kKinds[input.below(std::size(kKinds))](input);
}

}  // namespace limbwise::test
