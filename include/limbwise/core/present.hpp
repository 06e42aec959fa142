// Fills a std::optional without a function that the linker could share: see linkage.hpp.
#pragma once

#include <optional>

namespace limbwise::detail {
namespace {

// The constructors that copy the value are instantiated on an internal type.
template <class Value>
std::optional<Value> present(const Value& value) {
  struct Own {
    operator Value() const { return *copied; }  // NOLINT(google-explicit-constructor)
    const Value* copied;
  };
  return std::optional<Value>(std::in_place, Own{&value});
}

}  // namespace
}  // namespace limbwise::detail
