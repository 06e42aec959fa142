// Large sums against Boost, by every method.
#include "limbwise/big_uint.hpp"

#include <catch2/catch_test_macros.hpp>

#include "support/each_engine.hpp"
#include "support/oracle.hpp"

namespace limbwise::test {
namespace {

template <int Bits, int Radix>
class Sums {
  using N = BigUint<Bits, Radix>;

 public:
  // For each limb's sum: generate, propagate or neither.
  void every_pattern() {
    static_assert(N::kLimbs == 8);
    for (int pattern = 0; pattern < 6561; ++pattern)
      check_pattern([rest = pattern](int /*limb*/) mutable { return std::exchange(rest, rest / 3) % 3; },
                    pattern / 7 % 2);
  }

  void long_chains() {
    for (int start = 0; start < N::kLimbs; start += 1 + (N::kLimbs / 9)) {
      for (const int end : {start + 1, (start + N::kLimbs) / 2, N::kLimbs}) {
        const auto kind = [&](int limb) {
          return limb > start && limb < end ? kPropagates
                                            : static_cast<int>(limb == start || random_() % 2 == 0);
        };
        check_pattern(kind, 0);
      }
    }
    for (const int carry : {0, 1}) {
      check_pattern([](int /*limb*/) { return kPropagates; }, carry);
      // A sum that equals its operand has not wrapped.
      check(two_to(Bits) / 3, 0, carry);
    }
  }

  // Also subtracts the complement, whose borrows follow the same pattern.
  static void check(const Big& x, const Big& y, int carry) {
    const Big sum = x + y + carry;
    const N operands[] = {number(x), number(y), number(two_to(Bits) - 1 - y), number(sum % two_to(Bits))};
    const bool carries = sum >= two_to(Bits);
    check_by<Addition::automatic>(operands, carry, carries);
    check_by<Addition::chain>(operands, carry, carries);
    check_by<Addition::kogge_stone>(operands, carry, carries);
    check_by<Addition::population_count>(operands, carry, carries);
    if constexpr (Radix < 64) check_by<Addition::saturating>(operands, carry, carries);
  }

 private:
  static constexpr int kPropagates = 2;

  static N number(const Big& value) {
    const auto bytes = to_bytes<typename N::Bytes>(value);
    return *N::from_bytes(std::span(bytes));
  }

  template <Addition Method>
  static void check_by(const N (&operands)[4], int carry, bool carries) {
    const auto& [x, y, complement, expected] = operands;
    const Choice in = Choice::from_bit(static_cast<Word>(carry));
    N sum;
    N difference = x;
    const bool right = static_cast<bool>(sum.template assign_sum<Method>(x, y, in)) == carries &&
                       static_cast<bool>(difference.template assign_difference<Method>(difference, complement,
                                                                                       !in)) != carries &&
                       sum.to_bytes() == expected.to_bytes() && difference.to_bytes() == expected.to_bytes();
    if (!right)
      FAIL("method " << static_cast<int>(Method) << " on " << std::hex << from_bytes(x.to_bytes()) << " and "
                     << from_bytes(y.to_bytes()));
  }

  void check_pattern(auto kind_of, int carry) {
    Big x;
    Big y;
    for (int limb = 0; limb < N::kLimbs; ++limb) {
      const Word ones = detail::low_mask(std::min(Radix, Bits - (limb * Radix)));
      const int kind = kind_of(limb);
      // Half of the sums are as close to propagating as they can be.
      const Word left = std::clamp<Word>(random_() & ones, kind == 1 ? 1 : 0, kind == 0 ? ones - 1 : ones);
      const Word distance = random_() % 2 == 0 ? 0 : random_();
      Word right = ones - left;
      if (kind == 0) right -= 1 + (distance % right);
      if (kind == 1) right += 1 + (distance % left);
      x += left * two_to(limb * Radix);
      y += right * two_to(limb * Radix);
    }
    check(x, y, carry);
  }

  Random random_ = seeded_random();
};

void check_sums(Isa isa) {
  const Isa before = active_isa();
  if (!set_isa(isa)) return;
  Sums<512, 64>().every_pattern();
  Sums<416, 52>().every_pattern();
  Sums<4096, 64>().long_chains();
  Sums<1217, 64>().long_chains();
  Sums<2048, 43>().long_chains();
  Sums<700, 63>().long_chains();
  // The paper's example 1, twice over so that it fills any vector.
  Sums<128, 16>::check(Big("0x4e202710c350ea604e202710c350ea60"), Big("0x4e2027103caf15a04e2027103caf15a0"),
                       0);
  CHECK(BigUint<64, 16>(0x4e202710c350ea60) + 0x4e2027103caf15a0 == 0x9c404e2100000000);
  std::printf("ran sums %s\n", name(active_isa()).data());
  set_isa(before);
}

LIMBWISE_TEST_ON_EACH_ISA("sums with every pattern of carries", check_sums)

TEST_CASE("operators wrap around and compare") {
  using N = BigUint<130>;
  CHECK(from_bytes((N(5) - 6).to_bytes()) == two_to(130) - 1);
  CHECK(N(-1) + 1 == 0);
  CHECK(BigUint<100, 52>(-3) + 5 == 2);
  CHECK((N(5) < 6 && N(6) > 5 && N(5) <= 5 && N(5) >= 5 && !(N(-1) < 0) && N(5) != 6));
  CHECK((select(Choice::from_bit(1), N(1), 2) == 1 && select(Choice(), N(1), 2) == 2));
  CHECK((N(4).bit(2) && !N(4).bit(1) && !N(-1).bit(130)));
}

TEST_CASE("bytes are read in either order, unless they are too many or too large") {
  using N = BigUint<20>;
  const std::vector<std::uint8_t> bytes{1, 2, 0x10, 0};
  CHECK(*N::from_bytes(std::span(bytes).first(2)) == 0x201);
  CHECK(*N::from_bytes(std::span(bytes).first(3), std::endian::big) == 0x10210);
  CHECK(*N::from_bytes(std::span(bytes).first(0)) == 0);
  CHECK(!N::from_bytes(std::span(bytes).first(3)));
  CHECK(!N::from_bytes(N::Bytes{0, 0, 0x10}));
  CHECK(!BigUint<24>::from_bytes(bytes));
  CHECK(BigUint<24>::from_bytes({1, 2, 3}).to_bytes(std::endian::big) == N::Bytes{3, 2, 1});
}

}  // namespace
}  // namespace limbwise::test
