// The planner is ordinary code, so here it runs at run time, on far more fields than could be compiled. The
// modulus need not be prime for that.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <memory>
#include <set>
#include <typeinfo>

#include "limbwise/plan/choose.hpp"
#include "limbwise/plan/spills.hpp"
#include "support/interpreter.hpp"

namespace limbwise::test {
namespace {

using namespace detail;
using Limbs = std::vector<Big>;

constexpr int kMostBits = 1024;

// Stand for operands whose bounds are known only at run time.
struct First {
  static inline Bounds kBounds;  // NOLINT(readability-identifier-naming): the name that build() reads
};
struct Second {
  static inline Bounds kBounds;  // NOLINT(readability-identifier-naming)
};

int between(Random& random, int low, int high) { return std::uniform_int_distribution(low, high)(random); }

// The most values that are alive at once.
int registers_of(const Program& program) {
  std::set<Reg> alive;
  std::size_t most = 0;
  for (int i = program.size - 1; i > 0; --i) {
    alive.erase(i);
    alive.insert({program.code[i].a, program.code[i].b, program.code[i].c, kZero});
    most = std::max(most, alive.size() - 1);
  }
  return static_cast<int>(most);
}

class FieldCheck {
 public:
  FieldCheck(const Format& format, Random& random)
      : format_(format),
        random_(random),
        p_(modulus(format.prime)),
        settled_(settled_bounds(format)),
        unscale_(two_to(-format.scale(), p_)) {}

  void run() {
    INFO("0x" << std::hex << p_ << std::dec << " on multiplier " << static_cast<int>(format_.multiplier)
              << ", " << format_.limbs << " limbs of " << format_.radix_numerator << '/'
              << format_.radix_denominator << ", " << format_.carry_chains << " chains, " << format_.karatsuba
              << " blocks");
    const auto product = [](const Big& x, const Big& y) { return x * y; };
    const auto difference = [](const Big& x, const Big& y) { return x - y; };
    const Bounds columns = check<operation::Multiply>(settled_, product);
    const Bounds wide = check<operation::Subtract>(settled_, difference);
    check<operation::Add>(settled_, [](const Big& x, const Big& y) { return x + y; });
    check<operation::Square>(settled_, [](const Big& x) { return x * x; });
    check<operation::MultiplySmall<0xfffffffb>>(settled_, [](const Big& x) { return x * 0xfffffffb; });
    check<operation::Multiply>(wide, product, false);
    const Bounds widest = check<operation::Subtract>(columns, difference, false);
    for (const Bounds& bounds : {columns, wide, widest})
      REQUIRE(within(check<operation::Settle>(bounds, [](const Big& x) { return x; }), settled_));
    check<operation::MultiplySmall<21>>(settled_, [](const Big& x) { return x * 21; });
    Bounds storable = settled_;
    const auto program = std::make_unique<Program>(format_.multiplier);
    const double growth = Planner(*program, format_).storage_limit() / std::ranges::max(settled_);
    for (int i = 0; i < storable.size; ++i) storable[i] = std::floor(storable[i] * growth);
    REQUIRE(within(check<operation::Settle>(storable, [](const Big& x) { return x; }), settled_));
    check_encoding();
  }

  void check_spills(const Program& program, const std::vector<Limbs>& operands) {
    if (program.size > kMostToSpill) return;
    const int registers = between(random_, 5, 16);
    const auto spilt =
        std::make_unique<Spilt>(Spilt{.program = Program(format_.multiplier), .slot_count = 0});
    const Spilling spilling(*spilt, program, registers);
    REQUIRE(spilt->program.proved);
    // An instruction's own operands may come straight from memory.
    REQUIRE(registers_of(spilt->program) <= registers + 2);
    REQUIRE(interpret(spilt->program, format_, operands, false, false) ==
            interpret(program, format_, operands, false, false));
  }

 private:
  // Returns the result's bounds. Unless the proof is `required` it may refuse, but must not be wrong.
  template <class Operation, class Oracle>
  Bounds check(const Bounds& bounds, const Oracle& oracle, bool required = true) {
    constexpr bool kUnary = std::invocable<Oracle, Big>;
    First::kBounds = Second::kBounds = bounds;
    const auto built = [&] {
      if constexpr (kUnary) {
        return std::make_unique<Built>(build<Operation, First>(format_));
      } else {
        return std::make_unique<Built>(build<Operation, First, Second>(format_));
      }
    }();
    INFO(typeid(Operation).name());
    REQUIRE((built->program.proved || !required));
    if (!built->program.proved) return settled_;
    for (int round = 0; round < 8; ++round) {
      const Limbs x = extreme_limbs(random_, format_, bounds);
      const Limbs y = extreme_limbs(random_, format_, bounds);
      Big error = value(interpret(built->program, format_, {x, y}, false, false));
      if constexpr (kUnary) {
        error -= oracle(value(x));
      } else {
        error -= oracle(value(x), value(y));
      }
      REQUIRE(error % p_ == 0);
      if (round == 0) check_spills(built->program, {x, y});
    }
    return built->bounds;
  }

