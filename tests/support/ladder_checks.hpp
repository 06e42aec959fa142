// Compares a line's ladders with textbook formulas on big integers.
#pragma once

#include <functional>

#include "support/oracle.hpp"

namespace limbwise::test {

// From a scalar and a u to the u of their product.
using Multiplication = std::function<Big(const Big& scalar, const Big& u)>;

struct NamedLadder {
  const char* name;
  Multiplication multiply;
  bool any_u = true;  // otherwise it takes only kSmallU
};

inline constexpr int kSmallU = 5;

// On every engine, with edge and skewed inputs.
void check_ladders(const detail::Shape& prime, const Multiplication& oracle,
                   const std::vector<NamedLadder>& ladders);

}  // namespace limbwise::test
