// Keeps code built for one CPU away from callers built for another.
//
// The linker keeps one copy of each inline function, possibly from a file compiled with a higher -march.
// So every function that runs is always inlined, sits in an unnamed namespace, or is a template on an
// internal type such as ThisFile. Data types keep external linkage.
#pragma once

#define LIMBWISE_INLINE [[gnu::always_inline]] inline

// For internal functions that must melt into their flattened caller. Clang's flatten is not recursive and
// needs the help; g++'s is, and always_inline would only upset the order in which it works. Without
// optimisation, inlining would give each temporary a stack slot of its own.
#if defined(__OPTIMIZE__) && defined(__clang__)
#define LIMBWISE_HOT LIMBWISE_INLINE
#else
#define LIMBWISE_HOT inline
#endif

// The same for one call, of a function that a user wrote.
#if defined(__OPTIMIZE__) && defined(__clang__)
#define LIMBWISE_HOT_CALL [[clang::always_inline]]
#else
#define LIMBWISE_HOT_CALL
#endif

// For internal functions on words, which melt into any caller.
#ifdef __OPTIMIZE__
#define LIMBWISE_FLAT LIMBWISE_INLINE
#else
#define LIMBWISE_FLAT inline
#endif

// For a variable that shared libraries built with -fvisibility=hidden must also share.
#ifdef _WIN32
#define LIMBWISE_PROCESS_WIDE
#else
#define LIMBWISE_PROCESS_WIDE [[gnu::visibility("default")]]
#endif

#if defined(__unix__) || defined(__APPLE__)
#define LIMBWISE_POSIX
#endif

namespace limbwise::detail {
namespace {
#ifdef __OPTIMIZE__
inline constexpr bool kOptimised = true;
#else
inline constexpr bool kOptimised = false;
#endif

struct ThisFile {};
}  // namespace
}  // namespace limbwise::detail
