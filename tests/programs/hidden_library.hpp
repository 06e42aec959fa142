// What hidden_library.cpp exports.
#pragma once

#include "limbwise/field.hpp"

using Element = limbwise::Field<limbwise::Prime<"2^127 - 1">>;

[[gnu::visibility("default")]] void square_all(std::span<Element> elements);
[[gnu::visibility("default")]] limbwise::Isa get_library_isa();
