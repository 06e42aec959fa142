#include "support/lane_checks.hpp"

namespace limbwise::test {
namespace {

using P = Prime<"2^255 - 19">;
using NineLimbs = Representation<9, Radix{85, 3}, Method{.blocks = 3}>;

template <class Rep, Multiplier Unit>
constexpr detail::Format kFormat = detail::kChosen<P, Rep, Unit>.format;

TEST_CASE("2^255 - 19 gets the papers' representations") {
  CHECK(kFormat<Automatic, Multiplier::int64>.limbs == 5);
  CHECK(kFormat<Automatic, Multiplier::ifma>.limbs == 5);
  CHECK(kFormat<Automatic, Multiplier::fma>.limbs == 6);

  constexpr detail::Format kTen = kFormat<Automatic, Multiplier::int32>;
  CHECK(kTen.merged_fold);
  for (int i = 0; i < 10; ++i) CHECK(kTen.width(i) == (i % 2 == 0 ? 26 : 25));

  constexpr detail::Format kNine = kFormat<NineLimbs, Multiplier::int32>;
  CHECK(kNine.karatsuba == 3);
  for (int i = 0; i < 9; ++i) CHECK(kNine.width(i) == (i % 3 == 0 ? 29 : 28));
}

TEST_CASE("each multiplier's own limbs for 2^255 - 19 match the oracle") { check_field_on_lanes<P>("field"); }

TEST_CASE("nine limbs with shared Karatsuba match the oracle") { check_field_on_lanes<P, NineLimbs>(); }

}  // namespace
}  // namespace limbwise::test
