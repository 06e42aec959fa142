// Runs work on secrets, and then zeroizes what the compiler left of them on the stack and in registers.
#pragma once

#include <array>
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>

#include "limbwise/core/bytes.hpp"
#include "limbwise/core/stack_bounds.hpp"
#include "limbwise/core/stack_depth.hpp"
#include "limbwise/lanes/registers.hpp"
#include "limbwise/lanes/timing_mode.hpp"

namespace limbwise {
namespace detail {

// What `secretly` zeroizes for the user's functions, which record no frames. A bare-metal stack is too small
// for any default.
inline constexpr std::size_t kDefaultUserStackBytes = kMeasuresStack ? kStackBudget / 2 : 0;

namespace {

[[gnu::noinline, gnu::no_sanitize_address]] inline void zeroize_stack_down_to(std::uintptr_t deepest) {
  const auto frame = __builtin_bit_cast(std::uintptr_t, __builtin_frame_address(0));
  if (deepest >= frame) return;
  void* const unused = __builtin_alloca(frame - deepest);
  std::memset(unused, 0, frame - deepest);
  asm volatile("" : : "r"(unused) : "memory");
}

// An address within this distance below a scope is on the same stack. One that is further off may be on a
// signal handler's, and only a system call tells.
inline constexpr std::size_t kSameStackBytes = kStackBudget / 4;

// The mark's deepest address, unless a signal handler did arithmetic on its alternate stack. That loses the
// true depth, so the whole budget replaces it.
[[gnu::noinline]] inline std::uintptr_t validate_deep_mark(StackMark mark) {
  const AddressRange signal_stack = get_signal_stack();
  const bool foreign =
      !signal_stack.contains(mark.top) && signal_stack.contains(mark.deepest + kUnrecordedBytes);
  return foreign ? find_address_below(mark.top, kStackBudget - kUnrecordedBytes) : mark.deepest;
}

// Includes `size` bytes below the calling function's frame in what the secret scope zeroizes, if there is
// one.
LIMBWISE_INLINE void record_user_stack([[maybe_unused]] std::size_t size) {
  if constexpr (kMeasuresStack) {
    if (stack_mark.top != 0) record_address(find_address_below(get_stack_pointer(), size));
  }
}

// Zeroizes the stack when it ends, unless an enclosing scope within kSameStackBytes above it will.
class SecretScope {
 public:
  LIMBWISE_INLINE SecretScope() {
    if constexpr (kMeasuresStack) {
      const std::uintptr_t pointer = get_stack_pointer();
      outermost_ = stack_mark.top == 0 || stack_mark.top - pointer >= kSameStackBytes;
      if (!outermost_) return;
      record_frame();  // a more distant scope still zeroizes the frames between the two
      outer_ = stack_mark;
      stack_mark = {.top = pointer, .deepest = pointer};
    }
  }
  SecretScope(const SecretScope&) = delete;
  SecretScope& operator=(const SecretScope&) = delete;
  LIMBWISE_INLINE ~SecretScope() {
    if constexpr (kMeasuresStack) {
      if (!outermost_) return;
      const StackMark mark = stack_mark;
      zeroize_stack_down_to(mark.top - mark.deepest > kSameStackBytes ? validate_deep_mark(mark)
                                                                      : mark.deepest);
      stack_mark = outer_;
    }
  }

  [[nodiscard]] LIMBWISE_INLINE bool outermost() const { return outermost_; }

 private:
  TimingMode mode_;
  StackMark outer_{};
  bool outermost_ = true;
};

template <std::size_t UserBytes, class Work>
[[gnu::noinline]] auto run_in_own_frame(const Work& work) {
  record_frame();
  if constexpr (UserBytes > kUnrecordedBytes) record_user_stack(UserBytes);
  return work();
}

// zeroize_stack_down_to cannot zeroize its own frame, so the work starts below that. So does clear_registers,
// which may push a register first, if only to align the stack.
template <std::size_t UserBytes, class Work>
[[gnu::noinline]] auto run_below_gap(const Work& work, bool outermost) {
  char gap[128];
  asm volatile("" : : "r"(gap) : "memory");
  const struct Epilogue {
    char* gap;
    bool clears;
    LIMBWISE_INLINE ~Epilogue() {
      if (clears) clear_registers();
      asm volatile("" : : "r"(gap) : "memory");  // so that this is no tail call
    }
  } epilogue{gap, outermost};
  return run_in_own_frame<UserBytes>(work);
}

// Inlined, it would count its caller's frame as depth.
template <std::size_t UserBytes, class Work>
[[gnu::noinline]] auto run_in_scope(const Work& work) {
  const SecretScope scope;
  // Without a mark, only the bytes that the user names are known.
  const struct UnmeasuredStack {
    LIMBWISE_INLINE ~UnmeasuredStack() {
      if constexpr (!kMeasuresStack && UserBytes != 0) zeroize_stack_down_to(get_stack_pointer() - UserBytes);
    }
  } unmeasured;
  return run_below_gap<UserBytes>(work, scope.outermost());
}

template <class Result>
concept ReturnedInRegisters = std::is_trivially_move_constructible_v<Result> &&
                              std::is_trivially_destructible_v<Result> && sizeof(Result) <= 16;

// Builds the array from two registers. g++ copies one that ends within a word through a stack temporary.
template <std::size_t... Index>
LIMBWISE_INLINE auto split_words(Word low, Word high, std::index_sequence<Index...> /*bytes*/) {
  return std::array{static_cast<std::uint8_t>((Index < 8 ? low : high) >> (Index % 8 * 8))...};
}

// Returns work(), which runs in the CPU's mode for data-independent timing. Then zeroizes the registers, and
// the stack down to the deepest recorded frame, or to UserBytes below the call if that is deeper.
// A public call whose result can be ReturnedInRegisters is always inlined: returning may copy it to a frame.
template <std::size_t UserBytes = 0, class Work>
LIMBWISE_INLINE auto run_secret(const Work& work) {
  using Result = std::decay_t<decltype(work())>;
  if constexpr (ReturnedInRegisters<Result>) {
    // The frames that zeroize would spill such a result, so it bypasses them through memory.
    union Slot {
      LIMBWISE_INLINE Slot() : words{} {}
      LIMBWISE_INLINE ~Slot() { wipe(*this); }
      Result result;
      Word words[2];
    } slot;
    run_in_scope<UserBytes>([&] { ::new (static_cast<void*>(&slot)) Result(work()); });
    if constexpr (std::is_same_v<Result, std::array<std::uint8_t, sizeof(Result)>>) {
      return split_words(slot.words[0], slot.words[1], std::make_index_sequence<sizeof(Result)>{});
    } else {
      return static_cast<Result&&>(slot.result);
    }
  } else {
    return run_in_scope<UserBytes>(work);
  }
}

/// Returns work(), which it runs in the CPU's mode for data-independent timing. Then zeroizes the registers,
/// and the stack as deep as limbwise's routines went, but at least `UserBytes` bytes, for the work's own
/// frame and the user's other functions. The work must not switch stacks, or leave by longjmp.
template <std::size_t UserBytes = kDefaultUserStackBytes, class Work>
LIMBWISE_INLINE auto secretly(const Work& work) {
  static_assert(UserBytes <= std::size_t{1} << 28,
                "limbwise: secretly cannot zeroize so much. Name at most 256 MiB");
  return run_secret<UserBytes>(work);
}

}  // namespace
}  // namespace detail

using detail::secretly;

}  // namespace limbwise
