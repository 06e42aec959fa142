// The pairs of instruction set and multiplier that this CPU runs.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "limbwise/isa.hpp"

namespace limbwise::bench {
namespace {

struct Engine {
  std::string name;
  Multiplier multiplier;
  std::function<void()> use;
};

inline std::vector<Engine> engines() {
  std::vector<Engine> all;
  for (const Isa isa : supported_isas()) {
    for (const Multiplier multiplier : supported_multipliers(isa)) {
      // Its other multipliers run avx512's code.
      if (isa == Isa::avx512ifma && multiplier != Multiplier::ifma) continue;
      all.push_back({.name = std::string(name(isa)) + "/" + std::string(name(multiplier)),
                     .multiplier = multiplier,
                     .use = [=] { set_isa(isa, multiplier); }});
    }
  }
  return all;
}

}  // namespace
}  // namespace limbwise::bench
