// Diffie-Hellman on a Montgomery curve or a Kummer line.
#pragma once

#include "limbwise/scheme/key_agreement.hpp"
#include "limbwise/scheme/raw_function.hpp"

namespace limbwise {
namespace detail {

template <class Curve, Group Claimed, Strategy How>
struct CurveCode {
  using Multiple = typename Curve::Field;
  static constexpr std::size_t kSize = sizeof(typename Multiple::Bytes);
  using Checked = std::bool_constant<report_group<fault_of_group<Curve, Claimed>()>()>;
  template <class File>
  using Raw = std::conditional_t<Checked::value, RawFunction<Curve, Claimed, How>, Refused<Multiple>>;
};

}  // namespace detail

/// Each Curve and Group has key types of its own.
template <class OwnCurve, Group Claimed, Strategy How = Strategy{}>
class DiffieHellman : public KeyAgreement<detail::CurveCode<OwnCurve, Claimed, How>> {
 public:
  using Curve = OwnCurve;
  static constexpr Group kGroup = Claimed;
  /// The same function by other means. Its keys are other types, with the same bytes.
  template <Strategy Other>
  using With = DiffieHellman<Curve, Claimed, Other>;
};

}  // namespace limbwise
