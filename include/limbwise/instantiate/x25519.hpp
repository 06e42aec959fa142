// Compiles light::X25519. Exactly one file of a program includes this.
#pragma once

#include "limbwise/core/supported.hpp"

#include "limbwise/instantiate.hpp"
#include "limbwise/x25519.hpp"

// NOLINTBEGIN(bugprone-throwing-static-initialization,cert-err58-cpp): it is constant
constinit const limbwise::light::DiffieHellmanCode<32>
    limbwise::light::kIncludeInstantiateX25519HppInOneFile = limbwise::instantiate<limbwise::X25519>();
// NOLINTEND(bugprone-throwing-static-initialization,cert-err58-cpp)
