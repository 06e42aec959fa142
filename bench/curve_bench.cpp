// Times a user's curve, LIMBWISE_CURVE, which needs no group.
#include <random>

#include "engines.hpp"
#include "limbwise/catalogue.hpp"
#include "limbwise/curves.hpp"
#include "race.hpp"
#include "table.hpp"

#ifndef LIMBWISE_CURVE
#define LIMBWISE_CURVE KummerLine<Prime<"2^61 - 1">, 93, 82>
#define LIMBWISE_CURVE_NAME "toy"
#endif

namespace limbwise::bench {
namespace {

template <class Curve>
using Scalars = std::vector<typename Curve::Field::Bytes>;

// `call` takes the scalars and turns the points into their multiples. Both change at each round.
template <class Curve, class Draw, class Call>
void add(const std::string& row, std::size_t count, const Draw& draw, const Call& call, bool on_each_engine) {
  const auto add_row = [&](const std::string& engine, const std::function<void()>& use) {
    const auto body = [=](benchmark::State& state) {
      use();
      std::mt19937_64 random(count);
      Scalars<Curve> scalars(count);
      std::vector<decltype(draw(random))> points(count);
      bool right = true;
      const auto refresh = [&] {
        for (auto& scalar : scalars) scalar = Curve::Field::random(random).to_bytes();
        return right;
      };
      for (auto& point : points) point = draw(random);
      refresh();
      race(state, count, [&] { right = call(scalars, points); }, {}, refresh);
    };
    register_race(row + "/" + engine + "/" + std::to_string(count), measure_of_batch(count), body);
  };
  add_row("default", [] {});
  for (const Engine& engine : on_each_engine ? engines() : std::vector<Engine>())
    add_row(engine.name, engine.use);
}

template <class Curve>
auto draw_u(std::mt19937_64& random) {
  return Curve::Field::random(random);
}

template <class Curve, Strategy How>
void add_ladder(const std::string& label, const std::string& members) {
  const std::string row = "curve/" LIMBWISE_CURVE_NAME "/ladder/" + label;
  const auto call = [](const auto& scalars, auto& us) {
    us[0] = Curve::template ladder<How>(scalars[0], us[0]);
    return true;
  };
  add<Curve>(row, 1, draw_u<Curve>, call, true);
  enter_contest("ladder for " LIMBWISE_CURVE_NAME, row + "/default/1",
                "constexpr limbwise::Strategy kStrategy{" + members +
                    "};  // for Curve::ladder<kStrategy> or Dh::With<kStrategy>");
}

template <class Curve>
void add_line() {
  add_ladder<Curve, Strategy{}>("automatic", "");
  add_ladder<Curve, Strategy{.ladder = Ladder::serial}>("serial", ".ladder = limbwise::Ladder::serial");
  add_ladder<Curve, Strategy{.ladder = Ladder::four_way}>("four_way", ".ladder = limbwise::Ladder::four_way");
  add_ladder<Curve, Strategy{.ladder = Ladder::four_way, .dense = true}>(
      "dense_four_way", ".ladder = limbwise::Ladder::four_way, .dense = true");
  using Model = decltype(detail::ModelOf<Curve>::kValue);
  if constexpr (!Model::kKummer) {
    add_ladder<Curve, Strategy{.ladder = Ladder::two_way}>("two_way", ".ladder = limbwise::Ladder::two_way");
    if constexpr (Model::fastest(4, true) == Ladder::four_way_small_a)
      add_ladder<Curve, Strategy{.ladder = Ladder::four_way_small_a}>(
          "four_way_small_a", ".ladder = limbwise::Ladder::four_way_small_a");
  }
  if constexpr (detail::has_halves(Curve::Field::Spec::Prime::kShape))
    add_ladder<Curve, Strategy{.ladder = Ladder::four_by_two}>("four_by_two",
                                                               ".ladder = limbwise::Ladder::four_by_two");
  const auto batch = [](const auto& scalars, auto& us) { return Curve::ladder_batch(us, scalars, us); };
  add<Curve>("curve/" LIMBWISE_CURVE_NAME "/ladder_batch", 64, draw_u<Curve>, batch, true);
}

template <class Curve>
void add_edwards() {
  const auto draw = [](std::mt19937_64& random) {
    for (typename Curve::Bytes bytes{};;) {
      std::ranges::copy(Curve::Field::random(random).to_bytes(), bytes.begin());
      if (const auto point = Curve::Point::from_bytes(bytes)) return *point;
    }
  };
  const auto secret = [](const auto& scalars, auto& points) {
    points[0] = points[0].multiply(scalars[0]);
    return true;
  };
  const auto sum = [](const auto& scalars, auto& points) {
    const auto total = Curve::multi_multiply_vartime(scalars, points);
    if (total) points[0] = *total;
    return total.has_value();
  };
  add<Curve>("curve/" LIMBWISE_CURVE_NAME "/multiply", 1, draw, secret, true);
  for (const std::size_t count : {1U, 16U, 1000U})
    add<Curve>("curve/" LIMBWISE_CURVE_NAME "/multi_multiply_vartime", count, draw, sum, false);
}

template <class Curve>
void register_curve() {
  if constexpr (requires { typename Curve::Point; }) {
    add_edwards<Curve>();
  } else {
    add_line<Curve>();
  }
}

using OwnCurve = LIMBWISE_CURVE;
const Rows kRows(register_curve<OwnCurve>);

}  // namespace
}  // namespace limbwise::bench
