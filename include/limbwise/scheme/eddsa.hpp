// Ed25519 on an implementation of SHA-512.
#pragma once

#include "limbwise/scheme/ed25519_batch.hpp"
#include "limbwise/scheme/ed25519_signing.hpp"
#include "limbwise/scheme/signatures.hpp"

namespace limbwise {
namespace detail {

template <class Hash>
struct HashCode {
  using Halves = std::array<Extended<Edwards25519::Field>, 2>;
  template <class File, int Capacity>
  using Signing = detail::Signing<Hash, Capacity>;
  template <class File>
  using Verifying = VerifyingMany<Hash>;
};

}  // namespace detail

/// An implementation of SHA-512. A new object hashes one message, which may be secret: it should wipe that.
template <class Hash>
concept Sha512Like =
    std::default_initializable<Hash> && requires(Hash hash, std::span<const std::uint8_t> piece) {
      hash.update(piece);
      { hash.finish() } -> std::convertible_to<std::array<std::uint8_t, 64>>;
    };

/// RFC 8032's Ed25519, Ed25519ctx and Ed25519ph.
template <Sha512Like Hash>
class Ed25519With : public Signatures<detail::HashCode<Hash>> {
 public:
  using Curve = detail::Edwards25519;

  template <class = detail::ThisFile>
  [[nodiscard]] static Curve::Point base_point() {
    return *Curve::Point::from_affine(detail::Group25519::kBaseX, detail::Group25519::kBaseY);
  }
};

}  // namespace limbwise
