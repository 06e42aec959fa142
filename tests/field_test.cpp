// The calls on single elements that support/single_checks.hpp does not make.
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <set>
#include <sstream>

#include "limbwise/catalogue.hpp"
#include "support/each_engine.hpp"
#include "support/oracle.hpp"

namespace limbwise::test {
namespace {

using Folded = Field<primes::p255_19>;
using Unshaped = Field<Prime<"0x2697edd78cbd926c69f0c1f76c1b26f7">>;
using Tiny = Field<Prime<"103">>;

template <class F>
Big value(const F& x) {
  return from_bytes(x.to_bytes());
}
template <class F>
Big prime_of() {
  return modulus(F::Spec::Prime::kShape);
}

static_assert(square(Folded::constant<"2^128">()) == 38 && inverse(Unshaped(-7)) * 7 == -1);
static_assert(Tiny::constant<"-1">().to_bytes()[0] == 102 && *sqrt(Field<Prime<"41">>(9)) == 38);

TEMPLATE_TEST_CASE("bytes and integers come in and go out", "", Folded, Unshaped, Tiny) {
  using F = TestType;
  const Big p = prime_of<F>();
  Random random = seeded_random();
  for (std::size_t length = 0; length < 100; ++length) {
    std::vector<std::uint8_t> bytes(length);
    std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(random()); });
    const F x = F::from_bytes_reduced(bytes);
    CHECK(value(x) == (length == 0 ? 0 : from_bytes(bytes) % p));
    CHECK((length == sizeof(typename F::Bytes) || !F::from_bytes(bytes)));
    std::ranges::reverse(bytes);
    CHECK(F::from_bytes_reduced(bytes, std::endian::big) == x);

    auto big_endian = x.to_bytes();
    std::ranges::reverse(big_endian);
    CHECK(x.to_bytes(std::endian::big) == big_endian);
    CHECK(*F::from_bytes(big_endian, std::endian::big) == x);
  }
  CHECK(value(F(INT64_MIN)) == reduce(-two_to(63), p));
  CHECK(value(F(UINT64_MAX)) == (two_to(64) - 1) % p);
  CHECK(value(F::template constant<"-3^1000">()) == reduce(-pow(Big(3), 1000), p));
  CHECK(F::from_bytes(to_bytes<typename F::Bytes>(p)).value_or(5) == 5);
}

TEMPLATE_TEST_CASE("x and x + p are one element", "", Folded, Unshaped) {
  using F = TestType;
  for (const F& x : {F(), F(1), F(-1)}) {
    const Big stored = from_words(detail::Access::stored(x)) % prime_of<F>();
    const F twin = detail::Access::from_stored<F>(to_words<F::kBits>(stored + prime_of<F>()));
    CHECK(twin == x);
    CHECK(twin.to_bytes() == x.to_bytes());
    CHECK(static_cast<bool>(twin.is_zero()) == (value(x) == 0));
    CHECK(inverse(twin) == inverse(x));
    CHECK(twin * twin + twin - twin == square(x));
  }
}

TEMPLATE_TEST_CASE("powers match the oracle", "", Folded, Unshaped, Tiny) {
  using F = TestType;
  const Big p = prime_of<F>();
  Random random = seeded_random();
  for (const F& x : {F(), F(-1), F::random(random)}) {
    const auto exponent = Folded::random(random);
    CHECK(value(pow(x, exponent.to_bytes())) == powm(value(x), value(exponent), p));
    CHECK(pow(x, exponent.to_bytes(std::endian::big), std::endian::big) == pow(x, exponent.to_bytes()));
    CHECK(value(pow<"2^300 - 2^100 - 3">(x)) == powm(value(x), two_to(300) - two_to(100) - 3, p));
    CHECK((pow<0>(x) == 1 && pow(x, 0U) == 1 && pow<1>(x) == x));
    CHECK((pow<-3>(x) == inverse(x * x * x) && pow(x, -3) == pow<-3>(x)));
  }
}

TEMPLATE_TEST_CASE("an operand may be the result", "", Folded, Unshaped) {
  using F = TestType;
  const auto check = [](const Big& expected, const auto& change) {
    F x = 6;
    const F& same = x;
    change(x, same);
    CHECK(value(x) == expected);
  };
  check(12, [](F& x, const F& same) { x += same; });
  check(0, [](F& x, const F& same) { x -= same; });
  check(36, [](F& x, const F& same) { x *= same; });
  check(1, [](F& x, const F& same) { x /= same; });
  check(216, [](F& x, const F& same) { x = pow<3>(same); });
  check(prime_of<F>() - 1, [](F& x, const F& same) { x = *sqrt_ratio(same, same); });
  check(6, [](F& x, const F& /*same*/) { swap(Choice::from_bit(1), x, x); });

  F a = 1;
  F b = 2;
  swap(Choice(), a, b);
  CHECK((a == 1 && b == 2));
  swap(!Choice(), a, b);
  CHECK((a == 2 && b == 1));
}

TEST_CASE("random elements cover the field") {
  Random random = seeded_random();
  std::set<int> seen;
  for (int i = 0; i < 5000; ++i) seen.insert(Tiny::random(random).to_bytes()[0]);
  CHECK(seen.size() == 103);
  CHECK(Folded::random() != Folded::random());
}

TEST_CASE("elements print as numbers") {
  CHECK(to_string(Folded()) == "0");
  CHECK(to_string(Folded(-1)) == (prime_of<Folded>() - 1).str());
  CHECK(to_string(Unshaped(100'000'000'000'007)) == "100000000000007");
  CHECK(to_hex(Unshaped(0x0123456789abcdef)) == "00000000000000000123456789abcdef");
  std::ostringstream text;
  text << Fp2(Tiny(3), Tiny(-1)) << ' ' << std::hex << std::showbase << Tiny(10) << ' ' << std::uppercase
       << Tiny(91);
  CHECK(text.str() == "3 + 102*i 0x0a 0X5B");
}

TEST_CASE("audit finds a composite that is too long for the compiler") {
  CHECK(audit<Prime<"2^607 - 1">>());
  CHECK(audit<Tiny>());
  CHECK(!audit<Prime<"(2^521 - 1) * (2^127 - 1)">>());
  CHECK(!audit<Prime<"2^1061 - 1">>());  // passes Miller-Rabin to base 2
}

TEST_CASE("describe names the shape, and what each engine derived") {
  using Catch::Matchers::ContainsSubstring;
  each_engine(nullptr, [] {
    const std::string text = describe<Folded>();
    CHECK_THAT(text, ContainsSubstring("pseudo-Mersenne, 2^255 - 19") && ContainsSubstring("proven at most"));
    CHECK_THAT(text, ContainsSubstring(std::string(name(active_multiplier())) + " on "));
    if (active_multiplier() == Multiplier::int32) CHECK_THAT(text, ContainsSubstring("widths 26 25 26 25"));
  });
  // Left open, the multiplier follows the field: Montgomery's reduction is slow on FMA.
  set_isa(active_isa());
  CHECK_THAT(describe<Unshaped>(), ContainsSubstring("unshaped") && !ContainsSubstring(": fma on"));
  CHECK_THAT((describe<Field<primes::p255_19, Representation<5, 51>>>()),
             ContainsSubstring("5 of radix 2^51"));
}

}  // namespace
}  // namespace limbwise::test
