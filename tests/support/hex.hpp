// Hexadecimal byte strings, and the values of RFC 7748 that several programs check.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace limbwise::test {

using Bytes32 = std::array<std::uint8_t, 32>;

constexpr Bytes32 hex(std::string_view text) {
  const auto digit = [](char c) { return c <= '9' ? c - '0' : c - 'a' + 10; };
  Bytes32 bytes{};
  for (std::size_t i = 0; i < bytes.size(); ++i)
    bytes[i] = static_cast<std::uint8_t>((16 * digit(text[2 * i])) + digit(text[(2 * i) + 1]));
  return bytes;
}

// Section 6.1.
inline constexpr Bytes32 kAliceSecret =
    hex("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a");
inline constexpr Bytes32 kAlicePublic =
    hex("8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a");
inline constexpr Bytes32 kBobSecret = hex("5dab087e624a8a4b79e17f8b83800ee66f3bb1292618b6fd1c2f8b27ff88e0eb");
inline constexpr Bytes32 kBobPublic = hex("de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f");
inline constexpr Bytes32 kShared = hex("4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742");

}  // namespace limbwise::test
