// A user's own dispatch through Highway, with limbwise included before it, between its headers or after it.
#ifndef LIMBWISE_PLACE
#define LIMBWISE_PLACE 0
#endif

#if LIMBWISE_PLACE == 0
#include "limbwise/field.hpp"
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "programs/own_highway.cpp"
#include <hwy/foreach_target.h>
#if LIMBWISE_PLACE == 1
#include "limbwise/field.hpp"
#endif
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace user::HWY_NAMESPACE {
namespace {

// Gives the target that it was compiled for, if its sum is right.
std::int64_t sum_of_lanes() {
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::ScalableTag<std::uint32_t> tag;
  const std::size_t lanes = hn::Lanes(tag);
  return hn::ReduceSum(tag, hn::Iota(tag, 1)) == lanes * (lanes + 1) / 2 ? HWY_TARGET : 0;
}

}  // namespace
}  // namespace user::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "limbwise/field.hpp"

namespace user {
namespace {

HWY_EXPORT(sum_of_lanes);

bool own_dispatch_works() {
  bool good = true;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    good = good && HWY_DYNAMIC_DISPATCH(sum_of_lanes)() == target;
  }
  return good;
}

bool limbwise_works() {
  using F = limbwise::Field<limbwise::Prime<"2^61 - 1">>;
  bool good = true;
  for (const limbwise::Isa isa : limbwise::supported_isas()) {
    F xs[8] = {-1, -2, -3, -4, -5, -6, -7, -8};
    good = good && limbwise::set_isa(isa) &&
           limbwise::transform([](const auto& x) { return x * x; }, xs, xs) && xs[7] == 64;
  }
  return good;
}

}  // namespace
}  // namespace user

int main() { return user::own_dispatch_works() && user::limbwise_works() ? 0 : 1; }
#endif
