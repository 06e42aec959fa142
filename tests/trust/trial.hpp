// One run of an operation.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "trust/operation.hpp"

namespace limbwise::trust {

// Every byte of every secret is 0, or 0xff; any other number seeds a generator.
using Secrets = std::uint64_t;
inline constexpr Secrets kZeros = 0;
inline constexpr Secrets kOnes = 1;
inline constexpr Secrets kRandom = 2;

struct Call {
  void operator()() const { function(closure); }

  void (*function)(const void*);
  const void* closure;
  bool result_in_registers = false;
};

struct Setting {
  Secrets secrets = kRandom;
  std::size_t batch = 11;  // whole groups of lanes, and a part of one
  std::size_t offset = 0;  // how far short of its guard page each buffer ends
  std::function<void(Call)> around = [](Call call) { call(); };
  // Added to the seed. The generator branches, so with a fixed seed the CPU would learn its way.
  std::uint64_t salt = 0;
};

struct Outcome {
  std::uint64_t digest = 0;  // of the results
  std::string problem;
};

Outcome attempt(const Operation& operation, const Setting& setting = {});

// By name.
const std::vector<Operation>& operations();

}  // namespace limbwise::trust
