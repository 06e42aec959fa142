// Agrees on a key, then reports how fast this CPU does that.
#include <chrono>
#include <iomanip>
#include <iostream>
#include <limbwise/x25519.hpp>
#include <optional>
#include <vector>

namespace lw = limbwise;
using Dh = lw::X25519;

namespace {

// Negative if `work` fails.
template <class Work>
double microseconds(const Work& work) {
  using Clock = std::chrono::steady_clock;
  const auto start = Clock::now();
  int runs = 0;
  for (; Clock::now() - start < std::chrono::milliseconds(300); ++runs) {
    if (!work()) return -1;
  }
  return std::chrono::duration<double, std::micro>(Clock::now() - start).count() / runs;
}

}  // namespace

int main() {
  const auto alice = Dh::SecretKey::generate();
  const auto bob = Dh::SecretKey::generate();
  const Dh::PublicKey bob_public = bob.public_key();

  const auto at_alice = alice.agree(bob_public);
  const auto at_bob = bob.agree(alice.public_key());
  if (!at_alice || at_alice != at_bob) {
    std::cerr << "The two sides disagree.\n";
    return 1;
  }

  constexpr std::size_t kBatch = 64;
  std::vector<Dh::SecretKey> keys;
  while (keys.size() < kBatch) keys.push_back(Dh::SecretKey::generate());
  const std::vector<Dh::PublicKey> peers(kBatch, bob_public);
  std::vector<std::optional<Dh::SharedSecret>> results(kBatch);

  const double one = microseconds([&] { return alice.agree(bob_public).has_value(); });
  const double batch = microseconds([&] { return Dh::agree_batch(results, keys, peers); });
  std::cout << "Alice and Bob agree on a " << at_alice->bytes().size() << "-byte secret.\n"
            << "Instruction set: " << lw::name(lw::active_isa()) << " (" << lw::name(lw::active_multiplier())
            << " multiplier)\n"
            << std::fixed << std::setprecision(1) << "One agreement:   " << one << " us\n"
            << "In a batch of " << kBatch << ": " << batch / kBatch << " us each\n";
  return one > 0 && batch > 0 ? 0 : 1;
}
