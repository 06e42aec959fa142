#include "trust/trial.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <random>
#include <string_view>

#include "trust/machine.hpp"

namespace limbwise::trust {
namespace {

constexpr std::size_t kSlots = 12;
constexpr std::size_t kSlotBytes = std::size_t{512} * 1024;
constexpr std::size_t kMargin = 64;
constexpr const char* kNoCall = "it made no call";

std::vector<Operation>& enrolled() {
  static std::vector<Operation> all;
  return all;
}

// The same for each of a thread's trials, so that their addresses can be compared.
std::span<std::uint8_t> slot(std::size_t index) {
  thread_local const std::array<GuardedPages<kSlotBytes>, kSlots> slots{};
  return slots.at(index).bytes();
}

}  // namespace

struct Trial {
  const Operation& operation;
  const Setting& setting;
  std::mt19937_64 random{setting.secrets + setting.salt};
  std::uint8_t kept_bits = setting.secrets >= kRandom ? 0xff : 0;
  std::uint8_t set_bits = setting.secrets == kOnes ? 0xff : 0;
  std::vector<std::span<std::uint8_t>> margins;
  std::size_t allocated = 0;
  bool executing = false;
  const char* problem = kNoCall;
  std::uint64_t digest = 0xcbf2'9ce4'8422'2325;
};

namespace {

constinit thread_local Trial* current = nullptr;
// Where the calls under test allocate.
constinit thread_local std::span<std::uint8_t> heap;

void* allocate(std::size_t size, std::size_t alignment) {
  if (current == nullptr || !current->executing)
    return std::aligned_alloc(alignment, (size + alignment) & (0 - alignment));
  if (!current->operation.allocates) fail(*current, "it allocates");
  const std::size_t start = (current->allocated + alignment - 1) & (0 - alignment);
  current->allocated = start + size;
  return &heap[start];
}

void release(void* block) {
  if (std::less<>()(block, heap.data()) || !std::less<>()(block, heap.data() + heap.size())) std::free(block);
}

}  // namespace

Enrolled::Enrolled(std::span<const Operation> operations) noexcept {
  enrolled().insert(enrolled().end(), operations.begin(), operations.end());
  std::ranges::sort(enrolled(), {},
                    [](const Operation& operation) { return std::string_view(operation.name); });
}

const std::vector<Operation>& operations() { return enrolled(); }

void declassify(const void* address, std::size_t size) { mark_public(address, size); }

std::size_t batch_size(const Trial& trial) { return trial.setting.batch; }

void* reserve(Trial& trial, std::size_t size, std::size_t alignment) {
  const std::span<std::uint8_t> pages = slot(1 + (trial.margins.size() / 2));
  const std::size_t after = trial.setting.offset & (0 - alignment);
  const std::span<std::uint8_t> painted = pages.last(kMargin + size + after);
  std::ranges::fill(painted, kPaint);
  trial.margins.insert(trial.margins.end(), {painted.first(kMargin), painted.last(after)});
  return painted.data() + kMargin;
}

// A trace may cover this, so it does not branch on the kind of secret.
void draw_secret(Trial& trial, void* bytes, std::size_t size) {
  for (std::uint8_t& byte : std::span(static_cast<std::uint8_t*>(bytes), size))
    byte = static_cast<std::uint8_t>((trial.random() & trial.kept_bits) | trial.set_bits);
  mark_secret(bytes, size);
}

void execute(Trial& trial, void (*call)(const void*), const void* closure, bool result_in_registers) {
  if (trial.problem == kNoCall) trial.problem = nullptr;
  trial.executing = true;
  trial.setting.around({.function = call, .closure = closure, .result_in_registers = result_in_registers});
  trial.executing = false;
}

// FNV-1a.
void absorb(Trial& trial, const void* result, std::size_t size) {
  mark_public(result, size);
  for (const std::uint8_t byte : std::span(static_cast<const std::uint8_t*>(result), size))
    trial.digest = (trial.digest ^ byte) * 0x100'0000'01b3;
}

void fail(Trial& trial, const char* reason) { trial.problem = reason; }

void sample_timing_mode() {
  if (current->executing && lacks_timing_mode()) fail(*current, "the CPU's timing mode is not set");
}

Outcome attempt(const Operation& operation, const Setting& setting) {
  heap = slot(0);
  Trial trial{.operation = operation, .setting = setting, .margins = {}};
  current = &trial;
  operation.body(trial);
  current = nullptr;
  for (const auto margin : trial.margins) {
    if (std::ranges::count(margin, kPaint) != std::ssize(margin)) fail(trial, "it wrote outside a buffer");
  }
  return {.digest = trial.digest, .problem = trial.problem == nullptr ? "" : trial.problem};
}

}  // namespace limbwise::trust

// The system's randomness is one more secret of the trial's.
extern "C" int getentropy(void* buffer, std::size_t size) {
  limbwise::trust::draw_secret(*limbwise::trust::current, buffer, size);
  return 0;
}

// Weak, since TSan brings its own.
[[gnu::weak]] void* operator new(std::size_t size) {
  return limbwise::trust::allocate(size, alignof(std::max_align_t));
}
[[gnu::weak]] void* operator new(std::size_t size, std::align_val_t alignment) {
  return limbwise::trust::allocate(size, static_cast<std::size_t>(alignment));
}
[[gnu::weak]] void operator delete(void* block) noexcept { limbwise::trust::release(block); }
[[gnu::weak]] void operator delete(void* block, std::size_t /*size*/) noexcept {
  limbwise::trust::release(block);
}
[[gnu::weak]] void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
  limbwise::trust::release(block);
}
[[gnu::weak]] void operator delete(void* block, std::size_t /*size*/,
                                   std::align_val_t /*alignment*/) noexcept {
  limbwise::trust::release(block);
}
