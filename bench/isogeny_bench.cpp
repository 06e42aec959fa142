// The case studies of Ren, Suda and Suppakitpaisarn: reductions and products modulo the primes of SIKE and
// CSIDH, and the CSIDH action. SIKE is broken, and only its arithmetic is timed.
#include <random>

#include "../examples/csidh.hpp"
#include "comparison.hpp"
#include "limbwise/big_uint.hpp"

namespace limbwise::bench {
namespace {

constexpr int kChain = 1000;

// Each step needs the last.
template <class Value, class Step>
void add_chain(const std::string& name, const Value& start, const Step& step) {
  register_race(name, Measure::latency, [=](benchmark::State& state) {
    Value kept = start;
    const auto chain = [&] {
      Value value = kept;
      for (int i = 0; i < kChain; ++i) step(value);
      kept = value;
    };
    race(state, kChain, chain, {}, [] { return true; });
  });
}

template <class P, Redc Method>
void add_reduction(const std::string& name) {
  constexpr int kBits = (P::kBits + 63) / 64 * 64;
  using Pair = std::array<BigUint<kBits>, 2>;
  add_chain("redc/" + name, Pair{-1, 5}, [](Pair& halves) {
    halves[0] = halves[1] = *montgomery_reduce<P, Method>(std::bit_cast<BigUint<2 * kBits>>(halves));
  });
}

template <class P>
void add_sike_prime(const std::string& name) {
  add_reduction<P, Redc::existing_generic>(name + "/existing_generic");
  add_reduction<P, Redc::existing_specific>(name + "/existing_specific");
  add_reduction<P, Redc::proposed_generic>(name + "/proposed_generic");
  add_reduction<P, Redc::proposed_specific>(name + "/proposed_specific");
  using F = Field<P>;
  std::mt19937_64 random(1);
  const Fp2<F> factor{F::random(random), F::random(random)};
  add_chain("sike/" + name + "/fp", F::random(random), [y = F::random(random)](F& x) { x *= y; });
  add_chain("sike/" + name + "/fp2", factor, [=](Fp2<F>& x) { x = x * factor; });
}

}  // namespace

void register_isogenies() {
  add_sike_prime<primes::SIDH434>("p434");
  add_sike_prime<primes::SIDH503>("p503");
  add_sike_prime<primes::SIDH610>("p610");
  add_sike_prime<primes::SIDH751>("p751");
  add_reduction<primes::CSIDH511, Redc::existing_generic>("CSIDH511/existing_generic");
  add_reduction<primes::CSIDH511, Redc::proposed_generic>("CSIDH511/proposed_generic");
  register_race("csidh/action", Measure::latency, [](benchmark::State& state) {
    csidh::PublicKey key{};
    auto secret = csidh::generate();
    race(
        state, 1, [&] { key = csidh::public_key(secret); }, {},
        [&] {
          secret = csidh::generate();
          return csidh::is_valid(*csidh::F::from_bytes(key));
        });
  });
}

}  // namespace limbwise::bench
