// Multiples of a fixed point on a line, by way of its Edwards form and a table.
#pragma once

#include "limbwise/curve/edwards_form.hpp"
#include "limbwise/curve/fixed_base.hpp"
#include "limbwise/curve/line.hpp"

namespace limbwise::detail {

// Tells one table from another, across files.
template <class Curve, Number Base, Word Factor>
struct TableName {};

namespace {

// The point is Factor times that at u = Base, and has odd order. Scalars have Bits bits.
template <class Curve, Number Base, Word Factor, int Bits>
class Generator {
  using F = typename Curve::Field;
  static constexpr F kU = element_of<F>(value_of(Base));
  static constexpr EdwardsForm<F> kForm{ModelOf<Curve>::kValue.link(), kU};
  static constexpr int kA = kForm.a();
  using Fixed = FixedBase<F, kA, Bits>;
  using Table = typename Fixed::Table;

 public:
  static Projective<F> one(const Words<Bits>& scalar) { return u_of(Fixed::one(table(), scalar)); }

  static void many(Quotients<F>& quotients, const Words<Bits>* scalars) {
    Fixed::many(table(), scalars, quotients.size(),
                [&](int i, const Extended<F>& products) { quotients.set(i, u_of(products)); });
  }

 private:
  static const Table& table() { return initialize_once<Table, TableName<Curve, Base, Factor>>(build); }

  static Projective<F> u_of(const Extended<F>& products) {
    return kForm.u_of(Edwards<kA>::sum_of(products, table().scaled_d).y);
  }

  static void build(void* storage) {
    const Projective<F> fraction = kForm.y_of(plain_multiple(ModelOf<Curve>::kValue, Integer(Factor), kU));
    const F y = fraction.x / fraction.z;
    const F d = kForm.d();
    const F x = sqrt_ratio(1 - square(y), kA - (d * square(y))).value();
    fill<kA>(*new (storage) Table, Edwards<kA>::from_affine(x, y), d);
  }
};

}  // namespace
}  // namespace limbwise::detail
