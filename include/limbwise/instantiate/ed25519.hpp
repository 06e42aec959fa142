// Compiles light::Ed25519. Exactly one file of a program includes this.
#pragma once

#include "limbwise/core/supported.hpp"

#include "limbwise/ed25519.hpp"
#include "limbwise/instantiate.hpp"

// NOLINTBEGIN(bugprone-throwing-static-initialization,cert-err58-cpp): it is constant
constinit const limbwise::light::Ed25519Code limbwise::light::kIncludeInstantiateEd25519HppInOneFile =
    limbwise::instantiate<limbwise::Ed25519>();
// NOLINTEND(bugprone-throwing-static-initialization,cert-err58-cpp)
