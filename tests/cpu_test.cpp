// Which CPUs may run secrets on FMA.
#include "limbwise/lanes/cpu.hpp"

#include <catch2/catch_test_macros.hpp>

namespace limbwise::test {
namespace {

#ifdef __x86_64__
bool allows_fma(unsigned family, unsigned model) {
  const unsigned signature = ((family - 0xf) << 20) | ((model >> 4) << 16) | 0xf00 | ((model & 0xf) << 4);
  return detail::has_constant_time_fma(detail::decode_amd_signature(signature));
}

TEST_CASE("FMA sees secrets on Zen 3 to Zen 5 only") {
  CHECK(detail::decode_amd_signature(0x00b40f40).model == 0x44);
  for (const unsigned model : {0x01U, 0x11U, 0x50U, 0xa0U}) CHECK(allows_fma(0x19, model));
  for (const unsigned model : {0x02U, 0x24U, 0x44U, 0x60U, 0x7fU}) CHECK(allows_fma(0x1a, model));
  for (const unsigned model : {0x50U, 0x5fU, 0x80U, 0xafU, 0xc0U, 0xcfU, 0xe0U})
    CHECK(!allows_fma(0x1a, model));
  CHECK(!allows_fma(0x17, 0x31));
  CHECK(!allows_fma(0x1b, 0x01));
}
#endif

}  // namespace
}  // namespace limbwise::test
