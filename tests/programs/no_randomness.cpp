// Replaces the system's random source with one that fails.
#include <cstdio>

#include "limbwise/x25519.hpp"
#include "programs/report_abort.hpp"

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int getentropy(void* /*buffer*/, std::size_t /*length*/) { return -1; }

int main() {
  using Key = limbwise::X25519::SecretKey;
  if (Key::try_generate() || std::fputs("try_generate gave no key\n", stderr) < 0) return 1;
  if (std::signal(SIGABRT, report_abort) == SIG_ERR) return 1;
  [[maybe_unused]] const Key key = Key::generate();
  return 1;
}
