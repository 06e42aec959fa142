// Times one prime, LIMBWISE_PRIME. The build compiles this file once for each.
#include "field_race.hpp"

namespace limbwise::bench {
namespace {

using F = Field<P>;

void independent(benchmark::State& state) {
  race_products<F>(state, 16, kChain, [](Operands<F>& in) {
    for (int round = 0; round < kChain; ++round) {
      for (std::size_t i = 0; i < in.xs.size(); ++i) in.xs[i] *= in.ys[i];
    }
  });
}

void single(benchmark::State& state) {
  race_products<F>(state, 1, 10 * kChain, [](Operands<F>& in) {
    F x = in.xs[0];
    const F y = in.ys[0];
    for (int i = 0; i < 10 * kChain; ++i) x *= y;
    in.xs[0] = x;
  });
}

void race_inverses(benchmark::State& state, std::size_t count,
                   const std::function<void(std::vector<F>&)>& own) {
  Operands<F> in(count);
  std::vector<Rival> rivals;
  const auto one_by_one = [&] {
    for (std::size_t at = 0; at < count * kWords; at += kWords)
      in.peer->invert(&in.peer_ys[at], &in.peer_xs[at]);
    in.peer_xs.swap(in.peer_ys);
  };
  if (in.peer && in.peer->invert) rivals = {{in.peer->name, one_by_one}};
  race(state, count, [&] { own(in.xs); }, rivals, [&] { return rivals.empty() || in.agree(in.peer_xs); });
}

// For calls that no peer has. `call` makes `results` of them in a chain.
template <class Call>
void alone(benchmark::State& state, std::size_t results, const Call& call) {
  F x = Operands<F>(1).xs[0];
  race(state, results, [&] { x = call(x); }, {}, [] { return true; });
}

F squares(const F& start) {
  F x = start;
  for (int i = 0; i < 10 * kChain; ++i) x = square(x);
  return x;
}

void register_field() {
  Measure measure = Measure::latency;
  const auto add = [&](const std::string& name, const std::function<void(benchmark::State&)>& body) {
    register_race("field/" LIMBWISE_PRIME_NAME "/" + name, measure, body);
  };
  add("single/multiply", single);
  add("single/square", [](auto& state) { alone(state, std::size_t{10} * kChain, squares); });
  add("single/sqrt",
      [](auto& state) { alone(state, 1, [](const F& x) { return sqrt(x).value_or(x + 1); }); });
  add("single/inverse", [](auto& state) {
    race_inverses(state, 4, [](std::vector<F>& xs) {
      for (F& x : xs) x = inverse(x);
    });
  });
  measure = Measure::throughput;
  add("single/independent", independent);
  for (const std::size_t count : {8U, 1000U}) {
    add("inverse_batch/" + std::to_string(count),
        [=](auto& state) { race_inverses(state, count, [](std::vector<F>& xs) { inverse_batch(xs, xs); }); });
  }
  for (const std::size_t count : {3U, 64U, 1000U})
    add("chain/" + std::to_string(count), [=](auto& state) { on_lanes<F>(state, count, kChain); });
  add("one_product/1000", [](auto& state) { on_lanes<F>(state, 1000, 1); });
  for (const Engine& engine : engines()) {
    add("chain/" + engine.name, [=](auto& state) {
      engine.use();
      on_lanes<F>(state, 64, kChain);
    });
  }
}

const Rows kRows(register_field);

}  // namespace
}  // namespace limbwise::bench
