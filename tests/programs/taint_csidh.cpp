// Under valgrind, a branch or an address that depends on the CSIDH example's key is an error. The action also
// draws public randomness, so it cannot be one of trust/'s operations.
#include <valgrind/memcheck.h>

#define LIMBWISE_DECLASSIFY(address, size) VALGRIND_MAKE_MEM_DEFINED(address, size)
#include "../examples/csidh.hpp"

int main() {
  csidh::SecretKey key{};
  VALGRIND_MAKE_MEM_UNDEFINED(&key, sizeof key);
  csidh::PublicKey sent = csidh::public_key(key);
  VALGRIND_MAKE_MEM_DEFINED(&sent, sizeof sent);
  return RUNNING_ON_VALGRIND != 0 && sent == csidh::PublicKey{} ? 0 : 1;
}
