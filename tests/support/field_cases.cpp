#include "support/field_cases.hpp"

#include <catch2/catch_test_macros.hpp>
#include <map>
#include <optional>

namespace limbwise::test {
namespace {

// The textbook algorithms. Each answer is kept, since the same values come up again.
class Roots {
 public:
  explicit Roots(const Big& p) : p_(p), twos_(lsb(p - 1)), odd_((p - 1) >> twos_) {
    if (twos_ == 1) non_square = p - 1;  // an isogeny prime has hundreds of small squares
    while (powm(non_square, (p - 1) / 2, p) == 1) ++non_square;
    of_unity = powm(non_square, odd_, p);
  }

  const Big& inverse(const Big& x) {
    if (!inverses_.contains(x)) inverses_[x] = powm(x, p_ - 2, p_);
    return inverses_[x];
  }

  const std::optional<Big>& even_root(const Big& x) {
    if (!roots_.contains(x)) roots_[x] = tonelli_shanks(x);
    return roots_[x];
  }

  Big non_square = 2;
  Big of_unity;

 private:
  [[nodiscard]] std::optional<Big> tonelli_shanks(const Big& x) const {
    const Big start = powm(x, odd_ / 2, p_);
    Big root = x * start % p_;
    Big error = root * start % p_;
    Big unity = of_unity;
    for (auto order = twos_; order > 1; --order) {
      if (powm(error, Big(1) << (order - 2), p_) != 1) {
        root = root * unity % p_;
        error = error * unity * unity % p_;
      }
      unity = unity * unity % p_;
    }
    if (root * root % p_ != x) return {};
    return root % 2 == 0 ? root : p_ - root;
  }

  Big p_;
  std::size_t twos_;
  Big odd_;
  std::map<Big, Big> inverses_;
  std::map<Big, std::optional<Big>> roots_;
};

}  // namespace

FieldCases::FieldCases(const detail::Shape& prime, std::size_t count)
    : p_(modulus(prime)), size_(static_cast<std::size_t>(prime.bits + 7) / 8) {
  Random random = seeded_random();
  REQUIRE(powm(Big(2), p_ - 1, p_) == 1);
  const auto append = [&](Encoded& bytes, const Big& value) {
    bytes.resize(bytes.size() + size_);
    export_bits(value, bytes.end() - static_cast<std::ptrdiff_t>(size_), 8, false);
  };
  append(too_large, p_);
  append(too_large, two_to(8 * static_cast<int>(size_)) - 1);
  long_bytes.assign((3 * size_) + 21, 0xff);
  for (std::size_t i = 0; i < size_; ++i)
    long_bytes[static_cast<std::size_t>(random()) % long_bytes.size()] = static_cast<std::uint8_t>(random());

  Roots roots(p_);
  const Big special[] = {0, 1, p_ - 1, 4, roots.non_square, roots.of_unity};
  const bool all = p_ < 256;
  for (std::size_t i = 0; i < (all ? p_ * p_ : count); ++i) {
    const Big drawn = i < std::size(special) ? special[i] : skewed_value(random, prime);
    const Big other = i % 8 == 7 ? drawn : skewed_value(random, prime);
    const Big x = (all ? i / p_ : drawn) % p_;
    const Big y = (all ? Big(i) : other) % p_;
    append(xs, x);
    append(ys, y);
    const Big results[] = {x + y,
                           x - y,
                           x * y,
                           x * x,
                           -3 * x,
                           x * 0xffffffff,
                           x * x - y * y + 7,
                           x % 2 == 1 ? x : y,
                           roots.inverse(x),
                           roots.even_root(x).value_or(1),
                           y == 0 && x != 0 ? 1 : roots.even_root(x * roots.inverse(y) % p_).value_or(1),
                           roots.even_root(x) ? 1 : 0,
                           powm(x, 65537, p_)};
    for (std::size_t formula = 0; formula < expected_.size(); ++formula)
      append(expected_[formula], reduce(results[formula], p_));
  }
}

void FieldCases::check(std::size_t formula, const Encoded& results) const {
  REQUIRE(results.size() == xs.size());
  const auto at =
      static_cast<std::size_t>(std::ranges::mismatch(results, expected_[formula]).in1 - results.begin());
  if (at == results.size()) return;
  const auto value = [&](const Encoded& bytes) {
    return from_bytes(std::span(bytes).subspan(at - (at % size_), size_));
  };
  FAIL("formula " << formula << " of item " << at / size_ << " modulo " << p_ << ", x = " << value(xs)
                  << ", y = " << value(ys) << ": " << value(results) << " should be "
                  << value(expected_[formula]));
}

void FieldCases::check_reduced(const Encoded& result) const {
  CHECK(from_bytes(result) == from_bytes(long_bytes) % p_);
}

}  // namespace limbwise::test
