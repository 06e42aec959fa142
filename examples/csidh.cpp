// A CSIDH-512 key exchange. This is research cryptography: see csidh.hpp.
#include "csidh.hpp"

#include <cstdio>

int main() {
  const csidh::SecretKey alice = csidh::generate();
  const csidh::SecretKey bob = csidh::generate();
  const auto at_alice = csidh::agree(alice, csidh::public_key(bob));
  const bool agreed = at_alice && at_alice == csidh::agree(bob, csidh::public_key(alice));
  std::puts(agreed ? "Both sides have the same secret." : "The secrets differ.");
  return agreed ? 0 : 1;
}
