// From a curve's declaration to a key agreement. examples/find_curve.gp prints such declarations.
#include <iostream>
#include <limbwise/curves.hpp>

namespace lw = limbwise;
using Curve = lw::MontgomeryCurve<lw::Prime<"2^221 - 3">, 117050>;  // M-221, of Aranha and others
using Dh = lw::DiffieHellman<Curve, lw::Group{.base = 4,
                                              .order = "2^218 + 0x15a08ed730e8a2f77f005042605b",
                                              .cofactor = 8,
                                              .twist_cofactor = 4}>;

int main() {
  const lw::Audit audit = lw::audit<Dh>();
  const auto alice = Dh::SecretKey::generate();
  const auto bob = Dh::SecretKey::generate();
  const auto shared = alice.agree(bob.public_key());
  const bool agreed = shared && shared == bob.agree(alice.public_key());
  std::cout << audit << (agreed ? "Alice and Bob agree.\n" : "The two sides disagree.\n");
  return audit && agreed ? 0 : 1;
}
