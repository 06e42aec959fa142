// The forms that transform's ranges and formulas can take. Single elements give the expected values.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <numeric>

#include "limbwise/field.hpp"
#include "support/each_engine.hpp"
#include "support/oracle.hpp"

namespace limbwise::test {
namespace {

using F = Field<Prime<"0x145a50831179871e7">>;
using Elements = std::vector<F>;

Elements draw(std::size_t count) {
  static Random random = seeded_random();
  Elements elements(count);
  for (F& x : elements) x = F::random(random);
  return elements;
}

template <class Formula>
Elements one_by_one(const Formula& formula, const Elements& xs, const Elements& ys) {
  Elements results(xs.size());
  std::ranges::transform(xs, ys, results.begin(), formula);
  return results;
}

constexpr auto kFormula = [](const auto& x, const auto& y) { return x * y + x; };

TEST_CASE("any length works, in place too, and nothing beyond it is written") {
  const auto check = [] {
    LIMBWISE_NOTE_ENGINE();
    for (std::size_t count = 0; count < 20; ++count) {
      Elements xs = draw(count);
      Elements ys = draw(count);
      Elements expected = one_by_one(kFormula, xs, ys);
      Elements out(count + 1, 5);
      CHECK(transform_vartime(kFormula, std::span(out).first(count), xs, ys));
      CHECK((std::ranges::equal(std::span(out).first(count), expected) && out.back() == 5));
      transform(kFormula, ys, xs, ys);
      CHECK(ys == expected);
      expected = one_by_one(kFormula, xs, xs);
      transform(kFormula, xs, xs, xs);
      CHECK(xs == expected);
    }
  };
  check();
  each_engine(nullptr, check);
}

template <class Formula>
constexpr detail::Word work_of(const Formula& /*formula*/) {
  using Tallied = detail::Element<detail::Tally<F::Spec>>;
  return detail::workload_of<Formula, Tallied, Tallied>().total;
}

TEST_CASE("a short formula is weighed at compile time, and any other counts as long") {
  using detail::Workload;
  CHECK(work_of(kFormula) == Workload::kProduct + 1);
  const auto two_results = [](const auto& x, const auto& y) { return std::tuple(square(x) + 7, x - y); };
  CHECK(work_of(two_results) == Workload::kProduct + 2);
  CHECK(work_of([](const auto& x, const auto& y) { return x / y; }) == Workload::kLong);
  const auto with_state = [constant = F(2)](const auto& x, const auto& /*y*/) { return x + constant; };
  CHECK(work_of(with_state) == Workload::kLong);
  const auto many_sums = [](auto x, const auto& y) {
    for (int i = 0; i < 1'000'000'000; ++i) x += y;
    return x;
  };
  CHECK(work_of(many_sums) == Workload::kLong);
}

TEST_CASE("items stay out of lanes that would be slower, unless the multiplier is forced") {
  const auto lanes_for = [](std::size_t count) {
    Elements out(count);
    transform([]<class E>(const E& x, const E& y) { return x + y + E::Arith::kMaxLanes; }, out, out, out);
    return out[0];
  };
  CHECK(lanes_for(1) == 1);
#ifdef __x86_64__
  CHECK(lanes_for(64) == 1);
#endif
  each_engine(nullptr, [&] { CHECK((lanes_for(64) == 1) == (active_isa() == Isa::scalar)); });
}

TEST_CASE("ranges that do not fit together are refused before anything is written") {
  using Catch::Matchers::ContainsSubstring;
  const Elements before = draw(9);
  Elements out = before;
  const std::span<F> all = out;
  CHECK_THAT(transform(kFormula, out, before, draw(8)).reason(), ContainsSubstring("differ in length"));
  CHECK_THAT(transform(kFormula, all.first(8), all.last(8), draw(8)).reason(), ContainsSubstring("overlaps"));
  CHECK_THAT(transform_quads(kFormula, out, before, before).reason(), ContainsSubstring("multiple of 4"));
  CHECK_THAT(inverse_batch(out, draw(10)).reason(), ContainsSubstring("differ in length"));
  CHECK_THAT(inverse_batch(all.last(8), all.first(8)).reason(), ContainsSubstring("overlaps"));
  CHECK(out == before);
}

TEST_CASE("a formula may loop, capture constants, and take and give choices") {
  const F constant = -2;
  const auto formula = [&](auto x, auto y, const auto& choice, const auto& exponent) {
    auto sum = settle(x + y);
    for (int i = 0; i < 100; ++i) sum += x;
    swap(choice, x, y);
    const auto mixed = select(choice, lazy_product(sum, sum) - x, y) * constant + 1;
    return std::tuple(mixed / y, pow(x, exponent), is_odd(x) ^ !choice);
  };
  const Elements xs = draw(11);
  const Elements ys = draw(11);
  std::array<Choice, 11> choices;
  std::array<F::Bytes, 11> exponents{};
  for (std::size_t i = 0; i < xs.size(); ++i) {
    choices[i] = is_odd(ys[i]);
    exponents[i] = (xs[i] * ys[i]).to_bytes();
  }
  each_engine(nullptr, [&] {
    LIMBWISE_NOTE_ENGINE();
    Elements values(11);
    Elements powers(11);
    Choice flags[11];
    transform(formula, std::tie(values, powers, flags), xs, ys, choices, exponents);
    for (std::size_t i = 0; i < xs.size(); ++i) {
      const auto [value, power, flag] = formula(xs[i], ys[i], choices[i], exponents[i]);
      CHECK((values[i] == value && powers[i] == power && !(flags[i] ^ flag)));
    }
  });
}

struct NegateAndAdd {
  static constexpr void apply(auto& a, const auto& b) { a = -a + b; }
};

template <class E>
E serves_both(const E& x, const E& y) {
  E sum;
  E other = 2;
  auto lazy = lazy_product(x, y);
  auto tripled = times<3>(x);
  for (int i = 0; i < 3; ++i) {
    sum += x;
    lazy += lazy_square(sum);
    tripled = tripled * x;
    swap(is_odd(sum), other, lazy);
  }
  return select(is_odd(y), 1, other) + lazy + tripled + sqrt(x).value_or(0) + E::one() +
         E::template constant<"2^70">();
}

TEST_CASE("one template gives the same on single elements and on lanes") {
  using Folded = Field<Prime<"2^61 - 1">>;
  const std::array<Folded, 8> xs{0, 1, 2, 3, 4, 5, -6, -7};
  const std::array<std::array<std::uint8_t, 1>, 8> exponents{{{0}, {1}, {2}, {3}, {4}, {5}, {6}, {7}}};
  const Folded base = 3;
  const auto formula = [&](auto x, const auto& exponent) {
    const auto y = pow(base, exponent);
    update<NegateAndAdd>(x, y);
    return serves_both(x, y);
  };
  each_engine(nullptr, [&] {
    LIMBWISE_NOTE_ENGINE();
    std::array<Folded, 8> out;
    transform(formula, out, xs, exponents);
    for (std::size_t i = 0; i < 8; ++i) CHECK(out[i] == serves_both(pow(base, i) - xs[i], pow(base, i)));
  });
}

TEST_CASE("a zero in a batch inversion affects only itself") {
  each_engine(nullptr, [] {
    LIMBWISE_NOTE_ENGINE();
    for (std::size_t zero = 0; zero < 40; ++zero) {
      Elements xs = draw(zero == 0 ? 3001 : zero + 1 + (zero % 2 * 40));
      xs[zero] = 0;
      const Elements expected = one_by_one([](const F& x, const F& /*same*/) { return inverse(x); }, xs, xs);
      inverse_batch(xs, xs);
      CHECK(xs == expected);
    }
  });
}

TEST_CASE("Packed keeps its values from one engine to the next") {
  Elements expected = draw(13);
  const Elements ys = draw(13);
  Packed xs(expected);
  const Packed packed_ys(ys);
  each_engine(nullptr, [&] {
    LIMBWISE_NOTE_ENGINE();
    transform(kFormula, xs, xs, packed_ys);
    expected = one_by_one(kFormula, expected, ys);
    const Packed<F> copy = xs;
    Elements out(13);
    CHECK((copy.copy_to(out) && out == expected && xs[12] == expected[12]));
    CHECK((Packed<F>(13).copy_to(out) && out == Elements(13)));
  });
}

TEST_CASE("quads move among their lanes") {
  const Elements xs = draw(8);
  const std::array choices{Choice(),  Choice(),  Choice(),  Choice(),
                           !Choice(), !Choice(), !Choice(), !Choice()};
  const auto formula = [](const auto& x, const auto& choice) {
    return std::tuple(blend<0, 1, 1, 0>(hadamard(x), shuffle<3, 3, 0, 1>(x)),
                      add_scaled<-1, 0, 1, 2>(square(x), x),
                      shuffle_either<Lanes{3, 2, 1, 0}, Lanes{0, 0, 2, 2}>(choice, x));
  };
  each_engine(nullptr, [&] {
    LIMBWISE_NOTE_ENGINE();
    Elements blended(8);
    Elements scaled(8);
    Elements chosen(8);
    transform_quads(formula, std::tie(blended, scaled, chosen), xs, choices);
    CHECK(blended ==
          Elements{xs[0] + xs[1], xs[3], xs[0], xs[2] - xs[3], xs[4] + xs[5], xs[7], xs[4], xs[6] - xs[7]});
    CHECK(chosen == Elements{xs[0], xs[0], xs[2], xs[2], xs[7], xs[6], xs[5], xs[4]});
    for (std::size_t i = 0; i < 8; ++i)
      CHECK(scaled[i] == square(xs[i]) + xs[i] * (static_cast<int>(i % 4) - 1));
  });
}

}  // namespace
}  // namespace limbwise::test
