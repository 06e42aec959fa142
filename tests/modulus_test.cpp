// Run-time moduli against Boost, on every engine.
#include <catch2/catch_test_macros.hpp>

#include "limbwise/big_uint.hpp"
#include "limbwise/field/value.hpp"
#include "support/aborts.hpp"
#include "support/discreet.hpp"
#include "support/each_engine.hpp"
#include "support/oracle.hpp"

namespace limbwise::test {
namespace {

static_assert(kIsDiscreet<Modulus<256>> && kIsDiscreet<Modulus<256>::Residue>);

template <int Bits, Montgomery How = Montgomery::automatic>
class Checks {
  using M = Modulus<Bits, How>;
  using N = M::Value;

 public:
  // Boost takes the time, so exponents have no more bits than this.
  explicit Checks(int exponent_bits) : exponent_bits_(exponent_bits) {}

  void run() {
    INFO(Bits << " bits, method " << static_cast<int>(How));
    const Big moduli[] = {two_to(Bits) - 1, skewed() | 1 | two_to(Bits - 1), (skewed() >> (Bits / 3)) | 3, 3};
    for (const Big& n : moduli) check_single(n);
    check_batches(moduli);
    for (const Big& n : {Big(0), Big(1), Big(2), two_to(Bits) - 2}) CHECK(!M::create(number(n)));
  }

 private:
  static N number(const Big& value) {
    const auto bytes = to_bytes<typename N::Bytes>(value);
    return *N::from_bytes(std::span(bytes));
  }
  static Big big(const N& value) { return from_bytes(value.to_bytes()); }
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): a throw fails the test
  static M modulus_of(const Big& n) { return M::create(number(n)).value(); }

  // Long runs of ones and zeros, among random words.
  Big skewed() {
    Big value;
    for (int filled = 0; filled < Bits; filled += 64)
      value = (value << 64) + (random_() % 3 == 0 ? 0 - (random_() % 2) : random_());
    return value % two_to(Bits);
  }

  void check_single(const Big& n) {
    INFO(std::hex << n);
    const M m = modulus_of(n);
    CHECK(big(m.value()) == n);
    const Big y = skewed();
    for (const Big& x : {Big(0), n - 1, n, two_to(Bits) - 1, skewed()}) {
      CHECK(big(m.mul(number(x), number(y))) == x * y % n);
      const auto u = m.to_montgomery(number(x));
      const auto v = m.to_montgomery(number(y));
      CHECK(big(m.from_montgomery(m.sub(m.mul(u, u), m.add(u, v)))) == reduce(x * x - x - y, n));
      CHECK(big(m.pow(number(x), std::uint8_t{251})) == powm(x, 251, n));
    }
    CHECK(m.pow(0, BigUint<1>(0)) == 1);
    for (const Big& x : {Big(0), Big(1), Big(3), n - 1, two_to(Bits - 1), y}) {
      const Maybe<N> inverse = m.inverse(number(x));
      CHECK(inverse.has_value() == (gcd(x, n) == 1));
      CHECK((!inverse || (big(*inverse) < n && big(*inverse) * x % n == 1)));
    }
    const auto longer = random_bytes<BigUint<4160>::Bytes>(random_);
    CHECK(big(m.reduce(BigUint<4160>::from_bytes(longer))) == from_bytes(longer) % n);
  }

  // Eleven make a whole vector, a pair and one more.
  void check_batches(std::span<const Big> moduli) {
    const std::size_t count = exponent_bits_ == 0 ? 0 : 11;
    std::vector<N> xs;
    std::vector<N> ys;
    std::vector<M> each;
    while (xs.size() < 35) {
      each.push_back(modulus_of(moduli[xs.size() % moduli.size()]));
      ys.push_back(xs.empty() ? number(two_to(Bits) - 1) : number(skewed()));
      xs.push_back(xs.empty() ? ys[0] : number(skewed()));
    }
    std::vector<N> out = xs;
    REQUIRE(each[1].mul_batch(out, out, ys));
    for (std::size_t i = 0; i < out.size(); ++i) CHECK(big(out[i]) == big(xs[i]) * big(ys[i]) % moduli[1]);

    xs.resize(count);
    ys.resize(count);
    for (N& y : ys) y = number(big(y) >> (Bits - exponent_bits_));
    out = ys;
    REQUIRE(M::pow_batch(out, xs, out, std::span(each).first(count)));
    for (std::size_t i = 0; i < count; ++i)
      CHECK(big(out[i]) == powm(big(xs[i]), big(ys[i]), big(each[i].value())));
  }

