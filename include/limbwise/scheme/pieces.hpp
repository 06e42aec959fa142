// What SHA-512 takes and gives.
#pragma once

#include <array>

#include "limbwise/core/byte_view.hpp"

namespace limbwise::detail {

// `size` bytes that arrive in chunks. Each chunk is valid until the next call, and an empty one ends them.
// All but the last have at least a block of SHA-512.
struct ChunkSource {
  ByteView (*read_chunk)(ChunkSource& self);
  std::size_t size;
};

// A message in pieces, of which any may be empty, and then the bytes of `tail` unless that is null.
struct Pieces {
  ByteView piece[5];
  ChunkSource* tail = nullptr;
};

using Digest512 = std::array<std::uint8_t, 64>;

}  // namespace limbwise::detail
