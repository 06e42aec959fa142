// Keys and calls without their arithmetic, which one other file compiles. See docs/installing.md.
#pragma once

#include "limbwise/core/supported.hpp"

#include "limbwise/scheme/linked.hpp"

/// Schemes that cost a file almost no time to compile.
namespace limbwise::light {

/// A Diffie-Hellman scheme on an `extern const DiffieHellmanCode`.
template <const auto& Code>
using DiffieHellman = KeyAgreement<detail::LinkedCurve<Code>>;

/// Ed25519 on an `extern const Ed25519Code`.
template <const Ed25519Code& Code>
using Ed25519With = Signatures<detail::LinkedEd25519<Code>>;

// Named for the linker's message when they are missing.
extern const DiffieHellmanCode<32> kIncludeInstantiateX25519HppInOneFile;
extern const DiffieHellmanCode<56> kIncludeInstantiateX448HppInOneFile;
extern const Ed25519Code kIncludeInstantiateEd25519HppInOneFile;

/// One file includes `<limbwise/instantiate/x25519.hpp>`.
using X25519 = DiffieHellman<kIncludeInstantiateX25519HppInOneFile>;
/// One file includes `<limbwise/instantiate/x448.hpp>`.
using X448 = DiffieHellman<kIncludeInstantiateX448HppInOneFile>;
/// One file includes `<limbwise/instantiate/ed25519.hpp>`.
using Ed25519 = Ed25519With<kIncludeInstantiateEd25519HppInOneFile>;

}  // namespace limbwise::light
