// The calls of any Modulus. The modulus is secret too.
#pragma once

#include <bit>

#include "trust/operation.hpp"

namespace limbwise::trust {
namespace {

template <class N>
N drawn_number(Trial& t) {
  return N::from_bytes(drawn<typename N::Bytes>(t));
}

template <class N>
N& number(Trial& t) {
  return kept(t, [&] { return drawn_number<N>(t); });
}

template <class N>
void convert_number(Trial& t) {
  const auto& small = secret<int>(t);
  run(t, [&, &bytes = secret<typename N::Bytes>(t)] {
    const N x = N::from_bytes(std::span(bytes), std::endian::big).value_or(small);
    const N next = x + 1;
    const N same = x + 0;
    return (x == next || x < same ? N() : x).to_bytes(std::endian::big);
  });
}

template <class M>
struct ModulusCalls {
  using N = typename M::Value;

  static N drawn_odd(Trial& t) {
    auto bytes = drawn<typename N::Bytes>(t);
    bytes[0] |= 3;
    return N::from_bytes(bytes);
  }
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): it is odd
  static M drawn_modulus(Trial& t) { return *M::create(drawn_odd(t)); }
  static M& modulus(Trial& t) {
    return kept(t, [&] { return drawn_modulus(t); });
  }
  static std::span<N> numbers(Trial& t, std::size_t count) {
    return made(t, count, [&](std::size_t /*i*/) { return drawn_number<N>(t); });
  }

  // Calls call(modulus, x, y).
  template <class Call>
  static void run_with(Trial& t, const Call& call) {
    const M& m = modulus(t);
    const N& x = number<N>(t);
    run(t, [&, &y = number<N>(t)] { return call(m, x, y); });
  }

  static void create(Trial& t) {
    run(t, [&odd = kept(t, [&] { return drawn_odd(t); })] { return M::create(odd); });
  }
  template <class Exponent = N>
  static void pow(Trial& t) {
    run_with(t, [&exponent = number<Exponent>(t)](const M& m, const N& x, const N& /*y*/) {
      return m.pow(x, exponent);
    });
  }
  static void pow_small(Trial& t) {
    run_with(t, [&exponent = secret<std::uint16_t>(t)](const M& m, const N& x, const N& /*y*/) {
      return m.pow(x, exponent);
    });
  }
  static void inverse(Trial& t) {
    run_with(t, [](const M& m, const N& x, const N& /*y*/) { return m.inverse(x); });
  }
  template <class Longer>
  static void reduce(Trial& t) {
    run_with(t, [&longer = number<Longer>(t)](const M& m, const N& /*x*/, const N& /*y*/) {
      return m.reduce(longer);
    });
  }
  static void products(Trial& t) {
    run_with(t, [](const M& m, const N& x, const N& y) {
      const auto r = m.to_montgomery(m.mul(x, y));
      return m.from_montgomery(m.sub(m.mul(r, r), m.add(r, r)));
    });
  }

  static void integer_operands(Trial& t) {
    run_with(t, [&small = secret<int>(t)](const M& m, const N& x, const N& /*y*/) {
      return m.mul(m.mul(small, x), m.reduce(small));
    });
  }
  static void pow_of_integer(Trial& t) {
    const M& m = modulus(t);
    const auto& base = secret<std::int64_t>(t);
    run(t, [&, &exponent = secret<std::uint8_t>(t)] { return m.pow(base, exponent); });
  }

  static void pow_batch(Trial& t) {
    const M& m = modulus(t);
    const auto xs = numbers(t, batch_size(t));
    run(t, [&, exponents = numbers(t, xs.size())] { return m.pow_batch(xs, xs, exponents); });
    record(t, xs);
  }
  static void pow_with_moduli(Trial& t) {
    const auto moduli = made(t, 2, [&](std::size_t /*i*/) { return drawn_modulus(t); });
    const auto xs = numbers(t, 2);
    run(t, [&, exponents = numbers(t, 2)] { return M::pow_batch(xs, xs, exponents, moduli); });
    record(t, xs);
  }
  // From 32 on it takes lanes.
  static void mul_batch(Trial& t) {
    const M& m = modulus(t);
    const auto xs = numbers(t, 5 * batch_size(t));
    run(t, [&, ys = numbers(t, xs.size())] { return m.mul_batch(xs, xs, ys); });
    record(t, xs);
  }
};

}  // namespace
}  // namespace limbwise::trust
