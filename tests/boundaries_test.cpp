// Single elements at the lengths where words and shapes change. plan_test.cpp does the same for limbs.
#include "support/single_checks.hpp"

namespace limbwise::test {
namespace {

TEST_CASE("every pair in the smallest fields") {
  check_each_prime<Prime<"3">, Prime<"5">, Prime<"103">, Prime<"251">>();
}

TEST_CASE("primes of one word, and 2-adicities of 3, 4, 27, 32 and 96") {
  check_each_prime<Prime<"41">, Prime<"17">, Prime<"2^31 - 2^27 + 1">, Prime<"2^61 - 1">,
                   Prime<"2^64 - 2^32 + 1">, Prime<"2^224 - 2^96 + 1">>();
}

TEST_CASE("folds with 0, 1 and 63 spare bits, a large c, and an uneven trinomial") {
  check_each_prime<Prime<"2^63 - 25">, Prime<"2^64 - 59">, Prime<"2^65 - 49">, Prime<"2^128 - 159">,
                   Prime<"2^130 - 2^55 - 67">, Prime<"2^256 - 2^55 - 39">, Prime<"2^192 - 2^64 - 1">>();
}

// From PARI's randomprime, after setrand(1).
TEST_CASE("random primes around each word boundary") {
  check_each_prime<Prime<"0xfcca93f1">, Prime<"0x18ae9f0c7">, Prime<"0x3afed41e136ca7bf">,
                   Prime<"0x50cc50645471eff1">, Prime<"0xf04f7586710c710d">, Prime<"0x145a50831179871e7">,
                   Prime<"0x2697edd78cbd926c69f0c1f76c1b26f7">, Prime<"0x69df0c60484d52b3c050e478a3a61d4d">,
                   Prime<"0xc9e17a9741fc842654e8cc1562861dd1">, Prime<"0x10713f11565cfdf871e843a6a9af0ae13">,
                   Prime<"0x97ff1751e86a1d1d1c3565e3e6a7e5915a6a7d7c81355955">,
                   Prime<"0x1b33b09aa37885f9dac7033f0f463ba3c051863f26cc6b515">,
                   Prime<"0x779d24359a8b499eb5694af720eeaee41d1ec1a3dd5cc90fad2b350c04d947cf">,
                   Prime<"0x117ae3f26d4aeb8734de45619c5295e9f1c3dc22962804a4ecb6d5cb08fb7917d">>();
}

// The primes nearest to 2^128 / 5 and 2^128 / 3, from each side, and a full one that takes every register.
TEST_CASE("where a running sum starts to pass its top word") {
  check_each_prime<Prime<"0x3333333333333333333333333333332b">, Prime<"0x33333333333333333333333333333395">,
                   Prime<"0x55555555555555555555555555555475">, Prime<"0x555555555555555555555555555555c5">,
                   Prime<"2^512 - 3^100 - 704">>();
}

TEST_CASE("unshaped primes where rows split, and where they start to loop") {
  check_each_prime<Prime<"19 * 3^239 + 16">, Prime<"13 * 3^240 + 34">, Prime<"25 * 3^481 + 2054">,
                   Prime<"17 * 3^482 + 398">, Prime<"2^1024 - 105">>();
}

}  // namespace
}  // namespace limbwise::test
