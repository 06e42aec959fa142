// A public call, written once for every check: the check decides what its secrets are, where its buffers lie,
// and in what surroundings it runs. Comes before any header of limbwise.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <type_traits>

namespace limbwise::trust {
void declassify(const void* address, std::size_t size);
}
#define LIMBWISE_DECLASSIFY(address, size) limbwise::trust::declassify(address, size)

namespace limbwise::trust {

struct Trial;

// NOLINTNEXTLINE(performance-enum-size): a shorter one would only pad Operation
enum class Promise : std::uintptr_t {
  none,           // its data is public
  constant_time,  // on plain values, and leaves nothing behind inside `secretly`
  cleared,        // constant-time, and leaves nothing on the stack or in registers
};

// For a call whose result may have 16 bytes or fewer. An unoptimised caller copies that through its own
// frame.
#ifdef __OPTIMIZE__
constexpr Promise kClearedIfOptimised = Promise::cleared;
#else
constexpr Promise kClearedIfOptimised = Promise::constant_time;
#endif

struct Operation {
  const char* name;
  Promise promise;
  void (*body)(Trial&);
  bool allocates = false;
};

// Defining one adds a table to the program.
struct Enrolled {
#ifdef LIMBWISE_NEVER_RUN
  constexpr explicit Enrolled(std::span<const Operation> /*operations*/) {}
#else
  explicit Enrolled(std::span<const Operation> operations) noexcept;
#endif
};

// How many items a batch has.
std::size_t batch_size(const Trial& trial);
// Room that lasts as long as the trial.
void* reserve(Trial& trial, std::size_t size, std::size_t alignment);
void draw_secret(Trial& trial, void* bytes, std::size_t size);
void execute(Trial& trial, void (*call)(const void*), const void* closure, bool result_in_registers);
void absorb(Trial& trial, const void* result, std::size_t size);
void fail(Trial& trial, const char* reason);
// Called from within a call, by code of the user's that sees its secrets.
void sample_timing_mode();

// Internal, so that a copy built for another CPU cannot replace them.
namespace {

// Each is make(i).
template <class Make>
auto made(Trial& trial, std::size_t count, const Make& make) {
  using Item = decltype(make(count));
  auto* const items = static_cast<Item*>(reserve(trial, count * sizeof(Item), alignof(Item)));
  for (std::size_t i = 0; i < count; ++i) new (items + i) Item(make(i));
  return std::span<Item>(items, count);
}

template <class Make>
auto batch(Trial& trial, const Make& make) {
  return made(trial, batch_size(trial), [&](std::size_t /*i*/) { return make(); });
}

template <class Item>
std::span<Item> blanks(Trial& trial) {
  return batch(trial, [] { return Item{}; });
}

template <class Make>
auto& kept(Trial& trial, const Make& make) {
  return made(trial, 1, [&](std::size_t /*i*/) { return make(); })[0];
}

// Bytes, or an integer.
template <class Plain>
Plain drawn(Trial& trial) {
  Plain plain;
  draw_secret(trial, &plain, sizeof plain);
  return plain;
}

template <class Plain>
Plain& secret(Trial& trial) {
  return kept(trial, [&] { return drawn<Plain>(trial); });
}

template <class Plain>
std::span<Plain> secrets(Trial& trial) {
  return batch(trial, [&] { return drawn<Plain>(trial); });
}

template <class F>
F drawn_element(Trial& trial) {
  return F::from_bytes_reduced(drawn<typename F::Bytes>(trial));
}

template <class F>
F& element(Trial& trial) {
  return kept(trial, [&] { return drawn_element<F>(trial); });
}

template <class F>
std::span<F> elements(Trial& trial) {
  return batch(trial, [&] { return drawn_element<F>(trial); });
}

// Adds a value, in its one encoding, to the results that engines and builds must agree on.
template <class Value>
void record(Trial& trial, const Value& value) {
  if constexpr (std::is_integral_v<Value>) {
    absorb(trial, &value, sizeof value);
  } else if constexpr (requires { value.to_bytes(); }) {
    record(trial, value.to_bytes());
  } else if constexpr (requires { value.bytes(); }) {
    record(trial, value.bytes());
  } else if constexpr (requires { value.c1; }) {
    record(trial, value.c0);
    record(trial, value.c1);
  } else if constexpr (requires { value.mask(); }) {
    record(trial, value.mask());
  } else if constexpr (requires { value.present(); }) {
    record(trial, value.present());
    record(trial, value.value_or({}));
  } else if constexpr (requires { value.has_value(); }) {
    value.has_value() ? record(trial, *value) : fail(trial, "a result is empty");
  } else if constexpr (requires { value.public_key(); }) {
    record(trial, value.public_key());
  } else if constexpr (requires { value.value(); }) {
    record(trial, value.value());
  } else {
    for (const auto& item : value) record(trial, item);
  }
}

// Runs the call under the check. Its result is built away from the stack, and recorded; a bool must be true.
template <class Call>
void run(Trial& trial, const Call& call) {
  using Result = decltype(call());
  void* const place = reserve(trial, sizeof(Result), alignof(Result));
  const auto closure = [&] { new (place) Result(call()); };
  execute(
      trial, [](const void* erased) { (*static_cast<decltype(&closure)>(erased))(); }, &closure,
      std::is_trivially_copyable_v<Result> && !std::is_same_v<Result, bool> && sizeof(Result) <= 16);
  const Result& result = *static_cast<Result*>(place);
  record(trial, result);
  if constexpr (std::is_same_v<Result, bool>) {
    if (!result) fail(trial, "the call returned false");
  }
  result.~Result();
}

// The same for a call that fills a range.
template <class Item, class Call>
void run_into(Trial& trial, const Call& call) {
  const std::span<Item> out = blanks<Item>(trial);
  run(trial, [&]() -> bool { return call(out); });
  record(trial, out);
}

}  // namespace
}  // namespace limbwise::trust
