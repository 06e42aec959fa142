// Runs a check with every instruction set and multiplier of this CPU forced in turn.
#pragma once

#include <cstdio>

#include "limbwise/isa.hpp"

namespace limbwise::test {
namespace {

// With a `suite`, prints "ran <suite> <set>/<multiplier>" after each, which is how CI knows that none was
// skipped.
template <class Check>
void each_multiplier(const char* suite, Isa isa, const Check& check) {
  const Isa isa_before = active_isa();
  for (const Multiplier multiplier : supported_multipliers(isa)) {
    set_isa(isa, multiplier);
    check();
    if (suite != nullptr)
      std::printf("ran %s %s/%s\n", suite, name(active_isa()).data(), name(active_multiplier()).data());
  }
  set_isa(isa_before);
}

template <class Check>
void each_engine(const char* suite, const Check& check) {
  for (const Isa isa : supported_isas()) each_multiplier(suite, isa, check);
}

}  // namespace
}  // namespace limbwise::test

// A test case for each instruction set, with a tag that lets an emulator skip those that run natively.
#define LIMBWISE_TEST_ON(title, check, isa)                                   \
  namespace on_##isa {                                                        \
    TEST_CASE(title " on " #isa, "[" #isa "]") { check(limbwise::Isa::isa); } \
  }
#define LIMBWISE_TEST_ON_EACH_ISA(title, check) \
  LIMBWISE_TEST_ON(title, check, scalar)        \
  LIMBWISE_TEST_ON(title, check, avx2)          \
  LIMBWISE_TEST_ON(title, check, avx512)        \
  LIMBWISE_TEST_ON(title, check, avx512ifma)    \
  LIMBWISE_TEST_ON(title, check, neon)          \
  LIMBWISE_TEST_ON(title, check, sve)           \
  LIMBWISE_TEST_ON(title, check, sve2)

// Names the engine in Catch2's report of a failure.
#define LIMBWISE_NOTE_ENGINE() \
  INFO(limbwise::name(limbwise::active_isa()) << '/' << limbwise::name(limbwise::active_multiplier()))
