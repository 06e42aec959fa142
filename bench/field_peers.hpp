// Other libraries' arithmetic in one field.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace limbwise::bench {

// Elements are whole words, least significant first, and hold their value times 2^scale.
struct FieldPeer {
  using Word = std::uint64_t;

  std::string name;
  int scale;
  // Multiplies each of `count` xs by its y, `rounds` times. Neighbouring products are independent.
  std::function<void(Word* xs, const Word* ys, int count, int rounds)> multiply;
  std::function<void(Word* inverse, const Word* x)> invert;  // may be empty
};

// The fastest one that was found for a prime of the catalogue.
std::optional<FieldPeer> field_peer(std::string_view name, std::span<const std::uint64_t> prime);

}  // namespace limbwise::bench
