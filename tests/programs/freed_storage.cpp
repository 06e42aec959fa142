// Packed zeroizes every block that it frees: when it is destroyed, assigned to, or rearranged.
#include <algorithm>
#include <cstdlib>

#include "limbwise/field.hpp"

namespace {

// Each block's size precedes it.
constexpr std::size_t kHeaderBytes = 64;
int freed_count = 0;
int dirty_count = 0;

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t /*alignment*/) {
  auto* const header =
      static_cast<char*>(std::aligned_alloc(kHeaderBytes, (size | (kHeaderBytes - 1)) + 1 + kHeaderBytes));
  std::memcpy(header, &size, sizeof size);
  return header + kHeaderBytes;
}

[[gnu::noinline]] void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
  char* const bytes = static_cast<char*>(block);
  std::size_t size = 0;
  std::memcpy(&size, bytes - kHeaderBytes, sizeof size);
  ++freed_count;
  dirty_count += std::any_of(bytes, bytes + size, [](char byte) { return byte != 0; }) ? 1 : 0;
  std::free(bytes - kHeaderBytes);
}

int main() {
  namespace lw = limbwise;
  using F = lw::Field<lw::Prime<"2^61 - 1">>;
  std::array<F, 19> elements;
  elements.fill(-1);
  {
    lw::Packed first(elements);
    lw::Packed second = first;
    second = first;
    for (const lw::Isa isa : lw::supported_isas()) {
      lw::set_isa(isa);
      lw::transform([](const auto& x) { return x + x; }, first, second);
    }
  }
  return freed_count >= 3 && dirty_count == 0 ? 0 : 1;
}
