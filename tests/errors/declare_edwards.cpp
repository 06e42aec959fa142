// Declares and uses the Edwards curve that a test names, so that any follow-on error would show.
#include "limbwise/curves.hpp"

#ifndef LIMBWISE_DECLARED
#define LIMBWISE_DECLARED Prime<"241">, 1, 7
#endif

using namespace limbwise;

int main() {
  const TwistedEdwardsCurve<LIMBWISE_DECLARED>::Point identity;
  return (identity + identity).to_bytes()[0];
}
