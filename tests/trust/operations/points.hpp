// The calls of any Edwards curve.
#pragma once

#include "trust/operation.hpp"

namespace limbwise::trust {
namespace {

template <class Curve>
struct PointCalls {
  using Point = typename Curve::Point;

  // Half of all encodings are points, so that one of four mostly is.
  static Point& point(Trial& t) {
    Point& found = kept(t, [] { return Point(); });
    for (int i = 0; i < 4; ++i) {
      auto bytes = drawn<typename Curve::Bytes>(t);
      bytes.back() &= 0x80;
      found = Point::from_bytes(bytes).value_or(found);
    }
    return found;
  }

  static void multiply(Trial& t) {
    const Point& p = point(t);
    run(t, [&, &scalar = secret<typename Curve::Scalar>(t)] { return p.multiply(scalar); });
  }

  template <std::size_t More = 0>
  static void multi_multiply(Trial& t) {
    const auto points =
        made(t, batch_size(t) + More, [&p = point(t)](std::size_t /*i*/) { return p = p.doubled(); });
    const auto scalars =
        made(t, points.size(), [&](std::size_t /*i*/) { return drawn<typename Curve::Scalar>(t); });
    run(t, [&] { return Curve::multi_multiply_vartime(scalars, points); });
  }

  static void sums_and_encodings(Trial& t) {
    const Point& p = point(t);
    run(t, [&, &q = point(t)] {
      const auto [x, y] = (p.doubled() - q).affine();
      const Point sum = Point::from_affine(x, y).value_or(p) + Point::from_bytes(q.to_bytes()).value_or(p);
      return select(q.is_identity(), -sum, sum == p + p ? sum : Point());
    });
  }
};

}  // namespace
}  // namespace limbwise::trust
