#include "limbwise/catalogue.hpp"

#include "support/single_checks.hpp"

namespace limbwise::test {
namespace {

using namespace primes;

// The length and a remainder tell a prime from its neighbours.
template <class P>
void check_prime(int bits, int remainder) {
  CHECK(P::kBits == bits);
  CHECK(modulus(P::kShape) % 1000003 == remainder);
  check_single_elements<P>();
}

TEST_CASE("each prime of the catalogue is prime, and its field matches the oracle") {
  check_prime<p127_1>(127, 1512);
  check_prime<p251_9>(251, 911139);
  check_prime<p255_19>(255, 578307);
  check_prime<p266_3>(266, 408093);
  check_prime<p336_3>(336, 87127);
  check_prime<p383_187>(383, 9039);
  check_prime<p414_17>(414, 698559);
  check_prime<p444_17>(444, 178553);
  check_prime<p448_224_1>(448, 863017);
  check_prime<p452_3>(452, 713782);
  check_prime<p506_45>(506, 997389);
  check_prime<p510_75>(510, 958824);
  check_prime<p512_569>(512, 835018);
  check_prime<p521_1>(521, 819262);
  check_prime<p255_31>(255, 578295);
  check_prime<NIST256>(256, 916552);
  check_prime<NIST384>(384, 391518);
  check_prime<GM270>(270, 337117);
  check_prime<GM378>(378, 913843);
  check_prime<SIDH434>(434, 502447);
  check_prime<SIDH503>(503, 747206);
  check_prime<SIDH610>(610, 946891);
  check_prime<SIDH751>(751, 77442);
  check_prime<MFP4>(254, 598132);
  check_prime<SQIsign251>(251, 69465);
  check_prime<MFP4096>(4095, 29436);
  check_prime<CSIDH511>(511, 726991);
  check_prime<brainpoolP256>(256, 515763);
  check_prime<order25519>(253, 824272);
  check_prime<order448>(446, 817071);
  check_prime<secp256k1_p>(256, 201261);
  check_prime<secp256k1_n>(256, 163442);
  check_prime<BN254_p>(254, 471137);
  check_prime<BN254_r>(254, 604939);
  check_prime<BLS12_381_p>(381, 204007);
  check_prime<BLS12_381_r>(255, 305145);
}

}  // namespace
}  // namespace limbwise::test
