// Declares and uses the field that a test names, so that any follow-on error would show.
#include "limbwise/field.hpp"

#ifndef LIMBWISE_DECLARED
#define LIMBWISE_DECLARED Prime<"2^255 - 19">
#endif

using namespace limbwise;

int main() {
  using F = Field<LIMBWISE_DECLARED>;
  const F x = F::from_bytes({2}).value();
  return square(x) * inverse(x) - x == F() ? 0 : 1;
}
