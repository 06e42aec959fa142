// Compiles light::X448. Exactly one file of a program includes this.
#pragma once

#include "limbwise/core/supported.hpp"

#include "limbwise/instantiate.hpp"
#include "limbwise/x448.hpp"

// NOLINTBEGIN(bugprone-throwing-static-initialization,cert-err58-cpp): it is constant
constinit const limbwise::light::DiffieHellmanCode<56> limbwise::light::kIncludeInstantiateX448HppInOneFile =
    limbwise::instantiate<limbwise::X448>();
// NOLINTEND(bugprone-throwing-static-initialization,cert-err58-cpp)
