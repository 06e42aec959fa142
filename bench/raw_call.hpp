// A Diffie-Hellman scheme's raw functions as contenders.
#pragma once

#include "comparison.hpp"
#include "engines.hpp"
#include "limbwise/catalogue.hpp"

namespace limbwise::bench {
namespace {

template <class Dh>
Multiply single_call() {
  return on_spans<typename Dh::Bytes>([](auto out, auto secrets, auto us) {
    out[0] = Dh::multiply(secrets[0], us[0]);
    return true;
  });
}

template <class Dh>
Multiply batch_call() {
  return on_spans<typename Dh::Bytes>(
      [](auto out, auto secrets, auto us) { return Dh::multiply_batch(out, secrets, us); });
}

template <class Dh>
Multiply single_base_call() {
  return on_spans<typename Dh::Bytes>([](auto out, auto secrets, auto /*us*/) {
    out[0] = Dh::multiply_base(secrets[0]);
    return true;
  });
}

// Registers "<task>/<prefix><set>/<multiplier>/<count>" for each engine.
inline void compare_on_each_engine(const Task& task, const std::string& prefix, const Multiply& multiply,
                                   int count) {
  for (const Engine& engine : engines()) compare(task, {prefix + engine.name, multiply}, {count}, engine.use);
}

}  // namespace
}  // namespace limbwise::bench
