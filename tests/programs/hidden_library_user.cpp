// A library with hidden visibility shares the program's stack mark and its choice of instruction set.
#include "programs/hidden_library.hpp"
#include "programs/stack_probe.hpp"

namespace {
std::array<Element, 16> elements;
}  // namespace

int main() {
  for (const limbwise::Isa isa : limbwise::supported_isas()) {
    if (!limbwise::set_isa(isa) || get_library_isa() != isa) return 1;
    // With no bytes for the user's frames, only those that the library records are zeroized.
    probe::check_stack(
        "transform in a library",
        [] { std::ranges::generate(elements, [] { return Element::random(probe::get_generator()); }); },
        [] { limbwise::secretly<0>([] { square_all(elements); }); });
  }
  return probe::failure_count == 0 ? 0 : 1;
}
