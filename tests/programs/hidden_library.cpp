// A shared library that is built with -fvisibility=hidden, for hidden_library_user.cpp.
#include "programs/hidden_library.hpp"

void square_all(std::span<Element> elements) {
  limbwise::transform([](const auto& x) { return square(square(x)) * x; }, elements, elements);
}

limbwise::Isa get_library_isa() { return limbwise::active_isa(); }