  void check_encoding() {
    constexpr int kWords = words_for(kMostBits);
    First::kBounds = settled_;
    const auto decoding = std::make_unique<Built>(build<operation::Decode, RawWords<kWords>>(format_));
    const auto encoding = std::make_unique<Built>(build<operation::Encode, First>(format_));
    REQUIRE((decoding->program.proved && encoding->program.proved && within(decoding->bounds, settled_)));
    const auto encode = [&](const Limbs& limbs) {
      Big stored;
      for (int i = 0; const Big& word : interpret(encoding->program, format_, {limbs}, false, true))
        stored += word * two_to(64 * i++);
      return stored;
    };
    for (int round = 0; round < 12; ++round) {
      const int loose_bits = format_.prime.stored_bits() - format_.prime.bits;
      const Big stored = skewed_value(random_, format_.prime) + ((random_() & low_mask(loose_bits)) * p_);
      Limbs words;
      for (int i = 0; i < kWords; ++i) words.emplace_back(word_of(stored, i));
      const Limbs decoded = interpret(decoding->program, format_, {words}, true, false);
      const Big scale = two_to(format_.prime.stored_scale());
      REQUIRE((value(decoded) * scale - stored) % p_ == 0);
      REQUIRE(encode(decoded) == stored % p_);
      const Limbs extreme = extreme_limbs(random_, format_, settled_);
      REQUIRE(encode(extreme) == reduce(value(extreme) * scale, p_));
    }
  }

  [[nodiscard]] Big value(const Limbs& limbs) const { return value_of_limbs(format_, limbs) * unscale_; }

  Format format_;
  Random& random_;
  Big p_;
  Bounds settled_;
  Big unscale_;
};

// An odd number, of any of the shapes that the planner tells apart.
class Modulus {
 public:
  Modulus(Random& random, int bits) {
    const auto below = [&](int length) {
      return (skewed_value(random, AllOnes::kShape) + random()) % two_to(length);
    };
    const auto power = [&] { return two_to(between(random, 1, bits - 1)); };
    Big value = two_to(bits);
    switch (random() % 6) {
      case 0:
        value -= below(between(random, 1, std::min(random() % 4 == 0 ? 70 : 10, bits - 1)));
        break;
      case 1:
        value -= (random() % 2 == 0 ? two_to(bits / 2) : power()) + 1;
        break;
      case 2:
        value += power() - power() - power() + (random() % 2 == 0 ? 1 : -1);
        break;
      case 3:
        value -= below(bits - 1) * power() % two_to(bits - 1) + 1;
        break;
      case 4:
        value = value / 2 + below(bits / 2);
        break;
      default:
        value -= below(bits - 1);
    }
    value = (value - 1) % two_to(bits) | two_to(bits - 1) | 1;
    for (int i = 0; i < words_for(bits); ++i) words_.push_back(word_of(value, i));
  }

  [[nodiscard]] Shape shape() const { return shape_of(words_.data(), static_cast<int>(words_.size())); }

