#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "limbwise/catalogue.hpp"

namespace limbwise::test {
namespace {

using namespace schemes;
using Curve = X25519::Curve;

template <class... Scheme>
void check_all_pass() {
  for (const Audit& result : {audit<Scheme>()...}) {
    INFO(result);
    CHECK(result.passed);
  }
}

void check_fails(const Audit& result, const std::string& claim) {
  CHECK(!result);
  CHECK_THAT(result.report, Catch::Matchers::ContainsSubstring("FAILED  " + claim));
}

TEST_CASE("the catalogue passes its audit") {
  check_all_pass<M4698, Curve25519, M4058, Curve448, M996558, M952902, M1504058, KL251_81_20, KL255_82_77,
                 KL255_838_831, KL266_260_139, KL266_683_18, KL444_659_370, KL448_410_103, KL452_913_294,
                 KL506_856_181, KL510_1063_198, KL521_1559_796>();
}

TEST_CASE("the report says where the base point lies") {
  using Catch::Matchers::ContainsSubstring;
  CHECK_THAT(audit<X25519>().report, ContainsSubstring("the base point has the curve's order"));
  CHECK_THAT(audit<M996558>().report, ContainsSubstring("the base point has the twist's order"));
  CHECK_THAT(audit<KL251_81_20>().report,
             ContainsSubstring("the base point has a small multiple of the curve's"));
}

TEST_CASE("each false claim fails its own check") {
  const auto changed = [](const auto& change) {
    Group group = X25519::kGroup;
    change(group);
    return audit<Curve>(group);
  };
  check_fails(audit<Curve>({.base = 9}), "the Group gives");
  check_fails(changed([](Group& group) { group.order = "2^252 +"; }), "the Group gives");
  check_fails(changed([](Group& group) { group.cofactor = 1; }), "both cofactors");
  check_fails(changed([](Group& group) { group.cofactor = 4; }),
              "cofactor times order is within the Hasse bound");
  check_fails(changed([](Group& group) { group.order = "2^4100"; }),
              "cofactor times order is within the Hasse bound");
  check_fails(changed([](Group& group) { group.twist_cofactor = 8; }), "twist_cofactor divides");
  check_fails(changed([](Group& group) { group.order.word[0] += 2; }), "the curve's order is prime");
  check_fails(changed([](Group& group) { group.base = 1; }), "the base point");
  check_fails(changed([](Group& group) { group.clamp = {2, 254, 254}; }), "scalars are multiples of 4");
  check_fails(changed([](Group& group) { group.clamp = {3, 4, 254}; }), "scalars have 1 free bits");
  check_fails(changed([](Group& group) { group.clamp = {3, 254, 255}; }), "the clamp fits");
}

TEST_CASE("a curve known at run time must have the claimed points") {
  const auto right = RuntimeMontgomeryCurve<primes::p255_19>::create(486662);
  const auto wrong = RuntimeMontgomeryCurve<primes::p255_19>::create(486666);
  REQUIRE((right && wrong));
  if (!right || !wrong) return;
  CHECK(audit(*right, X25519::kGroup).passed);
  Group read = X25519::kGroup;
  read.base = Number::from_bytes(std::vector<std::uint8_t>{1, 0});
  check_fails(audit(*right, read), "the base point");
  read.base = Number::from_bytes(std::vector<std::uint8_t>(600, 9));
  check_fails(audit(*right, read), "the Group gives");
  read.base = Number::from_bytes(std::vector<std::uint8_t>{9});
  CHECK(audit(*right, read).passed);
  check_fails(audit(*wrong, X25519::kGroup), "the curve has 8 times that many points");
}

TEST_CASE("a supersingular curve has embedding degree 2") {
  using Supersingular = MontgomeryCurve<Prime<"4 * 1152921504606855047 - 1">, 0>;
  check_fails(
      audit<Supersingular>({.base = 3, .order = 1152921504606855047, .cofactor = 4, .twist_cofactor = 4}),
      "the curve's embedding degree is above 10000: it is 2");
}

TEST_CASE("small CM discriminants are found under any square") {
  using detail::Integer;
  const Integer root = Integer::power_of_two(127) - Integer(1);
  for (const detail::Word magnitude : {3U, 4U, 8U, 163U, 1'048'571U})
    CHECK(detail::small_discriminant(Integer(36 * magnitude) * root * root) == magnitude);
  CHECK(detail::small_discriminant(Integer(1'048'583) * root * root) == 0);
  CHECK(detail::small_discriminant(Integer(3) * root) == 0);
  // v^2 = u^3 + u has multiplication by i.
  check_fails(audit<MontgomeryCurve<Prime<"1000033">, 0>>(
                  {.base = 3, .order = 249552, .cofactor = 4, .twist_cofactor = 4}),
              "the CM discriminant is below -2^20: it is -4");
}

// A cofactor of 12 needs no .clamp: the scalar is three times a multiple of 4, within the prime's length.
constexpr Clamp kDerived =
    detail::Orders(primes::p255_19::kShape.value(),
                   {.order = KL255_82_77::kGroup.order, .cofactor = 12, .twist_cofactor = 8}, true)
        .clamp;
static_assert(kDerived.low_bit == 2 && kDerived.free_below == 252 && kDerived.top_bit == 252 &&
              kDerived.multiplier == 3);

// A user's spelling of a scheme is the catalogue's type, and so has its code and its speed.
static_assert(std::is_same_v<M4698, DiffieHellman<MontgomeryCurve<Prime<"2^251 - 9">, "4698">,
                                                  Group{.base = "3",
                                                        .order = "2^249 - 0x8869a3b202cf8cb76bb2ba02e99368f",
                                                        .cofactor = 4,
                                                        .twist_cofactor = 4}>>);

static_assert(!std::is_constructible_v<X25519::PublicKey, KL255_82_77::PublicKey> &&
              !std::is_constructible_v<X25519::SecretKey, KL255_82_77::SecretKey> &&
              !std::is_convertible_v<M4698::Bytes, M4698::PublicKey>);

static_assert(sizeof(detail::FixedBase<Curve::Field, -1, 252>::Table) <= std::size_t{64} * 1024);

}  // namespace
}  // namespace limbwise::test
