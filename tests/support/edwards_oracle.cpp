#include "support/edwards_oracle.hpp"

namespace limbwise::test {
namespace {

struct Fraction {
  Big x;
  Big y;
  Big z;
};

// The affine law, over a common denominator.
Fraction sum(const BigEdwards& curve, const Fraction& left, const Fraction& right) {
  const Big& p = curve.p;
  const Big zz = left.z * right.z % p;
  const Big xx = left.x * right.x % p;
  const Big yy = left.y * right.y % p;
  const Big twist = curve.d * xx % p * yy % p;
  const Big below_x = (zz * zz + twist) % p;
  const Big below_y = (zz * zz - twist) % p;
  return {.x = (left.x * right.y + left.y * right.x) % p * zz % p * below_y % p,
          .y = (yy - curve.a * xx) % p * zz % p * below_x % p,
          .z = below_x * below_y % p};
}

BigPoint affine(const Big& p, const Fraction& point) {
  const Big factor = powm(reduce(point.z, p), p - 2, p);
  return {.x = reduce(point.x * factor, p), .y = reduce(point.y * factor, p)};
}

}  // namespace

bool BigEdwards::holds(const BigPoint& point) const {
  return (a * pow(point.x, 2) + pow(point.y, 2) - 1 - d * pow(point.x * point.y, 2)) % p == 0;
}

BigPoint BigEdwards::add(const BigPoint& left, const BigPoint& right) const {
  return affine(p, sum(*this, {left.x, left.y, 1}, {right.x, right.y, 1}));
}

BigPoint BigEdwards::multiply(const Big& scalar, const BigPoint& point) const {
  Fraction multiple{0, 1, 1};
  for (unsigned end = scalar == 0 ? 0 : static_cast<unsigned>(msb(scalar)) + 1; end > 0; --end) {
    multiple = sum(*this, multiple, multiple);
    if (bit_test(scalar, end - 1)) multiple = sum(*this, multiple, {point.x, point.y, 1});
  }
  return affine(p, multiple);
}

ByteString BigEdwards::encode(const BigPoint& point) const {
  ByteString bytes(((msb(p) + 1) / 8) + 1);
  export_bits(point.y + (point.x % 2 << (8 * bytes.size() - 1)), bytes.begin(), 8, false);
  return bytes;
}

std::optional<BigPoint> BigEdwards::decode(std::span<const std::uint8_t> bytes) const {
  const Big sign = two_to(static_cast<int>(8 * bytes.size()) - 1);
  const Big y = from_bytes(bytes) % sign % p;
  const Big square = reduce((y * y - 1) * powm(reduce(d * y * y - a, p), p - 2, p), p);
  Big x = powm(square, (p + 3) / 8, p);
  if (x * x % p != square) x = x * powm(Big(2), (p - 1) / 4, p) % p;
  if (x * x % p != square) return std::nullopt;
  return BigPoint{.x = x % 2 == from_bytes(bytes) / sign ? x : (p - x) % p, .y = y};
}

BigEdwards edwards25519() {
  const Big p = two_to(255) - 19;
  return {.p = p, .a = -1, .d = reduce(-121665 * powm(Big(121666), p - 2, p), p)};
}

}  // namespace limbwise::test
