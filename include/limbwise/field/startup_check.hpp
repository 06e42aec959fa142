// Finishes the primality test of a prime that is too long for the compiler, when the program starts.
#pragma once

#include "limbwise/core/choice.hpp"
#include "limbwise/lanes/baseline.hpp"
#include "limbwise/plan/prime.hpp"

namespace limbwise::detail {

// The catalogue's primes of more than kMaxTestedBits. The project's tests check them, so programs need not.
inline constexpr Text kSidh610 = "2^305 * 3^192 - 1";
inline constexpr Text kSidh751 = "2^372 * 3^239 - 1";
inline constexpr Text kMfp4096 =
    "0x411889a889dbbaf20f17f154657942728ede5a2ef574f91faf95a6d3da6a40ff16c0eb2aaf99d121e0ca5cb997eafb"
    "95f83956a2f7a46669324b4917cb3c3bfa5d499ca3173c69a1896199c58c6cdee28e37aac3fd7145b5a999042bbabba2"
    "934d83b4d248cd8dc8b300098dddd2a53dd34d57e179dbaa874898ddcc4c6451b1f6389d60a659dbf9184398d9ce7b8e"
    "d06c8a637162557e06b32a5b550f65f8e8055b21ef174813bb10aabac0e83f00e067a79c055011cd6c5da43f39ba465f"
    "9d050845534c66381990f3d594e0bb1b1abe1ba97a296df4746fe6de6b60b8dd73a68ac2faa6576bd0b853c0b81a59a3"
    "2025fab108318489ef75d9c93d2f88118f7598bc71b003be609825fe450b3306f0ca367ee9dca136b3a0fa17c9f017aa"
    "a4babb857f53b45f38ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
    "ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
    "ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
    "ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
    "ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff";

// So that a program runs each test once, however many of its files use the prime.
template <class Prime>
inline constinit bool prime_is_tested = false;

namespace {

template <class Prime, Text Expression>
inline constexpr bool kHasValue = std::is_same_v<Prime, KnownPrime<Expression>>;

// The lengths spare other primes the evaluation of those expressions.
template <class Prime>
constexpr bool needs_startup_check() {
  if constexpr (Prime::kBits == 610) {
    return !kHasValue<Prime, kSidh610>;
  } else if constexpr (Prime::kBits == 751) {
    return !kHasValue<Prime, kSidh751>;
  } else if constexpr (Prime::kBits == 4095) {
    return !kHasValue<Prime, kMfp4096>;
  } else {
    return Prime::kBits > kMaxTestedBits;
  }
}

[[gnu::noinline, gnu::cold]] inline void abort_unless_prime(const Shape& prime) {
  if (is_probable_prime(prime.value())) return;
  static_cast<void>(std::fprintf(stderr, "limbwise: the Prime of %d bits whose lowest word is 0x%016llx ",
                                 prime.bits, static_cast<unsigned long long>(prime.words[0])));
  abort_with("is not prime. Check its exponent and constants; a field needs a prime\n");
}

struct StartupCheck {
  // A file that this CPU cannot run gives no results, so it leaves the test to the other files.
  StartupCheck(const Shape& prime, bool& is_tested) noexcept {
    if (is_tested || !cpu_runs_this_file()) return;
    is_tested = true;
    abort_unless_prime(prime);
  }
};

// The priority puts it before the user's static initialisers, which may already compute in the field.
template <class Prime>
[[gnu::init_priority(101), gnu::used]] const StartupCheck kStartupCheck{Prime::kShape,
                                                                        prime_is_tested<Prime>};

// Instantiating this adds the check to the program.
template <class Prime>
constexpr bool require_prime() {
  if constexpr (needs_startup_check<Prime>()) static_cast<void>(&kStartupCheck<Prime>);
  return true;
}

}  // namespace
}  // namespace limbwise::detail
