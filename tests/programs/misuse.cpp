// Misuse must not pass for a result. With an argument, an element is passed to `update` twice. Without,
// nobody looks at a refusal.
#include "limbwise/field.hpp"
#include "programs/report_abort.hpp"

namespace {

struct Square {
  static constexpr void apply(auto& a, const auto& b) { a = a * b; }
};

}  // namespace

int main(int count, char** /*arguments*/) {
  using F = limbwise::Field<limbwise::Prime<"103">>;
  F two[2];
  const F four[4];
  if (std::signal(SIGABRT, report_abort) == SIG_ERR) return 1;
  const auto twice = [](auto x) {
    limbwise::update<Square>(x, std::as_const(x));
    return x;
  };
  limbwise::transform(twice, two, std::span(four).first(count > 1 ? 2 : 4));
  return 1;
}
