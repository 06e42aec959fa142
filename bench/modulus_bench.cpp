// Products and powers modulo a run-time modulus, beside OpenSSL's.
#include <memory>
#include <random>

#include "comparison.hpp"
#include "engines.hpp"
#include "limbwise/big_uint.hpp"

#ifdef LIMBWISE_WITH_OPENSSL
#include <openssl/bn.h>
#endif

namespace limbwise::bench {
namespace {

enum class Call : std::uint8_t { pow, mul };
using Bytes = std::vector<std::uint8_t>;

// Little-endian, and all as long as the modulus.
struct Operands {
  Operands(std::size_t size, std::size_t count) : xs(count), ys(count), results(count, Bytes(size)) {
    std::mt19937_64 random(size);
    const auto draw = [&](Bytes& bytes) {
      while (bytes.size() < size) bytes.push_back(static_cast<std::uint8_t>(random()));
    };
    draw(modulus);
    modulus.front() |= 1;
    modulus.back() = 0xff;
    std::ranges::for_each(xs, draw);
    std::ranges::for_each(ys, draw);
  }

  Bytes modulus;
  std::vector<Bytes> xs;
  std::vector<Bytes> ys;
  std::vector<Bytes> results;  // the peer's
};

struct Peers {
  std::vector<Rival> rivals;
  std::function<void()> take_results = [] {};  // as the next xs
};

Peers peers([[maybe_unused]] Call call, [[maybe_unused]] Operands& in) {
#ifdef LIMBWISE_WITH_OPENSSL
  using Number = std::shared_ptr<BIGNUM>;
  const int size = static_cast<int>(in.modulus.size());
  const auto load = [=](const Bytes& bytes) {
    return Number(BN_lebin2bn(bytes.data(), size, nullptr), BN_free);
  };
  const std::shared_ptr<BN_CTX> scratch(BN_CTX_new(), BN_CTX_free);
  const std::shared_ptr<BN_MONT_CTX> form(BN_MONT_CTX_new(), BN_MONT_CTX_free);
  const Number modulus = load(in.modulus);
  BN_MONT_CTX_set(form.get(), modulus.get(), scratch.get());
  std::vector<std::array<Number, 3>> items(in.xs.size());
  for (std::size_t i = 0; i < in.xs.size(); ++i) items[i] = {load(in.xs[i]), load(in.ys[i]), load(in.xs[i])};
  const auto run = [=, &in] {
    for (auto written = in.results.begin(); const auto& [x, y, result] : items) {
      if (call == Call::pow) {
        BN_mod_exp_mont_consttime(result.get(), x.get(), y.get(), modulus.get(), scratch.get(), form.get());
      } else {
        BN_to_montgomery(result.get(), x.get(), form.get(), scratch.get());
        BN_mod_mul_montgomery(result.get(), result.get(), y.get(), form.get(), scratch.get());
      }
      BN_bn2lebinpad(result.get(), (written++)->data(), size);
    }
  };
  const auto take_results = [=] {
    for (const auto& [x, y, result] : items) BN_swap(x.get(), result.get());
  };
  return {.rivals = {{"openssl", run}}, .take_results = take_results};
#else
  return {};
#endif
}

template <int Bits, Montgomery How>
void time_calls(benchmark::State& state, Call call, std::size_t count) {
  using N = BigUint<Bits>;
  Operands in(Bits / 8, count);
  const auto number = [](const Bytes& bytes) { return *N::from_bytes(bytes); };
  const auto modulus = Modulus<Bits, How>::create(number(in.modulus));
  if (!modulus) {
    state.SkipWithError("a call failed");
    return;
  }
  std::vector<N> xs(count);
  std::vector<N> ys(count);
  std::vector<N> out(count);
  std::ranges::transform(in.xs, xs.begin(), number);
  std::ranges::transform(in.ys, ys.begin(), number);
  bool right = true;
  const auto own = [&] {
    right = call == Call::pow ? modulus->pow_batch(out, xs, ys) : modulus->mul_batch(out, xs, ys);
  };
  const Peers others = peers(call, in);
  race(state, count, own, others.rivals, [&] {
    const bool same = others.rivals.empty() || std::ranges::equal(out, in.results, {}, {}, number);
    xs = out;
    others.take_results();
    return right && same;
  });
}

template <int Bits, Montgomery How = Montgomery::automatic>
void add(
    const std::string& way, Call call, std::initializer_list<std::size_t> counts,
    const std::function<void()>& prepare = [] {}) {
  for (const std::size_t count : counts) {
    register_race("modulus/" + std::to_string(Bits) + (call == Call::pow ? "/pow/" : "/mul/") + way + "/" +
                      std::to_string(count),
                  measure_of_batch(count), [=](benchmark::State& state) {
                    prepare();
                    time_calls<Bits, How>(state, call, count);
                  });
  }
}

template <int... Bits>
void add_defaults() {
  (add<Bits>("default", Call::pow, {1, 2, 8}), ...);
  (add<Bits>("default", Call::mul, {1, 64}), ...);
}

}  // namespace

void register_modulus() {
  add_defaults<512, 1024, 2048, 3072, 4096>();
  add<2048, Montgomery::limb_by_limb>("limb_by_limb", Call::pow, {1, 2, 8});
  for (const Engine& engine : engines()) add<2048>(engine.name, Call::pow, {1, 8}, engine.use);
}

}  // namespace limbwise::bench
