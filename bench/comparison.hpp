// Races implementations of a scheme's function against its peers.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "race.hpp"

namespace limbwise::bench {

// `count` strings of the scheme's size in each array. A public key ignores `us`.
struct Batch {
  std::uint8_t* out;
  const std::uint8_t* secrets;
  const std::uint8_t* us;
  std::size_t count;
};

// Returns false on failure.
using Multiply = std::function<bool(const Batch&)>;

// For a call on spans of Bytes: out, secrets and us.
template <class Bytes, class Call>
Multiply on_spans(Call call) {
  return [call](const Batch& batch) {
    const auto in = [&](const void* data) { return std::span(static_cast<const Bytes*>(data), batch.count); };
    return call(std::span(reinterpret_cast<Bytes*>(batch.out), batch.count), in(batch.secrets), in(batch.us));
  };
}

// For a call on one item's three pointers.
template <class Call>
Multiply one_by_one(std::size_t size, Call call) {
  return [=](const Batch& batch) {
    bool good = true;
    for (std::size_t at = 0; at < batch.count * size; at += size)
      good = call(batch.out + at, batch.secrets + at, batch.us + at) && good;
    return good;
  };
}

struct Contender {
  std::string name;
  Multiply multiply;
  bool same_function = true;  // false for a peer on another curve, whose results are not compared
};

struct Task {
  std::string name;  // such as Curve448/multiply or Curve448/multiply_base
  std::size_t size;  // of a key
};

// Every contender for the task is timed beside this one. Call it before the benchmarks run.
void add_peer(const std::string& task, const Contender& peer);

// Registers "<task>/<contender>/<count>" for each count. `prepare` runs before each of them.
void compare(
    const Task& task, const Contender& contender, const std::vector<int>& counts,
    const std::function<void()>& prepare = [] {});

void register_peers();
void register_nine_limbs();
void register_own_ladder();
void register_fma_timing();
void register_addition();
void register_modulus();
void register_isogenies();

}  // namespace limbwise::bench
