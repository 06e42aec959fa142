// Audits and uses the declarations that examples/find_curve.gp printed.
#include <iostream>

#include "limbwise/curves.hpp"

#ifdef __clang_analyzer__
// The search takes minutes, so clang-tidy reads the file with one of its results.
using FoundLine =
    limbwise::DiffieHellman<limbwise::KummerLine<limbwise::Prime<"2^40 - 213">, 59, 50>,
                            limbwise::Group{
                                .base = 3, .order = "0x1000002173", .cofactor = 16, .twist_cofactor = 8}>;
using FoundCurve = FoundLine;
using Line1 = FoundLine;
using Line5 = FoundLine;
using Line7 = FoundLine;
using Curve3 = FoundLine;
#else
#include "found_curves.inc"
#endif

namespace {

template <class Dh>
bool works() {
  const limbwise::Audit result = limbwise::audit<Dh>();
  std::cout << result;
  const auto alice = Dh::SecretKey::from_bytes({0x10, 0x32, 0x54});
  const auto bob = Dh::SecretKey::from_bytes({0x98, 0xba, 0xdc});
  const auto shared = alice.agree(bob.public_key());
  return result && shared && shared == bob.agree(alice.public_key());
}

}  // namespace

int main() {
  using limbwise::audit;
  // NOLINTBEGIN(misc-redundant-expression): the types are equal only for clang-tidy
  return works<FoundLine>() && works<FoundCurve>() && audit<Line1>() && audit<Line5>() && audit<Line7>() &&
                 audit<Curve3>()
             ? 0
             : 1;
  // NOLINTEND(misc-redundant-expression)
}
