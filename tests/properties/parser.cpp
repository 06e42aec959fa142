// The reader of a prime's expression, and the test of its value.
#include <boost/multiprecision/miller_rabin.hpp>

#include "limbwise/plan/prime.hpp"
#include "properties/properties.hpp"

namespace limbwise::test {
namespace {

// Writes an expression by the grammar, in any accepted spelling, and finds its value as it goes.
class Writer {
 public:
  explicit Writer(Input& input) : input_(input) {}

  Big sum(int depth) {
    Big value = product(depth);
    for (std::size_t more = input_.below(3); more > 0; --more) {
      const bool adds = put({"+", "-", "\u2212", "\u2013"}) == 0;
      value = checked(adds ? value + product(depth) : value - product(depth));
    }
    return value;
  }

  std::string text;
  bool too_large = false;

 private:
  Big product(int depth) {
    Big value = power(depth);
    while (input_.below(3) == 1) {
      put({"*", "\u00d7", "\u00b7", "\u22c5"});
      value = checked(value * power(depth));
    }
    return value;
  }

  Big power(int depth) {
    const bool negated = input_.below(8) == 1;
    if (negated) put({"-", "\u2212"});
    Big value =
        depth > 0 && input_.below(4) == 1 ? bracketed(depth - 1) : number(input_.number(input_.below(20)));
    if (input_.below(4) == 1) {
      put({"^", "**"});
      for (Big base = std::exchange(value, 1), left = number(input_.below(256)); left > 0; --left)
        value = checked(value * base);
    }
    return negated ? -value : value;
  }

  Big bracketed(int depth) {
    const std::size_t kind = put({"(", "[", "{"});
    Big value = sum(depth);
    text += ")]}"[kind];
    return value;
  }

  Big number(const Big& value) {
    const bool hex = put({"", "00", "0x", "0X"}) >= 2;
    for (const char digit : value.str(0, hex ? std::ios::hex : std::ios::dec)) {
      text += digit;
      if (input_.below(32) == 1) text += hex ? ' ' : '_';
    }
    return value;
  }

  std::size_t put(std::initializer_list<const char*> spellings) {
    constexpr const char* kSpaces[] = {"", " ", "\r\n", "\u00a0"};
    const std::size_t which = input_.below(spellings.size());
    (text += kSpaces[input_.below(std::size(kSpaces))]) += std::data(spellings)[which];
    return which;
  }

  Big checked(const Big& value) {
    too_large = too_large || abs(value) >= two_to(8192);
    return too_large ? 0 : value;
  }

  Input& input_;
};

Big value_of(const detail::Integer& integer) {
  Big value;
  for (int i = 0; i < integer.size(); ++i) value += integer.word(i) * two_to(64 * i);
  return integer.negative() ? -value : value;
}

void check_primality(const detail::Integer& value) {
  const detail::ValueFault fault = detail::check_prime(value);
  if (value.overflowed() || value.bits() > detail::kMaxTestedBits) return;
  bool prime = fault == detail::ValueFault::none;
  if (prime && detail::trial_division(value) != detail::Trial::prime) {
    const detail::ProbablePrimeTest<detail::kMaxTestedBits> test(value);
    prime = test.strong_to_base_two() && test.strong_lucas();
  }
  Random random(1);
  require(prime == (value_of(value) > 2 && miller_rabin_test(value_of(value), 25, random)),
          "an odd prime is told");
}

}  // namespace

void check_parser(Input input) {
  const bool by_grammar = input.below(2) == 0;
  Writer writer(input);
  const Big expected = by_grammar ? writer.sum(3) : 0;
  const ByteString rest = input.rest();
  const std::string text = by_grammar ? writer.text : std::string(rest.begin(), rest.end());
  const detail::Evaluation read = detail::ExpressionReader(text).evaluate();
  if (read.fault != detail::SyntaxFault::none) {
    require(!by_grammar && read.position >= 1 && read.position <= std::ssize(text) + 1,
            "a fault lies in: " + text);
    return;
  }
  if (by_grammar && !writer.too_large)
    require(!read.value.overflowed() && value_of(read.value) == expected, "Boost agrees on: " + text);
  check_primality(read.value);
}

}  // namespace limbwise::test
