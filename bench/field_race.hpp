// Races products modulo LIMBWISE_PRIME against a peer's.
#pragma once

#include <random>

#include "engines.hpp"
#include "field_peers.hpp"
#include "limbwise/catalogue.hpp"
#include "race.hpp"

#ifndef LIMBWISE_PRIME
#define LIMBWISE_PRIME Prime<"251">
#define LIMBWISE_PRIME_NAME "251"
#define LIMBWISE_PRIME_TYPE "limbwise::Prime<\"251\">"
#endif

namespace limbwise::bench {
namespace {

using P = LIMBWISE_PRIME;
using Word = FieldPeer::Word;

inline constexpr std::size_t kWords = std::size(P::kWords);
inline constexpr int kChain = 100;

// The same operands for limbwise and for its peer.
template <class F>
class Operands {
 public:
  explicit Operands(std::size_t count) : peer(field_peer(LIMBWISE_PRIME_NAME, P::kWords)) {
    std::mt19937_64 random(count);
    scale_ = pow(F(2), peer ? peer->scale : 0);
    while (xs.size() < count) {
      append(xs, peer_xs, F::random(random));
      append(ys, peer_ys, F::random(random));
    }
  }

  // Whether the peer's xs are limbwise's.
  [[nodiscard]] bool agree(const std::vector<Word>& words) const {
    for (std::size_t i = 0; peer && i < xs.size(); ++i) {
      const std::span bytes(reinterpret_cast<const std::uint8_t*>(&words[i * kWords]), kWords * sizeof(Word));
      if (F::from_bytes_reduced(bytes) != xs[i] * scale_) return false;
    }
    return true;
  }

  std::optional<FieldPeer> peer;
  std::vector<F> xs;
  std::vector<F> ys;
  std::vector<Word> peer_xs;
  std::vector<Word> peer_ys;

 private:
  void append(std::vector<F>& own, std::vector<Word>& words, const F& x) const {
    own.push_back(x);
    const auto bytes = (x * scale_).to_bytes();
    words.resize(words.size() + kWords);
    std::memcpy(&words[words.size() - kWords], bytes.data(), bytes.size());
  }

  F scale_;
};

// `own` multiplies each x by its y, `rounds` times. The peer runs one chain at a time, and then all
// interleaved.
template <class F>
void race_products(benchmark::State& state, std::size_t count, int rounds,
                   const std::function<void(Operands<F>&)>& own) {
  Operands<F> in(count);
  std::vector<Word> interleaved = in.peer_xs;
  const auto all_at_once = [&] {
    in.peer->multiply(interleaved.data(), in.peer_ys.data(), static_cast<int>(count), rounds);
  };
  const auto in_turn = [&] {
    for (std::size_t at = 0; at < count * kWords; at += kWords)
      in.peer->multiply(&in.peer_xs[at], &in.peer_ys[at], 1, rounds);
  };
  std::vector<Rival> rivals;
  if (in.peer) rivals = {{in.peer->name, in_turn}, {in.peer->name + "_interleaved", all_at_once}};
  race(
      state, count * static_cast<std::size_t>(rounds), [&] { own(in); }, rivals,
      [&] { return in.agree(in.peer_xs) && in.agree(interleaved); });
}

template <class F>
void on_lanes(benchmark::State& state, std::size_t count, int rounds) {
  race_products<F>(state, count, rounds, [=](Operands<F>& in) {
    const auto chain = [=](auto x, const auto& y) {
      for (int i = 0; i < rounds; ++i) x = x * y;
      return x;
    };
    transform(chain, in.xs, in.xs, in.ys);
  });
}

}  // namespace
}  // namespace limbwise::bench
