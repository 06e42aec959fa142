// A scheme's public calls on byte vectors, so that one set of checks serves all the catalogue.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace limbwise::test {

using ByteString = std::vector<std::uint8_t>;
using ByteStrings = std::vector<ByteString>;

// Each takes one item through the single call, and more through the batch call. `agree` gives an empty string
// for a refusal.
struct SchemeCalls {
  std::string name;
  ByteStrings (*multiply)(const ByteStrings& secrets, const ByteStrings& us);
  ByteStrings (*multiply_base)(const ByteStrings& secrets);
  ByteStrings (*agree)(const ByteStrings& secrets, const ByteStrings& us);
  ByteString (*ladder)(const ByteString& scalar, const ByteString& u);
};

// Those that the program was linked with.
inline std::vector<SchemeCalls>& linked_schemes() {
  static std::vector<SchemeCalls> schemes;
  return schemes;
}

}  // namespace limbwise::test
