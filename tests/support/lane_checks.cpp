#include "support/lane_checks.hpp"

#include <cmath>

namespace limbwise::test {
namespace {

// Words laid out as lanes see them.
class Rows {
 public:
  Rows(int rows, int stride)
      : stride_(static_cast<std::size_t>(stride)), words_(stride_ * static_cast<std::size_t>(rows)) {}
  Word& at(int row, int lane) {
    return words_[(static_cast<std::size_t>(row) * stride_) + static_cast<std::size_t>(lane)];
  }
  Word* data() { return words_.data(); }

 private:
  std::size_t stride_;
  std::vector<Word> words_;
};

// Fills one lane and returns its value.
Big fill_limbs(Rows& rows, int lane, const detail::Format& format, Random& random) {
  const std::vector<Big> limbs = extreme_limbs(random, format, detail::settled_bounds(format));
  for (int i = 0; const Big& limb : limbs) {
    rows.at(i, lane) = format.floating()
                           ? std::bit_cast<Word>(std::ldexp(static_cast<double>(limb), format.weight(i)))
                           : static_cast<Word>(limb);
    ++i;
  }
  return value_of_limbs(format, limbs);
}

}  // namespace

void check_lanes(const LaneArithmetic& arithmetic) {
  const detail::Format& format = arithmetic.format;
  const Big p = modulus(format.prime);
  const int words = detail::words_for(format.prime.bits);
  const Big unscale = two_to(-format.scale(), p);
  const Big unstore = two_to(-format.prime.stored_scale(), p);
  Random random = seeded_random();
  for (int round = 0; round < 96 / arithmetic.lanes; ++round) {
    Rows x_limbs(format.limbs, arithmetic.stride);
    Rows y_limbs(format.limbs, arithmetic.stride);
    Rows values(words, arithmetic.stride);
    Rows results(kFormulaCount * words, arithmetic.stride);
    std::vector<std::array<Big, kFormulaCount>> expected;
    for (int lane = 0; lane < arithmetic.lanes; ++lane) {
      const Big x = fill_limbs(x_limbs, lane, format, random) * unscale % p;
      const Big y = fill_limbs(y_limbs, lane, format, random) * unscale % p;
      const Big stored = skewed_value(random, format.prime);
      const Big z = stored * unstore % p;
      for (int i = 0; i < words; ++i) values.at(i, lane) = word_of(stored, i);
      expected.push_back(
          {z, x, x + y, x - y, x * y, x * x, x * kSmallFactor, 64 * x * (y - x), (x + z) * (z - y)});
    }
    arithmetic.evaluate(results.data(), x_limbs.data(), y_limbs.data(), values.data());
    for (int lane = 0; const auto& in_lane : expected) {
      for (int formula = 0; const Big& value : in_lane) {
        Big result;
        for (int i = 0; i < words; ++i) result += results.at((formula * words) + i, lane) * two_to(64 * i);
        if (result >= p || (result * unstore - value) % p != 0)
          FAIL("formula " << formula << ", lane " << lane << ", p = " << p);
        ++formula;
      }
      ++lane;
    }
  }
}

}  // namespace limbwise::test
