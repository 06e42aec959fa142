// A formula of the input's choosing, on single elements and on lanes.
#include "limbwise/field.hpp"
#include "properties/properties.hpp"

namespace limbwise::test {
namespace {

constexpr std::size_t kVariables = 3;
constexpr std::size_t kKinds = 10;
constexpr std::size_t kItems = 8;

struct Assignment {
  std::size_t kind;
  std::size_t to;
  std::size_t x;
  std::size_t y;
};
using Formula = std::span<const Assignment>;

// Sums, and products that are not carried, widen the bounds of what follows.
template <class E>
LIMBWISE_HOT void apply(Formula formula, E (&v)[kVariables]) {
  for (const auto& [kind, to, left, right] : formula) {
    const E x = v[left];
    const E y = v[right];
    E& z = v[to];
    if (kind == 0) z = x + y + z;
    if (kind == 1) z = -x - y;
    if (kind == 2) z = x * y;
    if (kind == 3) z = square(x - y);
    if (kind == 4) z = (x + y + z) * (x - y - z);
    if (kind == 5) z = lazy_product(x, y) - lazy_square(z);
    if (kind == 6) z = times<0xffffffff>(x + y);
    if (kind == 7) z = select(is_odd(x), y, z);
    if (kind == 8) z = select(equal(x, y), x + x, z);
    if (kind == 9) z = inverse(x);
  }
}

Big expected_value(const Big& p, std::size_t kind, const Big& x, const Big& y, const Big& z) {
  if (kind == 9) return powm(x, p - 2, p);
  const Big values[] = {x + y + z,
                        -x - y,
                        x * y,
                        (x - y) * (x - y),
                        (x + y + z) * (x - y - z),
                        x * y - z * z,
                        0xffffffff * (x + y),
                        x % 2 == 1 ? y : z,
                        x == y ? x + x : z};
  return reduce(values[kind], p);
}

template <class P>
void check_field(Input& input, Formula formula) {
  using F = Field<P>;
  const Big p = modulus(P::kShape);
  F operands[kVariables][kItems];
  F expected[kItems];
  for (std::size_t i = 0; i < kItems; ++i) {
    Big v[kVariables];
    F singles[kVariables];
    for (std::size_t k = 0; k < kVariables; ++k) {
      const Big value = input.near(p, sizeof(typename F::Bytes));
      singles[k] = operands[k][i] = F::from_bytes_reduced(to_bytes<typename F::Bytes>(value));
      v[k] = value % p;
    }
    for (const auto& [kind, to, x, y] : formula) v[to] = expected_value(p, kind, v[x], v[y], v[to]);
    apply(formula, singles);
    expected[i] = singles[0] + singles[1] * singles[2];
    require(from_bytes(expected[i].to_bytes()) == (v[0] + v[1] * v[2]) % p,
            "single elements agree with Boost");
  }
  F out[kItems];
  const auto on_lanes = [&](const auto&... operand) {
    std::common_type_t<decltype(operand)...> v[] = {operand...};
    apply(formula, v);
    return v[0] + v[1] * v[2];
  };
  transform(on_lanes, out, operands[0], operands[1], operands[2]);
  require(std::ranges::equal(out, expected), "lanes agree with single elements");
}

}  // namespace

void choose_engine(Input& input) {
  const Isa isa = supported_isas()[input.below(supported_isas().size())];
  set_isa(isa, supported_multipliers(isa)[input.below(supported_multipliers(isa).size())]);
}

void check_formulas(Input input) {
  choose_engine(input);
  const bool folded = input.below(2) == 0;
  std::vector<Assignment> formula(input.below(12));
  for (Assignment& step : formula)
    step = {input.below(kKinds), input.below(kVariables), input.below(kVariables), input.below(kVariables)};
  folded ? check_field<Prime<"2^255 - 19">>(input, formula)
         : check_field<Prime<"48 * 3^76 + 1">>(input, formula);
}

}  // namespace limbwise::test
