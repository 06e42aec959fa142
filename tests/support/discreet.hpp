// What a secret's type must not let a program do by accident.
#pragma once

#include <concepts>
#include <ostream>

namespace limbwise::test {

template <class Type>
concept Prints = requires(std::ostream& stream, const Type& value) { stream << value; };
template <class Type>
concept Orders = requires(const Type& value) { value < value; };

template <class Type>
inline constexpr bool kIsDiscreet = !Prints<Type> && !Orders<Type> && !std::equality_comparable<Type>;

static_assert(Prints<int> && Orders<int>);

}  // namespace limbwise::test