  int exponent_bits_;
  Random random_ = seeded_random();
};

// One element of so long a prime multiplies across the lanes.
template <class P>
void check_long_field() {
  using F = Field<P>;
  Random random = seeded_random();
  const Big p = modulus(P::kShape);
  const auto big = [](const F& x) { return from_bytes(x.to_bytes()); };
  // Stored, the last two are the largest words that an element can have, and the least.
  const F least = F::from_bytes_reduced(to_bytes<typename F::Bytes>(two_to(-P::kShape.stored_scale(), p)));
  const F values[] = {0, -1, F::random(random), F::random(random), -least, least};
  for (const F& x : values) {
    CHECK(big(square(x)) == big(x) * big(x) % p);
    for (const F& y : values) CHECK(big(x * (y + y)) == 2 * big(x) * big(y) % p);
  }
}

void check_rings(Isa isa) {
  each_multiplier("moduli", isa, [] {
    LIMBWISE_NOTE_ENGINE();
    Checks<512, Montgomery::precomputed>(64).run();
    Checks<521, Montgomery::limb_by_limb>(32).run();
    check_long_field<Prime<"3^1292+1442">>();
    // Its rows serve several stages.
    Checks<3072>(0).run();
  });
}

LIMBWISE_TEST_ON_EACH_ISA("products, powers and inverses", check_rings)

TEST_CASE("moduli of other lengths", "[long]") {
  each_engine(nullptr, [] {
    LIMBWISE_NOTE_ENGINE();
    Checks<61>(61).run();
    Checks<1664>(1664).run();  // fills both 26 words and 32 limbs of 52 bits
    Checks<2048>(200).run();
    Checks<8192>(0).run();
  });
}

TEST_CASE("an exponent may be a plain integer") {
  const auto modulus = Modulus<61>::create(1000003);
  CHECK((modulus && modulus->pow(2, 65537) == static_cast<Word>(powm(Big(2), 65537, Big(1000003)))));
}

// NOLINTBEGIN(bugprone-unchecked-optional-access): a throw fails the test
TEST_CASE("a machine integer is taken modulo the modulus, whatever its sign and width") {
  const auto m = Modulus<256>::create(1000003).value();
  const BigUint<256> five = 5;
  CHECK(m.pow(-3, 3) == 999976);
  CHECK(m.pow(-3, BigUint<8>(3)) == 999976);
  CHECK(m.mul(5, -1) == 999998);
  CHECK(m.mul(five, -1) == 999998);
  CHECK(m.mul(std::int8_t{-1}, five) == 999998);
  CHECK(m.mul(-5, -1) == 5);
  CHECK(m.inverse(-1).value() == 1000002);
  CHECK(m.from_montgomery(m.to_montgomery(-1000003)) == 0);
  CHECK(m.reduce(INT64_MIN) == static_cast<Word>(reduce(-two_to(63), 1000003)));
  CHECK(m.reduce(UINT64_MAX) == UINT64_MAX % 1000003);
  CHECK(aborts_with("the exponent is negative", [&] { return m.pow(3, -1); }));

  const auto narrow = Modulus<8>::create(251).value();
  CHECK(narrow.mul(300, 1) == 49);
  CHECK(narrow.pow(1000, 2) == 1000 * 1000 % 251);
  CHECK(!Modulus<8>::create(259));
  CHECK(!Modulus<256>::create(-159));
}

TEST_CASE("a residue serves every modulus of its value, and no other") {
  using M = Modulus<256>;
  const M p = M::create(1009).value();
  const M q = M::create(1013).value();
  const M::Residue five = p.to_montgomery(5);
  const M::Residue seven = q.to_montgomery(7);
  CHECK(M::create(1009).value().from_montgomery(five) == 5);
  CHECK(q.from_montgomery(q.add(M::Residue(), seven)) == 7);
  constexpr std::string_view kForeign = "belongs to another modulus";
  CHECK(aborts_with(kForeign, [&] { return q.from_montgomery(five); }));
  CHECK(aborts_with(kForeign, [&] { return q.mul(seven, five); }));
  CHECK(aborts_with(kForeign, [&] { return q.add(five, seven); }));
  CHECK(aborts_with(kForeign, [&] { return q.sub(M::Residue(), five); }));
  // The two differ in one bit of any word.
  for (int word = 1; word < 4; ++word) {
    auto bytes = p.value().to_bytes();
    bytes.at(static_cast<std::size_t>(8 * word) + 7) ^= 0x80;
    CHECK(aborts_with(kForeign,
                      [&] { return M::create(M::Value::from_bytes(bytes)).value().from_montgomery(five); }));
  }
}
// NOLINTEND(bugprone-unchecked-optional-access)

TEST_CASE("a batch that does not fit writes nothing") {
  using M = Modulus<61>;
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): a throw fails the test
  const std::vector<M> moduli(2, M::create(7).value());
  std::vector<M::Value> values{2, 3, 4};
  const std::span all(values);
  CHECK(!moduli[0].pow_batch(all.first(2), all, all));
  CHECK(!moduli[0].pow_batch(all.first(2), all.last(2), all.first(2)));
  CHECK(!moduli[0].mul_batch(all.first(2), all.first(2), all.last(2)));
  CHECK(!M::pow_batch(all, all, all, moduli));
  CHECK(values == std::vector<M::Value>{2, 3, 4});
  CHECK((moduli[0].pow_batch(all, all, all) && values == std::vector<M::Value>{4, 6, 4}));
}

}  // namespace
}  // namespace limbwise::test
