// The calls of any field.
#pragma once

#include <tuple>

#include "trust/operation.hpp"
// clang-format off
#include "limbwise/field.hpp"
// clang-format on

namespace limbwise::trust {
namespace {

template <class E>
LIMBWISE_HOT auto ring_formula(E x, E y) {
  swap(is_odd(x), x, y);
  return settle(select(equal(x, y) | is_zero(y), -x, lazy_square(as_factor(x)) - (x * y)) + times<121666>(y));
}

template <class E, class Exponent>
LIMBWISE_HOT auto power_formula(const E& x, const E& y, const Exponent& exponent) {
  const E root = sqrt(x).value_or(sqrt_ratio(y, x).value_or(y));
  return settle(select(is_square(y), root, pow<3>(root)) * pow(x, exponent) / y);
}

template <class Z>
LIMBWISE_HOT Z extension_formula(const Z& z) {
  return select(is_square(z), sqrt(z).value_or(conjugate(z)), square(z)) / (z + norm(z));
}

template <class F>
struct FieldCalls {
  using Exponent = std::array<std::uint8_t, 2>;

  static void arithmetic(Trial& t) {
    const F& x = element<F>(t);
    run(t, [&, &y = element<F>(t)] { return x == x + 1 ? x : ring_formula(x, y); });
  }

  static void powers(Trial& t) {
    const F& x = element<F>(t);
    const F& y = element<F>(t);
    const auto& small = secret<std::int8_t>(t);
    run(t, [&, &exponent = secret<Exponent>(t)] { return power_formula(x, y, exponent) + pow(x, small); });
  }

  static void conversions(Trial& t) {
    const auto& small = secret<int>(t);
    run(t, [&, &bytes = secret<typename F::Bytes>(t)] {
      const F x =
          F::from_bytes(bytes, std::endian::big).value_or(F::from_bytes_reduced(bytes, std::endian::big));
      return (x + F(small) + F::random()).to_bytes(std::endian::big);
    });
  }

  static void extension(Trial& t) {
    const F& x = element<F>(t);
    run(t, [&, &y = element<F>(t)] { return extension_formula(Fp2(x, y)); });
  }

  static void extension_power(Trial& t) {
    const F& x = element<F>(t);
    const F& y = element<F>(t);
    run(t, [&, &exponent = secret<Exponent>(t)] { return pow<-5>(pow(Fp2(x, y), exponent)); });
  }

  static void inverses(Trial& t) {
    run_into<F>(t, [xs = elements<F>(t)](auto out) { return inverse_batch(out, xs); });
  }

  static void arithmetic_on_lanes(Trial& t) {
    const auto xs = elements<F>(t);
    run_into<F>(t, [&, ys = elements<F>(t)](auto out) {
      return transform([](const auto& x, const auto& y) { return ring_formula(x, y); }, out, xs, ys);
    });
  }

  static void powers_on_lanes(Trial& t) {
    const auto xs = elements<F>(t);
    const auto ys = elements<F>(t);
    run_into<F>(t, [&, exponents = secrets<Exponent>(t)](auto out) {
      return transform([](const auto&... operands) { return power_formula(operands...); }, out, xs, ys,
                       exponents);
    });
  }

  static void extension_on_lanes(Trial& t) {
    const auto zs = batch(t, [&] {
      const F real = drawn_element<F>(t);
      return Fp2(real, drawn_element<F>(t));
    });
    run_into<Fp2<F>>(t, [&, exponents = secrets<Exponent>(t)](auto out) {
      const auto formula = [](const auto& z, const auto& exponent) {
        return pow(extension_formula(z), exponent);
      };
      return inverse_batch(out, zs) && transform(formula, out, out, exponents);
    });
  }

  static void quads(Trial& t) {
    const auto xs = made(t, 8, [&](std::size_t /*i*/) { return drawn_element<F>(t); });
    const auto choices =
        made(t, 8, [&](std::size_t /*i*/) { return Choice::from_bit(drawn<std::uint8_t>(t)); });
    const auto formula = [](const auto& x, const auto& choice) {
      return std::tuple(shuffle_either<Lanes{1, 0, 3, 2}, Lanes{}>(
                            choice, add_scaled<-1, 0, 1, 2>(
                                        hadamard(x), blend<0, 1, 1, 0>(x, scale_lanes<2, 1, 0, -1>(x)))),
                        choice ^ is_odd(x));
    };
    run(t, [&]() -> bool { return transform_quads(formula, std::tie(xs, choices), xs, choices); });
    record(t, xs);
    record(t, choices);
  }

  static void packed(Trial& t) {
    run_into<F>(t, [xs = elements<F>(t)](auto out) {
      Packed lanes(xs);
      const auto formula = [](const auto& x) {
        sample_timing_mode();
        return x + x;
      };
      return transform(formula, lanes, lanes) && lanes.copy_to(out);
    });
  }
};

}  // namespace
}  // namespace limbwise::trust
