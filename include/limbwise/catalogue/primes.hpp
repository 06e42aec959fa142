// Primes by name: those of the five papers, and others in wide use.
#pragma once

#include "limbwise/field.hpp"

// The tests check each one's primality, so that a program does not pay for the 35 that it leaves unused.
namespace limbwise::primes {

using p127_1 = detail::KnownPrime<"2^127 - 1">;
using p251_9 = detail::KnownPrime<"2^251 - 9">;
/// C25519
using p255_19 = detail::KnownPrime<"2^255 - 19">;
/// PM266
using p266_3 = detail::KnownPrime<"2^266 - 3">;
/// PM336
using p336_3 = detail::KnownPrime<"2^336 - 3">;
/// PM383
using p383_187 = detail::KnownPrime<"2^383 - 187">;
/// C41417
using p414_17 = detail::KnownPrime<"2^414 - 17">;
using p444_17 = detail::KnownPrime<"2^444 - 17">;
/// C448, Goldilocks
using p448_224_1 = detail::KnownPrime<"2^448 - 2^224 - 1">;
using p452_3 = detail::KnownPrime<"2^452 - 3">;
using p506_45 = detail::KnownPrime<"2^506 - 45">;
using p510_75 = detail::KnownPrime<"2^510 - 75">;
/// PM512
using p512_569 = detail::KnownPrime<"2^512 - 569">;
/// NIST521
using p521_1 = detail::KnownPrime<"2^521 - 1">;
using p255_31 = detail::KnownPrime<"2^255 - 31">;
/// P-256
using NIST256 = detail::KnownPrime<"2^256 - 2^224 + 2^192 + 2^96 - 1">;
/// P-384
using NIST384 = detail::KnownPrime<"2^384 - 2^128 - 2^96 + 2^32 - 1">;
using GM270 = detail::KnownPrime<"2^270 - 2^162 - 1">;
using GM378 = detail::KnownPrime<"2^378 - 2^324 - 1">;
/// SIKE p434
using SIDH434 = detail::KnownPrime<"2^216 * 3^137 - 1">;
/// SIKE p503
using SIDH503 = detail::KnownPrime<"2^250 * 3^159 - 1">;
/// SIKE p610
using SIDH610 = detail::KnownPrime<detail::kSidh610>;
/// SIKE p751
using SIDH751 = detail::KnownPrime<detail::kSidh751>;
using MFP4 = detail::KnownPrime<"3 * 67 * 2^246 - 1">;
/// SQIsign level 1
using SQIsign251 = detail::KnownPrime<"5 * 2^248 - 1">;
/// p4095m27l262
using MFP4096 = detail::KnownPrime<detail::kMfp4096>;
/// CSIDH-512, CTIDH-511
using CSIDH511 = detail::KnownPrime<
    "0x65b48e8f740f89bffc8ab0d15e3e4c4ab42d083aedc88c425afbfcc69322c9cda7aac6c567f35507516730cc1f0b4f"
    "25c2721bf457aca8351b81b90533c6c87b">;
using brainpoolP256 =
    detail::KnownPrime<"0xa9fb57dba1eea9bc3e660a909d838d726e3bf623d52620282013481d1f6e5377">;
/// Ed25519 group order
using order25519 = detail::KnownPrime<"2^252 + 27742317777372353535851937790883648493">;
/// Ed448 group order
using order448 =
    detail::KnownPrime<"2^446 - 13818066809895115352007386748515426880336692474882178609894547503885">;
using secp256k1_p = detail::KnownPrime<"2^256 - 2^32 - 977">;
using secp256k1_n = detail::KnownPrime<"2^256 - 432420386565659656852420866394968145599">;
/// alt_bn128 base field
using BN254_p = detail::KnownPrime<"0x30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47">;
/// alt_bn128 scalar field
using BN254_r = detail::KnownPrime<"0x30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001">;
using BLS12_381_p = detail::KnownPrime<
    "0x1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaa"
    "ab">;
using BLS12_381_r = detail::KnownPrime<"0x73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001">;

}  // namespace limbwise::primes
