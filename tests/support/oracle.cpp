#include "support/oracle.hpp"

namespace limbwise::test {

Big two_to(int exponent) { return Big(1) << exponent; }

Big modulus(const detail::Shape& prime) {
  Big value;
  import_bits(value, prime.words, prime.words + detail::words_for(prime.bits), 64, false);
  return value;
}

Big two_to(int exponent, const Big& odd) {
  return powm(exponent < 0 ? (odd + 1) / 2 : Big(2), std::abs(exponent), odd);
}

Big reduce(const Big& value, const Big& p) { return (value % p + p) % p; }

Big skewed_value(Random& random, const detail::Shape& prime) {
  Big value;
  switch (random() % 3) {
    case 0:
      for (int filled = 0; filled < prime.bits; filled += 64) value = (value << 64) + random();
      break;
    case 1:
      for (int filled = 0; filled < prime.bits;) {
        const int run = 1 + static_cast<int>(random() % 80);
        value = (value << run) + (random() % 2 == 0 ? Big(0) : two_to(run) - 1);
        filled += run;
      }
      break;
    default:
      value = (random() % 2 == 0 ? Big(0) : modulus(prime)) + (random() % 5) - 2;
  }
  return reduce(value, two_to(prime.bits));
}

std::vector<Big> extreme_limbs(Random& random, const detail::Format& format, const detail::Bounds& bounds) {
  const bool all_largest = random() % 4 == 0;
  const bool one_sign = random() % 2 == 0;
  std::vector<Big> limbs;
  for (const double bound : bounds) {
    const auto largest = static_cast<Word>(bound);
    const Word choices[] = {largest, 0, std::min<Word>(1, largest), random() % (largest + 1)};
    const Big limb = choices[all_largest ? 0 : random() % 4];
    limbs.push_back(format.floating() && !one_sign && random() % 2 == 0 ? -limb : limb);
  }
  return limbs;
}

Big value_of_limbs(const detail::Format& format, const std::vector<Big>& limbs) {
  Big value;
  for (int i = 0; const Big& limb : limbs) value += limb * two_to(format.weight(i++));
  return value;
}

Big montgomery_multiple(const Big& p, const Big& a, const Big& scalar, const Big& u) {
  Big x[] = {1, u};
  Big z[] = {0, 1};
  for (int i = scalar == 0 ? -1 : static_cast<int>(msb(scalar)); i >= 0; --i) {
    const int doubled = bit_test(scalar, static_cast<unsigned>(i)) ? 1 : 0;
    const Big sum_x = pow((x[0] * x[1] - z[0] * z[1]) % p, 2) % p;
    const Big sum_z = u * pow((x[0] * z[1] - z[0] * x[1]) % p, 2) % p;
    const Big xx = x[doubled] * x[doubled] % p;
    const Big xz = x[doubled] * z[doubled] % p;
    const Big zz = z[doubled] * z[doubled] % p;
    x[doubled] = pow(xx - zz, 2) % p;
    z[doubled] = 4 * xz * (xx + a * xz + zz) % p;
    x[1 - doubled] = sum_x;
    z[1 - doubled] = sum_z;
  }
  return x[0] * powm(z[0], p - 2, p) % p;
}

Big kummer_multiple(const Big& p, const Big& a2, const Big& b2, const Big& scalar, const Big& u) {
  using Point = std::pair<Big, Big>;
  const auto add = [&](const Point& left, const Point& right, const Point& difference) {
    const Big r = (a2 - b2) * (left.first + left.second) * (right.first + right.second) % p;
    const Big s = (a2 + b2) * (left.first - left.second) * (right.first - right.second) % p;
    return Point{difference.second * pow(r + s, 2) % p, difference.first * pow(r - s, 2) % p};
  };
  Point points[] = {{a2, b2}, {u, 1}};
  for (int i = scalar == 0 ? -1 : static_cast<int>(msb(scalar)); i >= 0; --i) {
    const int doubled = bit_test(scalar, static_cast<unsigned>(i)) ? 1 : 0;
    points[1 - doubled] = add(points[0], points[1], {u, 1});
    points[doubled] = add(points[doubled], points[doubled], {a2, b2});
  }
  return points[0].first * powm(points[0].second, p - 2, p) % p;
}

Big from_bytes(std::span<const std::uint8_t> bytes) {
  Big value;
  if (!bytes.empty()) import_bits(value, bytes.begin(), bytes.end(), 8, false);
  return value;
}

Word word_of(const Big& value, int index) { return static_cast<Word>((value >> (64 * index)) % two_to(64)); }

}  // namespace limbwise::test
