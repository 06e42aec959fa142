// For code that both Catch2 and the fuzzer run. Each reports an exception as a failure.
#pragma once

#include <stdexcept>
#include <string>

namespace limbwise::test {

inline void require(bool holds, const std::string& claim) {
  if (!holds) throw std::logic_error("it is false that " + claim);
}

}  // namespace limbwise::test
