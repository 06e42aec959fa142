// Declares and uses a modulus of the length that a test names, so that any follow-on error would show.
#include "limbwise/big_uint.hpp"

#ifndef LIMBWISE_DECLARED
#define LIMBWISE_DECLARED 64
#endif

int main() {
  const auto modulus = limbwise::Modulus<LIMBWISE_DECLARED>::create(7);
  return modulus && modulus->pow(2, 3) == 1 ? 0 : 1;
}
