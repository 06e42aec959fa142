// One-time initialisation that survives fork.
//
// A function-local static with a dynamic initialiser does not: a child that is forked while another thread
// holds its guard waits for that thread forever.
#pragma once

#include <new>

#include "limbwise/core/linkage.hpp"

#ifdef LIMBWISE_POSIX
#include <unistd.h>

#include <ctime>
#endif

namespace limbwise::detail {

using Initializer = void (*)(void* storage);

#ifdef LIMBWISE_POSIX
// A state is 0 at first, then the ID of the process in which a thread runs the initialiser, and then this.
inline constexpr pid_t kInitialized = -1;

namespace {

// Waits for a thread of this process. Restarts the work of an ancestor's thread, which fork did not copy.
[[gnu::noinline, gnu::cold]] inline void run_once(pid_t& state, Initializer initialize, void* storage) {
  for (pid_t owner = 0; (owner = __atomic_load_n(&state, __ATOMIC_ACQUIRE)) != kInitialized;) {
    if (const pid_t process = getpid(); owner == process) {
      const timespec interval{0, 20'000};
      nanosleep(&interval, nullptr);
    } else if (__atomic_compare_exchange_n(&state, &owner, process, false, __ATOMIC_ACQUIRE,
                                           __ATOMIC_RELAXED)) {
      initialize(storage);
      __atomic_store_n(&state, kInitialized, __ATOMIC_RELEASE);
    }
  }
}

}  // namespace
#endif

// The Value that `initialize` constructs at the first call. All files that name the same Owner share it.
template <class Value, class Owner>
LIMBWISE_INLINE const Value& initialize_once(Initializer initialize) {
  alignas(Value) static constinit unsigned char storage[sizeof(Value)]{};
#ifdef LIMBWISE_POSIX
  static constinit pid_t state = 0;
  if (__atomic_load_n(&state, __ATOMIC_ACQUIRE) != kInitialized) run_once(state, initialize, storage);
#else
  [[maybe_unused]] static const bool kInitialized = (initialize(storage), true);
#endif
  return *__builtin_launder(reinterpret_cast<const Value*>(storage));
}

namespace {

// The result of a lambda without captures, which runs at the first call.
template <class Compute>
LIMBWISE_INLINE const auto& compute_once(Compute /*compute*/) {
  using Value = decltype(Compute{}());
  return initialize_once<Value, Compute>([](void* storage) { new (storage) Value(Compute{}()); });
}

}  // namespace
}  // namespace limbwise::detail
