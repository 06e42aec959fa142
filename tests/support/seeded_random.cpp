// Apart from the oracle, which the fuzzer links without Catch2.
#include <catch2/catch_get_random_seed.hpp>

#include "support/oracle.hpp"

namespace limbwise::test {

Random seeded_random() { return Random(Catch::getSeed()); }

}  // namespace limbwise::test
