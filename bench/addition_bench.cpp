// Large sums by each method, in a chain where each needs the last.
#include <random>

#include "comparison.hpp"
#include "limbwise/big_uint.hpp"

#ifdef LIMBWISE_WITH_GMP
#include <gmp.h>
#endif

namespace limbwise::bench {
namespace {

constexpr int kChain = 1000;

template <int Bits, int Radix, Addition Method>
void time_sums(benchmark::State& state) {
  using N = BigUint<Bits, Radix>;
  std::mt19937_64 random(Bits);
  std::array<std::uint64_t, Bits / 64> addend_words{};
  for (std::uint64_t& word : addend_words) word = random();
  auto sum_words = addend_words;
  const N addend = N::from_bytes(std::bit_cast<typename N::Bytes>(addend_words));
  N sum = addend;
  const auto own = [&] {
    for (int i = 0; i < kChain; ++i) {
      static_cast<void>(sum.template assign_sum<Method>(sum, addend));
      benchmark::ClobberMemory();
    }
  };
  std::vector<Rival> rivals;
#ifdef LIMBWISE_WITH_GMP
  rivals.push_back({"gmp", [&] {
                      for (int i = 0; i < kChain; ++i)
                        mpn_add_n(sum_words.data(), sum_words.data(), addend_words.data(), Bits / 64);
                    }});
#endif
  race(state, kChain, own, rivals,
       [&] { return rivals.empty() || sum.to_bytes() == std::bit_cast<typename N::Bytes>(sum_words); });
}

template <int Bits, int Radix>
void register_size() {
  const auto add = [](const std::string& method, void (*body)(benchmark::State&)) {
    register_race("add/" + std::to_string(Bits) + "/radix" + std::to_string(Radix) + "/" + method,
                  Measure::latency, body);
  };
  add("default", time_sums<Bits, Radix, Addition::automatic>);
  add("chain", time_sums<Bits, Radix, Addition::chain>);
  add("kogge_stone", time_sums<Bits, Radix, Addition::kogge_stone>);
  add("population_count", time_sums<Bits, Radix, Addition::population_count>);
  if constexpr (Radix < 64) add("saturating", time_sums<Bits, Radix, Addition::saturating>);
}

}  // namespace

void register_addition() {
  register_size<512, 64>();
  register_size<4096, 64>();
  register_size<512, 43>();
  register_size<4096, 52>();
}

}  // namespace limbwise::bench
