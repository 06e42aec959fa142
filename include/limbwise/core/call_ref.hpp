// A borrowed callable, for calls between files.
#pragma once

#include "limbwise/core/linkage.hpp"

namespace limbwise::detail {

template <class Signature>
class CallRef;

template <class Result, class... Argument>
class CallRef<Result(Argument...)> {
 public:
  template <class Call>
  // NOLINTNEXTLINE(google-explicit-constructor): it is a parameter type
  LIMBWISE_INLINE CallRef(const Call& call) : call_(&call), invoke_(invoke<Call>) {}

  LIMBWISE_INLINE Result operator()(Argument... arguments) const { return invoke_(call_, arguments...); }

 private:
  template <class Call>
  static Result invoke(const void* call, Argument... arguments) {
    return (*static_cast<const Call*>(call))(arguments...);
  }

  const void* call_;
  Result (*invoke_)(const void*, Argument...);
};

}  // namespace limbwise::detail
