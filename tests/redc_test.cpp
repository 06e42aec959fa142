// Each form of Montgomery's reduction against Boost.
#include <catch2/catch_test_macros.hpp>

#include "limbwise/big_uint.hpp"
#include "limbwise/catalogue/primes.hpp"
#include "support/each_engine.hpp"
#include "support/oracle.hpp"

namespace limbwise::test {
namespace {

std::vector<Big> inputs(const Big& p, int scale) {
  Random random = seeded_random();
  const Big limit = p << scale;
  std::vector<Big> values{0, 1, p, 2 * p, p * p, limit - p, limit - 1};
  for (int i = 0; i < 100; ++i) {
    const Big any = from_bytes(random_bytes<std::array<std::uint8_t, 200>>(random)) % limit;
    values.push_back(any);
    values.push_back(limit - 1 - (any >> (scale + 8)));
  }
  return values;
}

template <class P, Redc... Method>
void check_prime() {
  constexpr int kScale = 64 * detail::words_for(P::kBits);
  const Big p = modulus(P::kShape);
  const Big factor = two_to(-kScale, p);
  using Double = BigUint<2 * kScale>;
  for (const Big& t : inputs(p, kScale)) {
    INFO(std::hex << t << " modulo " << p);
    const auto number = Double::from_bytes(to_bytes<typename Double::Bytes>(t));
    for (const auto& result : {montgomery_reduce<P, Method>(number)...})
      CHECK(from_bytes(result->to_bytes()) == t * factor % p);
  }
  const auto too_large = Double::from_bytes(to_bytes<typename Double::Bytes>(p * two_to(kScale)));
  CHECK(!(montgomery_reduce<P, Method>(too_large).has_value() || ...));
}

template <class P>
void check_all_four() {
  check_prime<P, Redc::existing_generic, Redc::existing_specific, Redc::proposed_generic,
              Redc::proposed_specific>();
}

TEST_CASE("every reduction, with and without ADX") {
  const Isa before = active_isa();
  for (const Isa isa : {Isa::scalar, before}) {
    set_isa(isa);
    check_all_four<primes::SIDH434>();
    check_all_four<primes::SIDH503>();
    check_all_four<primes::SIDH610>();
    check_all_four<primes::SIDH751>();
    check_all_four<primes::p448_224_1>();
    check_prime<primes::CSIDH511, Redc::existing_generic, Redc::proposed_generic>();
    check_prime<primes::NIST256, Redc::existing_specific, Redc::proposed_generic>();
  }
}

TEST_CASE("the paper's examples 2 and 3, in radix 16") {
  using Toy = detail::MontgomeryMethods<Prime<"62207">, false, 4>;
  const Big p = 62207;
  const auto both = [](const Big& t) {
    return std::array{from_words(Toy::reduce<Redc::proposed_generic>(to_words<32>(t))),
                      from_words(Toy::reduce<Redc::proposed_specific>(to_words<32>(t)))};
  };
  CHECK(both(100'000'000) == std::array<Big, 2>{56200, 56200});
  for (const Big& t : inputs(p, 16)) {
    for (const Big& result : both(t)) CHECK((result < 2 * p && result % p == t * two_to(-16, p) % p));
  }
}

}  // namespace
}  // namespace limbwise::test
