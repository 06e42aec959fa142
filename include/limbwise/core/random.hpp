// The operating system's random source.
#pragma once

#include "limbwise/core/bytes.hpp"

#if defined(__APPLE__) && __has_include(<sys/random.h>)
#include <sys/random.h>
#elif defined(__unix__)
#include <unistd.h>
#else
// iOS has it without a header. Firmware that generates keys defines it.
extern "C" int getentropy(void* buffer, std::size_t size);
#endif

namespace limbwise::detail {

inline constexpr const char* kNoKeyRandomness =
    "limbwise: cannot generate a key: the operating system's random source failed\n";

// Fills the first `size` bytes of an array, or wipes it and returns false.
template <class Array>
[[nodiscard]] LIMBWISE_INLINE bool fill_random(Array& array, std::size_t size = sizeof(Array)) {
  constexpr std::size_t kMostAtOnce = 256;
  auto* const bytes = reinterpret_cast<std::uint8_t*>(&array);
  for (std::size_t done = 0; done < size; done += kMostAtOnce) {
    if (getentropy(bytes + done, size - done < kMostAtOnce ? size - done : kMostAtOnce) == 0) continue;
    wipe(array);
    return false;
  }
  return true;
}

}  // namespace limbwise::detail
