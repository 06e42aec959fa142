// Arithmetic modulo a prime of your own, in limbs of your own.
#include <iostream>
#include <limbwise/field.hpp>

namespace lw = limbwise;
using F = lw::Field<lw::Prime<"2^251 - 9">, lw::Representation<9, 28>>;

int main() {
  const F x = F::one().times<81>();
  const F y = F::from_bytes({20}).value();
  const bool holds = (square(x) - square(y)) * inverse(x - y) == x + y;
  std::cout << "(x^2 - y^2) / (x - y) " << (holds ? "equals" : "differs from") << " x + y\n";
  return holds ? 0 : 1;
}
