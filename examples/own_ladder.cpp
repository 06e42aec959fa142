// Diffie-Hellman on the curve M[4698], which limbwise has no code for.
#include "own_ladder.hpp"

#include <iostream>

int main() {
  using F = limbwise::Field<limbwise::Prime<"2^251 - 9">>;
  constexpr auto kMultiply = example::multiply<F, (4698 - 2) / 4>;
  const std::array scalars{F::random().to_bytes(), F::random().to_bytes(), F(1).to_bytes()};
  std::array<F, 3> points{3, 3, 3};

  bool good = kMultiply(points, scalars, points);
  std::swap(points[0], points[1]);
  good = good && kMultiply(points, scalars, points) && points[0] == points[1] && points[0] != 0 &&
         points[2] == 3;
  std::cout << limbwise::describe<F>() << "shared:     " << std::hex << points[0] << '\n';
  return good ? 0 : 1;
}
