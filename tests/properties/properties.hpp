// Comparisons with Boost that any bytes can drive: seeded ones in the tests, and libFuzzer's.
#pragma once

#include <algorithm>

#include "support/oracle.hpp"
#include "support/require.hpp"
#include "support/scheme_calls.hpp"

namespace limbwise::test {

// Gives zeros once its bytes run out.
class Input {
 public:
  explicit Input(std::span<const std::uint8_t> bytes) : rest_(bytes) {}

  ByteString bytes(std::size_t count) {
    ByteString taken(count);
    const std::size_t there = std::min(count, rest_.size());
    std::ranges::copy(rest_.first(there), taken.begin());
    rest_ = rest_.subspan(there);
    return taken;
  }
  ByteString rest() { return bytes(rest_.size()); }
  std::size_t below(std::size_t limit) { return bytes(1)[0] % limit; }
  Big number(std::size_t size) { return from_bytes(bytes(size)); }

  // Of `size` bytes, and often close to 0, to the landmark or to the largest.
  Big near(const Big& landmark, std::size_t size) {
    const Big limit = two_to(8 * static_cast<int>(size));
    const std::size_t kind = below(5);
    return kind > 1 ? number(size) : reduce((kind * landmark) + below(64) - 32, limit);
  }

 private:
  std::span<const std::uint8_t> rest_;
};

void check_formulas(Input input);
void check_decoding(Input input);
void check_verification(Input input);
void check_parser(Input input);

struct Property {
  const char* name;
  void (*check)(Input);
  int seeded_runs;
};

inline constexpr Property kProperties[] = {{"formulas", check_formulas, 1500},
                                           {"decoding", check_decoding, 1000},
                                           {"verification", check_verification, 300},
                                           {"parser", check_parser, 3000}};

// Forces the engine that the input names.
void choose_engine(Input& input);

}  // namespace limbwise::test
