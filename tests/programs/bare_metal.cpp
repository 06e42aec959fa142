// Must compile and link for a Cortex-M4, with no operating system, heap or atomics library.
#include "limbwise/catalogue.hpp"
#include "limbwise/ed25519.hpp"
#include "limbwise/x25519.hpp"

namespace lw = limbwise;

int main() {
  using F = lw::Field<lw::primes::NIST256>;
  static volatile std::uint8_t port = 9;
  const auto shared = lw::X25519::multiply({port}, lw::X25519::multiply_base({port}));
  const auto key = lw::Ed25519::SigningKey::from_seed(shared);
  if (!lw::Ed25519::verify(key.public_key(), shared, key.sign(shared))) return 1;
  F xs[] = {F::from_bytes_reduced(shared), port};
  lw::transform([](const auto& x) { return square(x) + x; }, xs, xs);
  port = sqrt(xs[0] / xs[1]).value_or(1).to_bytes()[0];
}