 private:
  using AllOnes = KnownPrime<"2^1279 - 1">;
  std::vector<Word> words_;
};

// Returns whether any candidate was proved.
bool check_first_that_closes(const Candidates& candidates, Random& random) {
  const auto* const found = std::ranges::find_if(candidates.formats, closes);
  if (found == candidates.formats.end()) return false;
  Format format = *found;
  format.goal = random() % 2 == 0 ? Goal::latency : Goal::throughput;
  format.carry_chains = carry_chains(format, static_cast<Carry>(random() % 4));
  FieldCheck(format, random).run();
  return true;
}

TEST_CASE("every multiplier unrolls any modulus, around each limb boundary") {
  const Multiplier multiplier =
      GENERATE(Multiplier::int64, Multiplier::int32, Multiplier::ifma, Multiplier::fma);
  Random random = seeded_random();
  for (int round = 0; round < 400; ++round) {
    const int widest = max_radix(multiplier, false) - between(random, 0, 2);
    const int boundary = std::max(2, (between(random, 0, 520 / widest) * widest) + between(random, -4, 2));
    const Modulus odd(random,
                      round % 2 == 0 ? boundary : between(random, 2, round % 4 == 1 ? 70 : kMostBits));
    const Shape prime = odd.shape();
    if (prime.bits > max_unrolled_bits(multiplier, prime.folds())) continue;
    INFO("0x" << std::hex << modulus(prime) << " on " << static_cast<int>(multiplier));
    // Doubles run out of room for a large c, and of exponent for a long trinomial. Then they loop.
    REQUIRE((check_first_that_closes(automatic_candidates(prime, multiplier, {}, false), random) ||
             (multiplier == Multiplier::fma && (prime.c > 1000 || (prime.middle != 0 && prime.bits > 480)))));
  }
}

TEST_CASE("every multiplier has proved loops for any length") {
  const Multiplier multiplier = GENERATE(Multiplier::int32, Multiplier::ifma, Multiplier::fma);
  Random random = seeded_random();
  for (int round = 0; round < 100; ++round) {
    const Modulus odd(random, round == 0 ? kMaxPrimeBits : between(random, 20, kMaxPrimeBits));
    INFO("0x" << std::hex << modulus(odd.shape()) << " on " << static_cast<int>(multiplier));
    const Candidates candidates = automatic_candidates(odd.shape(), multiplier, {}, true);
    const auto* const found = std::ranges::find_if(candidates.formats, closes);
    REQUIRE(found != candidates.formats.end());
    REQUIRE(found->weight(found->limbs) >= odd.shape().bits + kSpareBitsInLoops);
    for (int kind = 0; kind <= static_cast<int>(BlockPrograms::Kind::add_back); ++kind)
      REQUIRE(BlockPrograms(*found).build(static_cast<BlockPrograms::Kind>(kind)).program.proved);
  }
}

TEST_CASE("doubles take three blocks for four, with each even number of limbs") {
  Random random = seeded_random();
  for (int limbs = 2; limbs <= 14; limbs += 2) {
    for (const int bits : {(40 * limbs) - 1, 42 * limbs, (43 * limbs) + 1}) {
      const Integer odd = Integer::power_of_two(bits) - Integer(1 + (2 * (random() % 8)));
      std::vector<Word> words(static_cast<std::size_t>(odd.size()));
      for (int i = 0; Word & word : words) word = odd.word(i++);
      Candidates candidates;
      candidates.add_methods(
          with_limbs(shape_of(words.data(), odd.size()), Multiplier::fma, limbs, bits + (bits % 2), limbs),
          {.product = Product::karatsuba});
      REQUIRE(candidates.formats.size == 1);
      REQUIRE(candidates.formats[0].toeplitz());
      CHECK(check_first_that_closes(candidates, random));
    }
  }
}

TEST_CASE("a format whose product fits, but not its square, is passed over") {
  Random random = seeded_random();
  constexpr Shape kOdd = KnownPrime<"2^257 - 147">::kShape;
  CHECK(check_first_that_closes(automatic_candidates(kOdd, Multiplier::fma, {}, false), random));
}

TEST_CASE("the most limbs fit the planner's lists") {
  Random random = seeded_random();
  Candidates dense;
  dense.add_methods(with_limbs(KnownPrime<"3^484 + 2">::kShape, Multiplier::fma, 28, 28, 1), {});
  CHECK(check_first_that_closes(dense, random));
  constexpr Shape kLong = KnownPrime<"2^2281 - 1">::kShape;
  Format full = with_limbs(kLong, Multiplier::ifma, kMaxLimbs, kLong.bits, kMaxLimbs);
  full.merged_fold = false;
  CHECK(closes(full));
}

TEST_CASE("a program with spills may exchange its operands, and write them in place") {
  Random random = seeded_random();
  const Format format = with_limbs(KnownPrime<"2^255 - 19">::kShape, Multiplier::int32, 10, 51, 2);
  const auto program = std::make_unique<Program>(format.multiplier);
  const Planner planner(*program, format);
  const Regs x = load_limbs(planner, 1, settled_bounds(format));
  const Regs y = load_limbs(planner, 2, settled_bounds(format));
  Regs result = carry(planner, multiply(planner, x, y));
  result[0] = result[5] = x[9];
  result[9] = x[0];
  result[3] = result[4];
  for (int i = 0; i < result.size; ++i) program->output(0, i, result[i]);
  for (int round = 0; round < 20; ++round) {
    const Bounds bounds = settled_bounds(format);
    FieldCheck(format, random)
        .check_spills(*program,
                      {extreme_limbs(random, format, bounds), extreme_limbs(random, format, bounds)});
  }
}

TEST_CASE("limbs of 61 bits without a spare bit take the largest small factor") {
  Random random = seeded_random();
  Candidates candidates;
  candidates.add_methods(with_limbs(KnownPrime<"0x4000000000000000000000067d77b794b7f6fedc7e4c7f">::kShape,
                                    Multiplier::int64, 3, 61, 1),
                         {});
  CHECK(check_first_that_closes(candidates, random));
}

TEST_CASE("a chosen representation and method are refused or exact") {
  const Multiplier multiplier =
      GENERATE(Multiplier::int64, Multiplier::int32, Multiplier::ifma, Multiplier::fma);
  Random random = seeded_random();
  for (int accepted = 0; accepted < 300;) {
    const Modulus odd(random, between(random, 5, 600));
    const int denominator = between(random, 1, 4);
    const int numerator = between(random, 8 * denominator, 64 * denominator);
    const int limbs = ((odd.shape().bits * denominator) + numerator - 1) / numerator;
    if (limbs > kMaxLimbs) continue;
    Candidates candidates;
    candidates.add_methods(with_limbs(odd.shape(), multiplier, limbs, numerator, denominator),
                           {.product = static_cast<Product>(random() % 4),
                            .blocks = between(random, 0, 1) * between(random, 2, 4)});
    accepted += check_first_that_closes(candidates, random) ? 1 : 0;
  }
}

}  // namespace
}  // namespace limbwise::test
