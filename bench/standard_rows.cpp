// The rows that no option chooses.
#include "comparison.hpp"
#include "signatures.hpp"

namespace limbwise::bench {
namespace {

void register_standard_rows() {
  register_peers();
  register_signature_peers();
  register_signatures();
  register_nine_limbs();
  register_own_ladder();
  register_addition();
  register_modulus();
  register_isogenies();
  register_fma_timing();
}

const Rows kRows(register_standard_rows);

}  // namespace
}  // namespace limbwise::bench
