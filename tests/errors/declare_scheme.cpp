// Declares and uses the scheme that a test names, so that any follow-on error would show.
#include "limbwise/curves.hpp"

#ifndef LIMBWISE_DECLARED
#define LIMBWISE_DECLARED \
  MontgomeryCurve<Prime<"241">, 24>, Group{.base = 3, .order = 59, .cofactor = 4, .twist_cofactor = 8}
#endif

using namespace limbwise;

int main() {
  const auto key = DiffieHellman<LIMBWISE_DECLARED>::SecretKey::generate();
  return key.agree(key.public_key()) ? 0 : 1;
}
