// The primality test, as a call that returns its verdict.
#pragma once

#include "limbwise/field/value.hpp"

namespace limbwise {

/// Whether a Prime, or a Field's prime, passes the Baillie-PSW test. A Field needs no such call: the compiler
/// runs the test up to 576 bits, and beyond that the program does when it starts.
template <class PrimeOrField, class = detail::ThisFile>
[[nodiscard]] bool audit() {
  if constexpr (detail::SingleElement<PrimeOrField>) {
    return audit<typename PrimeOrField::Spec::Prime>();
  } else {
    return detail::is_probable_prime(PrimeOrField::kShape.value());
  }
}

}  // namespace limbwise
