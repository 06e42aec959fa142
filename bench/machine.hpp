// What a run's figures depend on.
#pragma once

#include <chrono>

namespace limbwise::bench {

template <class Call>
double seconds_for(const Call& call) {
  const auto start = std::chrono::steady_clock::now();
  call();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// At the present clock speed. Virtual machines hide the cycle counter, so this times a chain of additions.
double seconds_per_cycle();

// Adds the CPU, the compiler and its flags to the run's context, and whether the CPU is emulated.
void record_machine();

// Undoes any set_isa.
void use_default_engine();

}  // namespace limbwise::bench
