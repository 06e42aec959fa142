// What Ed25519's keys and its arithmetic hand each other.
#pragma once

#include "limbwise/scheme/message.hpp"

namespace limbwise::detail {

using Bytes32 = std::array<std::uint8_t, 32>;
using Bytes64 = std::array<std::uint8_t, 64>;

// The most keys or signatures that are made at once.
inline constexpr int kSigningChunk = 32;

// A seed's digest, whose halves are the scalar and the nonces' key, and the public key.
struct ExpandedKey {
  const Digest512* digest;
  const Bytes32* public_key;
};

struct Claim {
  const Bytes32* key;
  const SignedMessage* message;
  const Bytes64* signature;
};

/// Which signatures are valid. Every rule wants S below the order. docs/signatures.md compares them.
enum class VerificationRule : std::uint8_t {
  standard,      ///< `cofactored`, and the public key's order is not small
  cofactored,    ///< RFC 8032: canonical A and R, and 8 S B = 8 R + 8 k A
  zip215,        ///< the same equation, and any encoding of a point
  cofactorless,  ///< canonical A and R, and S B = R + k A
  strict,        ///< `cofactorless`, and neither A nor R has small order, as in libsodium and WebCrypto
};

}  // namespace limbwise::detail
