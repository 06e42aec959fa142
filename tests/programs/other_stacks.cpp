// `secretly` zeroizes the user's frames at any depth, and touches no memory beyond the stack that it runs on.
#include <pthread.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>

#include "limbwise/isa.hpp"

namespace {

namespace detail = limbwise::detail;
constexpr std::uint8_t kPaint = 0xa5;
constexpr std::uint8_t kSecret = 0x5e;
constexpr std::size_t kKibibyte = 1024;

alignas(4096) std::array<std::uint8_t, 1024 * kKibibyte> memory;
constexpr std::span kUpper = std::span(memory).last(512 * kKibibyte);
constexpr std::span kLower = std::span(memory).first(64 * kKibibyte);
ucontext_t home;
ucontext_t worker;
ucontext_t fiber;

void prepare(ucontext_t& context, std::span<std::uint8_t> stack, void (*body)(), ucontext_t& next) {
  getcontext(&context);
  context.uc_stack.ss_sp = stack.data();
  context.uc_stack.ss_size = stack.size();
  context.uc_link = &next;
  makecontext(&context, body, 0);
}

void run_on(std::span<std::uint8_t> stack, void (*body)()) {
  memory.fill(kPaint);
  prepare(worker, stack, body, home);
  swapcontext(&home, &worker);
}

// An address may contain single bytes of that value.
bool has_secret() { return !std::ranges::search_n(kUpper, 8, kSecret).empty(); }

bool is_untouched(std::size_t begin, std::size_t end) {
  return std::all_of(&memory[begin], &memory[end], [](std::uint8_t byte) { return byte == kPaint; });
}

template <std::size_t Size>
[[gnu::noinline]] void call_below_secret_frame(void (*next)()) {
  std::uint8_t frame[Size];
  std::ranges::fill(frame, kSecret);
  asm volatile("" : : "r"(frame) : "memory");
  if (next != nullptr) next();
  asm volatile("" : : "r"(frame) : "memory");
}

void record_own_frame() { detail::record_frame(); }

bool detects_a_secret_frame() {
  run_on(kUpper, [] { call_below_secret_frame<kKibibyte>(nullptr); });
  return has_secret();
}

bool zeroizes_user_frames() {
  run_on(kUpper, [] { limbwise::secretly([] { call_below_secret_frame<63 * kKibibyte>(nullptr); }); });
  return !has_secret();
}

bool zeroizes_named_bytes() {
  run_on(kUpper, [] {
    limbwise::secretly<201 * kKibibyte>([] { call_below_secret_frame<200 * kKibibyte>(nullptr); });
  });
  return !has_secret();
}

bool zeroizes_down_to_a_distant_record() {
  run_on(kUpper,
         [] { limbwise::secretly([] { call_below_secret_frame<300 * kKibibyte>(record_own_frame); }); });
  return !has_secret();
}

bool zeroizes_around_a_distant_scope() {
  run_on(kUpper, [] {
    limbwise::secretly([] {
      call_below_secret_frame<300 * kKibibyte>(
          [] { limbwise::secretly([] { call_below_secret_frame<32 * kKibibyte>(nullptr); }); });
    });
  });
  return !has_secret();
}

bool fits_a_small_fiber_with_named_bytes() {
  run_on(kUpper.last(16 * kKibibyte),
         [] { limbwise::secretly<2048>([] { call_below_secret_frame<kKibibyte>(nullptr); }); });
  return !has_secret() && is_untouched(0, memory.size() - (16 * kKibibyte));
}

bool run_on_thread(std::size_t stack_size, void* (*body)(void*)) {
  memory.fill(kPaint);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, kUpper.last(stack_size).data(), stack_size);
  pthread_t thread{};
  void* error = nullptr;
  return pthread_create(&thread, &attributes, body, nullptr) == 0 && pthread_join(thread, &error) == 0 &&
         error == nullptr;
}

void open_scope() {
  limbwise::secretly([] { call_below_secret_frame<kKibibyte>(nullptr); });
}

bool stops_at_the_end_of_a_thread_stack() {
  const auto body = [](void* /*argument*/) -> void* {
    std::uint8_t frame[90 * kKibibyte];
    asm volatile("" : : "r"(frame) : "memory");
    limbwise::secretly([] { call_below_secret_frame<16 * kKibibyte>(nullptr); });
    return nullptr;
  };
  return run_on_thread(128 * kKibibyte, body) && !has_secret() &&
         is_untouched(0, memory.size() - (128 * kKibibyte));
}

// The child's only thread is not on the main stack.
bool stops_there_in_a_forked_child() {
  return run_on_thread(128 * kKibibyte, [](void* /*argument*/) -> void* {
    if (fork() == 0) {
      limbwise::secretly<256 * kKibibyte>([] {});
      _exit(is_untouched(0, memory.size() - (128 * kKibibyte)) ? 0 : 1);
    }
    int status = 0;
    return wait(&status) > 0 && status == 0 ? nullptr : memory.data();
  });
}

bool spares_a_fiber() {
  run_on(kUpper, [] {
    prepare(fiber, kLower, record_own_frame, worker);
    limbwise::secretly([] { detail::call_unrecorded([] { swapcontext(&worker, &fiber); }); });
  });
  return is_untouched(kLower.size(), memory.size() - kUpper.size());
}

template <void (*Handler)()>
void install_handler(std::span<std::uint8_t> stack) {
  stack_t alternate{};
  alternate.ss_sp = stack.data();
  alternate.ss_size = stack.size();
  sigaltstack(&alternate, nullptr);
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) { Handler(); };
  action.sa_flags = SA_ONSTACK;
  sigaction(SIGUSR1, &action, nullptr);
}

void raise_within_scope() {
  limbwise::secretly(
      [] { call_below_secret_frame<kKibibyte>([] { static_cast<void>(std::raise(SIGUSR1)); }); });
}

// The signal stack is smaller than the default region.
template <void (*Handler)()>
bool spares_a_signal_stack() {
  install_handler<Handler>(std::span(memory).subspan(64 * kKibibyte, 40 * kKibibyte));
  run_on(kUpper, raise_within_scope);
  return !has_secret() && is_untouched(0, 64 * kKibibyte) &&
         is_untouched(104 * kKibibyte, memory.size() - kUpper.size());
}

// A page lies between the thread's stack and the signal stack, where a guard page would.
bool spares_an_adjacent_signal_stack() {
  constexpr std::size_t kStackBegin = memory.size() - (128 * kKibibyte);
  const auto body = [](void* /*argument*/) -> void* {
    std::uint8_t frame[64 * kKibibyte];
    asm volatile("" : : "r"(frame) : "memory");
    install_handler<open_scope>(std::span(memory).first(kStackBegin - 4096).last(40 * kKibibyte));
    raise_within_scope();
    return nullptr;
  };
  return run_on_thread(128 * kKibibyte, body) && is_untouched(kStackBegin - 4096, kStackBegin);
}

}  // namespace

int main() {
  int index = 0;
  int failure_count = 0;
  for (const auto check : {detects_a_secret_frame, zeroizes_user_frames, zeroizes_named_bytes,
                           zeroizes_down_to_a_distant_record, zeroizes_around_a_distant_scope,
                           fits_a_small_fiber_with_named_bytes, stops_at_the_end_of_a_thread_stack,
                           stops_there_in_a_forked_child, spares_a_fiber, spares_an_adjacent_signal_stack,
                           spares_a_signal_stack<record_own_frame>, spares_a_signal_stack<open_scope>}) {
    ++index;
    if (check()) continue;
    ++failure_count;
    std::printf("check %d failed\n", index);
  }
  return failure_count;
}
