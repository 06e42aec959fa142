// The CSIDH example against the original, variable-time algorithm on big integers.
#include "../examples/csidh.hpp"

#include <catch2/catch_test_macros.hpp>

#include "support/oracle.hpp"

namespace limbwise::test {
namespace {

// Affine curves, and the isogeny formulas of Costello and Hisil.
class PlainCsidh {
 public:
  Big act(Big a, csidh::SecretKey exponents) {
    for (Big x = 2; exponents != csidh::SecretKey{}; ++x) {
      const int sign = powm(x * (x * x + a * x + 1), (p_ - 1) / 2, p_) == 1 ? 1 : -1;
      Big order = 1;
      for (std::size_t i = 0; i < exponents.size(); ++i)
        order *= exponents[i] * sign > 0 ? csidh::kPrimes[i] : 1;
      Big point = order == 1 ? 0 : montgomery_multiple(p_, a, (p_ + 1) / order, x);
      for (std::size_t i = exponents.size(); i-- > 0 && point != 0;) {
        if (exponents[i] * sign <= 0) continue;
        order /= csidh::kPrimes[i];
        const Big kernel = montgomery_multiple(p_, a, order, point);
        if (kernel == 0) continue;
        apply(a, point, kernel, csidh::kPrimes[i]);
        exponents[i] = static_cast<std::int8_t>(exponents[i] - sign);
      }
    }
    return a;
  }

 private:
  [[nodiscard]] Big inverse(const Big& x) const { return powm(reduce(x, p_), p_ - 2, p_); }

  void apply(Big& a, Big& point, const Big& kernel, unsigned degree) const {
    // Of the kernel's x = X / Z: the product, the sum of x - 1 / x, and the image's factor, each as a
    // fraction.
    Big product[] = {1, 1};
    Big sum[] = {0, 1};
    Big image[] = {1, 1};
    Big before[] = {1, 0};
    Big current[] = {kernel, 1};
    for (unsigned k = 1; 2 * k < degree; ++k) {
      const Big x = current[0];
      const Big z = current[1];
      product[0] = product[0] * x % p_;
      product[1] = product[1] * z % p_;
      sum[0] = (sum[0] * x % p_ * z + (x * x - z * z) % p_ * sum[1]) % p_;
      sum[1] = sum[1] * x % p_ * z % p_;
      image[0] = image[0] * ((point * x - z) % p_) % p_;
      image[1] = image[1] * ((point * z - x) % p_) % p_;
      current[0] = (k == 1 ? pow(x * x - 1, 2) : before[1] * pow((x * kernel - z) % p_, 2)) % p_;
      current[1] = (k == 1 ? 4 * x * (x * x + a * x + 1) : before[0] * pow((x - z * kernel) % p_, 2)) % p_;
      before[0] = x;
      before[1] = z;
    }
    a = reduce((a - 6 * sum[0] * inverse(sum[1])) % p_ * pow(product[0] * inverse(product[1]) % p_, 2), p_);
    point = point * pow(image[0] * inverse(image[1]) % p_, 2) % p_;
  }

  Big p_ = modulus(csidh::F::Spec::Prime::kShape);
};

TEST_CASE("CSIDH's public keys are those of the plain algorithm, and both sides agree") {
  Random random = seeded_random();
  csidh::SecretKey keys[3]{};
  for (std::int8_t& exponent : keys[0])
    exponent = static_cast<std::int8_t>(static_cast<int>(random() % 11) - 5);
  keys[1].front() = -5;
  keys[1].back() = 5;
  for (const csidh::SecretKey& key : keys)
    CHECK(from_bytes(csidh::public_key(key)) == PlainCsidh().act(0, key));
  const auto shared = csidh::agree(keys[0], csidh::public_key(keys[1]));
  CHECK(shared == csidh::agree(keys[1], csidh::public_key(keys[0])));
  CHECK(from_bytes(shared.value_or(csidh::PublicKey{})) ==
        PlainCsidh().act(from_bytes(csidh::public_key(keys[0])), keys[1]));
}

TEST_CASE("CSIDH refuses a singular curve, an ordinary one, and bytes from p up") {
  const Big p = modulus(csidh::F::Spec::Prime::kShape);
  Big product = 4;
  for (const unsigned prime : csidh::kPrimes) product *= prime;
  REQUIRE(product == p + 1);
  for (const Big& a : {Big(2), p - 2, Big(1), Big(3), p, p + 6})
    CHECK(!csidh::agree({}, to_bytes<csidh::PublicKey>(a)));
  CHECK(csidh::agree({}, {6}) == csidh::PublicKey{6});
}

}  // namespace
}  // namespace limbwise::test
