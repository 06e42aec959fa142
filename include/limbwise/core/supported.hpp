// Refuses a compiler that cannot build limbwise. Every public header includes this first. Each message is the
// name of a missing file, since only that stops every compiler before a page of further errors.
#pragma once

#if !defined(__GNUC__) && !defined(__clang__)
#include "limbwise: this compiler is not supported. Use g++ 16 or clang 19, or later"
#elif defined(__apple_build_version__) && __clang_major__ < 17
#include "limbwise: this Apple clang is too old. Use that of Xcode 16.3 or later"
#elif defined(__clang__) && !defined(__apple_build_version__) && __clang_major__ < 19
#include "limbwise: this clang is too old. Use clang 19 or later"
#elif !defined(__clang__) && defined(__x86_64__) && __GNUC__ < 16
#include "limbwise: this g++ is too old. Use g++ 16 or later"
#elif !defined(__clang__) && __GNUC__ < 12  // cross toolchains lag behind
#include "limbwise: this g++ is too old. Use g++ 12 or later"
#elif __cplusplus < 202002L
#include "limbwise: C++20 is needed. Compile with -std=c++20"
#elif defined(__MINGW64__) && !defined(__clang__)
#include "limbwise: MinGW's g++ spills vectors to a stack that is not aligned for them. Use clang"
#endif
