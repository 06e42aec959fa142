// A Diffie-Hellman scheme's function on bytes, with RFC 7748's encoding.
#pragma once

#include "limbwise/curve/generator.hpp"
#include "limbwise/scheme/clamping.hpp"

namespace limbwise::detail {

namespace {

// The batch calls take secret_at(i) and u_at(i), and call deliver(i, result) only when they have read those.
template <class Curve, Group Claimed, Strategy How>
class RawFunction {
  using F = typename Curve::Field;
  using Bytes = typename F::Bytes;
  using Value = Words<F::kBits>;
  static constexpr const auto& kModel = ModelOf<Curve>::kValue;
  using Model = std::remove_cvref_t<decltype(kModel)>;
  static constexpr Clamp kRule = kOrders<Curve, Claimed>.clamp;
  using Clamped = Clamping<kRule>;

 public:
  static F multiply(const Bytes& secret, const Bytes& u) { return by_ladder<0>(secret, decode(u)); }

  template <class SecretAt, class PointAt, class Deliver>
  static void multiply_many(std::size_t count, const SecretAt& secret_at, const PointAt& u_at,
                            const Deliver& deliver) {
    many_by_ladder<0>(count, secret_at, [&](std::size_t i) { return decode(u_at(i)); }, deliver);
  }

  static F multiply_base(const Bytes& secret) {
    if constexpr (kTabled) {
      typename Clamped::Short scalar = Clamped::without_step(secret.data());
      Projective<F> point = Tabled::one(scalar);
      wipe_local(scalar);
      return take_quotient(point);
    } else {
      return by_ladder<kSmallBase>(secret, base());
    }
  }

  template <class SecretAt, class Deliver>
  static void multiply_base_many(std::size_t count, const SecretAt& secret_at, const Deliver& deliver) {
    if constexpr (kTabled) {
      const auto prepare = [&](std::size_t i) { return Clamped::without_step(secret_at(i).data()); };
      for_scalars(count, prepare, deliver,
                  [](Quotients<F>& quotients, const auto* scalars, std::size_t /*first*/) {
                    Tabled::many(quotients, scalars);
                  });
    } else {
      many_by_ladder<kSmallBase>(count, secret_at, [u = base()](std::size_t /*i*/) { return u; }, deliver);
    }
  }

  // What a peer of small order, or a scalar that kills the peer's point, gives.
  static Choice is_degenerate(const F& u) {
    if constexpr (Model::kKummer)
      return u.is_zero() | is_identity(kModel, Projective<F>{.x = u, .z = F::one()});
    return u.is_zero();
  }

 private:
  // A table takes the square of the prime's length: 0.75 MiB here.
  static constexpr bool kTabled = How.table && F::kBits <= 1024;
  static constexpr Word kSmallBase = small_quotient(value_of(Claimed.base), 1);
  // The base times the clamp's step has odd order, even where the base has not.
  using Tabled =
      Generator<Curve, Claimed.base, kOrders<Curve, Claimed>.step(), kRule.top_bit + 1 - kRule.low_bit>;

  static F base() {
    constexpr F kU = kBase<Curve, Claimed>;
    if constexpr (F::kBits > kMaxCheckedBaseBits) {
      if (is_identity(kModel, plain_multiple(kModel, Integer(kOrders<Curve, Claimed>.step()), kU)))
        abort_with(
            "limbwise: the base point has small order. Use a u whose order is a multiple of the large "
            "prime\n");
    }
    return kU;
  }

  static F decode(const Bytes& u) {
    return Access::from_stored<F>(SingleOf<F>::from_plain(Value::load(u.data())));
  }

  static Scalars view(const typename Clamped::Scalar* scalars) {
    return {.bytes = __builtin_bit_cast(const std::uint8_t*, scalars),
            .bits = Clamped::kBits,
            .stride = sizeof *scalars};
  }

  template <Word U>
  static F by_ladder(const Bytes& secret, const F& u) {
    typename Clamped::Scalar scalar = Clamped::whole(secret.data());
    const F multiple = Multiples<Model, How, U>::one(kModel, view(&scalar), u);
    wipe_local(scalar);
    return multiple;
  }

  template <Word U, class SecretAt, class PointAt, class Deliver>
  static void many_by_ladder(std::size_t count, const SecretAt& secret_at, const PointAt& u_at,
                             const Deliver& deliver) {
    const auto prepare = [&](std::size_t i) { return Clamped::whole(secret_at(i).data()); };
    for_scalars(
        count, prepare, deliver, [&](Quotients<F>& quotients, const auto* scalars, std::size_t first) {
          Multiples<Model, How, U>::many(quotients, kModel, view(scalars),
                                         [&](int i) { return u_at(first + static_cast<std::size_t>(i)); });
        });
  }

  template <class Prepare, class Deliver, class Work>
  static void for_scalars(std::size_t count, const Prepare& prepare, const Deliver& deliver,
                          const Work& work) {
    in_chunks<F>(count, [&](std::size_t first, Quotients<F>& quotients) {
      decltype(prepare(first)) scalars[Quotients<F>::kCapacity];
      for (int i = 0; i < quotients.size(); ++i) scalars[i] = prepare(first + static_cast<std::size_t>(i));
      work(quotients, scalars, first);
      quotients.divide([&](int i, const F& u) {
        deliver(first + static_cast<std::size_t>(i), u);
        wipe_local(scalars[i]);
      });
    });
  }
};

// Stands in after a static_assert has failed, so that the first error is the only one.
template <class F>
struct Refused {
  static F multiply(const auto&... /*arguments*/) { return {}; }
  static F multiply_base(const auto&... /*arguments*/) { return {}; }
  static void multiply_many(const auto&... /*arguments*/) {}
  static void multiply_base_many(const auto&... /*arguments*/) {}
  static Choice is_degenerate(const F& /*u*/) { return {}; }
};

}  // namespace
}  // namespace limbwise::detail
