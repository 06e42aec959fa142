// Curves unlike the catalogue's: other reductions and representations, and constants of every size.
#include <catch2/catch_test_macros.hpp>

#include "support/named_ladders.hpp"

namespace limbwise::test {
namespace {

using Short = Prime<"2^89 - 1">;
using Unshaped = Prime<"48 * 3^76 + 1">;

template <class P>
Multiplication montgomery_oracle(const Big& a) {
  return [a](const Big& k, const Big& u) { return montgomery_multiple(modulus(P::kShape), a, k, u); };
}

TEST_CASE("an A of the prime's size, declared and at run time, on an unshaped prime") {
  const MontgomeryCurve<Unshaped, "-(7^43)"> declared;
  const auto made = RuntimeMontgomeryCurve<Unshaped>::create(Field<Unshaped>::constant<"-(7^43)">());
  REQUIRE(made);
  if (!made) return;
  check_ladders(Unshaped::kShape, montgomery_oracle<Unshaped>(modulus(Unshaped::kShape) - pow(Big(7), 43)),
                {{"declared", single(declared)}, {"at run time", single(*made)}, {"batch", in_batch(*made)}});
}

TEST_CASE("the largest small A") {
  const MontgomeryCurve<Short, "2^34 - 6"> curve;
  check_ladders(Short::kShape, montgomery_oracle<Short>(two_to(34) - 6),
                {{"default", single(curve)},
                 {"batch", in_batch(curve)},
                 {"dense", single<Strategy{.dense = true}>(curve)},
                 {"dense 2-way", single<Strategy{.ladder = Ladder::two_way, .dense = true}>(curve)},
                 {"2-way with a small base", small_base<Ladder::two_way>(curve), false}});
}

TEST_CASE("the largest Kummer constants, with b2 above a2, on an unshaped prime") {
  const KummerLine<Unshaped, 0x3fff'ffff, 0x7fff'ffff> line;
  const auto oracle = [](const Big& k, const Big& u) {
    return kummer_multiple(modulus(Unshaped::kShape), 0x3fff'ffff, 0x7fff'ffff, k, u);
  };
  check_ladders(Unshaped::kShape, oracle, {{"default", single(line)}, {"batch", in_batch(line)}});
}

TEST_CASE("a prime that loops") {
  using P = Prime<"3^500 + 196">;
  check_ladders(P::kShape, montgomery_oracle<P>(4058), {{"default", single(MontgomeryCurve<P, 4058>())}});
}

TEST_CASE("nine limbs with shared Karatsuba") {
  using P = Prime<"2^255 - 19">;
  const MontgomeryCurve<P, 486662, Representation<9, Radix{85, 3}, Method{.blocks = 3}>> curve;
  check_ladders(P::kShape, montgomery_oracle<P>(486662), {{"default", single(curve)}});
}

TEST_CASE("a singular curve is refused at run time") {
  using Curve = RuntimeMontgomeryCurve<Unshaped>;
  CHECK(!Curve::create(2));
  CHECK(!Curve::create(-2));
  CHECK(Curve::create(0));
}

TEST_CASE("a batch whose spans differ in length or overlap writes nothing") {
  using Curve = MontgomeryCurve<Short, "2^34 - 6">;
  const std::vector<Curve::Field> before(3, 9);
  std::vector<Curve::Field> us = before;
  const std::vector<Curve::Field::Bytes> scalars(2, {5});
  CHECK(!Curve::ladder_batch(us, scalars, us));
  CHECK(!Curve::ladder_batch(std::span(us).first(2), scalars, std::span(us).last(2)));
  CHECK(us == before);
}

}  // namespace
}  // namespace limbwise::test
