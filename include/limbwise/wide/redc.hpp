// Montgomery's reduction modulo a declared prime, by a method of your choice.
#pragma once

#include "limbwise/field/montgomery_methods.hpp"
#include "limbwise/wide/big_uint.hpp"

namespace limbwise {

/// t / R modulo the prime, where R is 2^64 for each of the prime's words. Empty unless t is below p R.
template <class P, Redc Method, class = detail::ThisFile>
auto montgomery_reduce(const BigUint<128 * detail::words_for(P::kBits)>& t) {
  constexpr int kBits = 64 * detail::words_for(P::kBits);
  static_assert(detail::require_prime<P>());
  using detail::Access;
  using Plain = detail::MontgomeryMethods<P, false>;
  static_assert(Plain::applies(Method),
                "limbwise: this reduction does not apply to this prime. Use Redc::existing_generic");
  constexpr Redc kMethod = Plain::applies(Method) ? Method : Redc::existing_generic;
  const auto loose =
      detail::uses_adx()
          ? detail::MontgomeryMethods<P, detail::kMayHaveAdx>::template reduce<kMethod>(Access::stored(t))
          : Plain::template reduce<kMethod>(Access::stored(t));
  auto upper = detail::slice<kBits, kBits>(Access::stored(t));
  return Maybe<BigUint<kBits>>(Access::from_stored<BigUint<kBits>>(
                                   detail::slice<0, kBits>(detail::subtract_once(loose, Plain::kPrime))),
                               Choice::from_bit(detail::subtract_from(upper, Plain::kPrime)));
}

}  // namespace limbwise
