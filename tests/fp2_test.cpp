#include <catch2/catch_template_test_macros.hpp>

#include "limbwise/catalogue.hpp"
#include "support/each_engine.hpp"
#include "support/oracle.hpp"

namespace limbwise::test {
namespace {

using Pairing = Fp2<Field<primes::BLS12_381_p>>;
using NoSpareBit = Fp2<Field<Prime<"0xc9e17a9741fc842654e8cc1562861dd1">>>;
using Folded = Fp2<Field<primes::p255_19>>;
using FullFold = Fp2<Field<Prime<"2^128 - 159">>>;
using Chosen = Fp2<Field<Prime<"2^64 - 2^32 + 1">>, -7>;

template <class F>
Big value(const F& x) {
  return from_bytes(x.to_bytes());
}

template <class E>
std::vector<E> samples(std::size_t count) {
  using F = decltype(E::c0);
  constexpr detail::Shape kPrime = F::Spec::Prime::kShape;
  Random random = seeded_random();
  const auto draw = [&] {
    return F::from_bytes_reduced(to_bytes<typename F::Bytes>(skewed_value(random, kPrime)));
  };
  std::vector<E> elements{E(), E(1), E(-1), E(0, 1), E(E::kNonSquare)};
  while (elements.size() < count) elements.emplace_back(draw(), draw());
  return elements;
}

TEMPLATE_TEST_CASE("Fp2 matches the oracle", "", Pairing, NoSpareBit, Folded, FullFold, Chosen) {
  using E = TestType;
  const Big p = modulus(decltype(E::c0)::Spec::Prime::kShape);
  E y(-1, -1);
  for (const E& x : samples<E>(100)) {
    CHECK(value((x * y).c0) ==
          reduce(value(x.c0) * value(y.c0) + E::kNonSquare * value(x.c1) * value(y.c1), p));
    CHECK(value((x * y).c1) == reduce(value(x.c0) * value(y.c1) + value(x.c1) * value(y.c0), p));
    CHECK(square(x) == x * x);
    CHECK((1 + x) * (x - 1) == -(1 - square(x)));
    CHECK((x + y) * (x - y) == square(x) - square(y));
    CHECK(x * inverse(x) == E(x == E() ? 0 : 1));
    CHECK(pow(x, to_bytes<typename decltype(E::c0)::Bytes>(p)) == conjugate(x));
    CHECK(*sqrt(square(x)) == select(is_odd(x), -x, x));
    const bool has_root = powm(value(norm(x)), (p - 1) / 2, p) != p - 1;
    CHECK(static_cast<bool>(is_square(x)) == has_root);
    CHECK(sqrt(x).has_value() == has_root);
    y = x;
  }
  std::vector<E> batch = samples<E>(9);
  inverse_batch(batch, batch);
  CHECK(std::ranges::equal(batch, samples<E>(9), {}, [](const E& x) { return inverse(x); }));
}

TEST_CASE("Fp2 on lanes matches single elements") {
  using E = NoSpareBit;
  const std::vector<E> xs = samples<E>(15);
  const E constant(3, -5);
  const auto formula = [&](const auto& x) {
    return std::tuple(
        square(x) * (x - constant) + inverse(x) * 3 + select(is_odd(x), constant, 1 - x) + constant * x.c0,
        sqrt(x));
  };
  each_engine(nullptr, [&] {
    LIMBWISE_NOTE_ENGINE();
    std::vector<E> values(xs.size());
    std::vector<Maybe<E>> roots(xs.size());
    transform(formula, std::tie(values, roots), xs);
    for (std::size_t i = 0; i < xs.size(); ++i) {
      CHECK(values[i] == std::get<0>(formula(xs[i])));
      CHECK(roots[i].value_or(constant) == sqrt(xs[i]).value_or(constant));
    }
  });
}

}  // namespace
}  // namespace limbwise::test
