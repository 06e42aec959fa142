// The curve, base point and order of Ed25519.
#pragma once

#include "limbwise/curve/twisted_edwards.hpp"
#include "limbwise/scheme/ed25519_terms.hpp"
#include "limbwise/scheme/hash_many.hpp"

namespace limbwise::detail {

// d is -121665 / 121666.
using Edwards25519 =
    TwistedEdwardsCurve<KnownPrime<"2^255 - 19">, -1,
                        "37095705934669439343138083508754565189542113879843219016388785533085940283555">;

namespace {

struct Group25519 {
  using F = Edwards25519::Field;
  using Model = typename EdwardsModelOf<Edwards25519>::Type;
  using Law = Model::Law;
  using Order = KnownPrime<"2^252 + 27742317777372353535851937790883648493">;
  using Scalar = Field<Order>;
  static constexpr int kCofactorBits = 3;

  // y is 4 / 5.
  static constexpr F kBaseX =
      F::constant<"15112221349535400772501151409588531511454012693041857206046113283949847762202">();
  static constexpr F kBaseY =
      F::constant<"46316835694926478169428394003475163141307993866256225615783033603165251855960">();

  static Extended<F> point() { return Model::from_affine(kBaseX, kBaseY); }

  // What k is the digest of.
  static Pieces challenged(const SignedMessage& message, const std::uint8_t* r, const Bytes32& key) {
    return message.after({r, sizeof(Bytes32)}, key);
  }

  static Scalar reduced(const Digest512& digest) { return Scalar::from_bytes_reduced(digest); }

  static Scalar reduced(const Words<256>& value) {
    return Access::from_stored<Scalar>(SingleOf<Scalar>::from_whole(value));
  }

  template <int Bits>
  static Words<Bits> words(const Scalar& scalar) {
    return slice<0, Bits>(SingleOf<Scalar>::to_plain(Access::stored(scalar)));
  }
};

}  // namespace
}  // namespace limbwise::detail
