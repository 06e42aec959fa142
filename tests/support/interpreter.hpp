// Runs a program as the hardware would, and checks every value against its proved range.
#pragma once

#include "limbwise/plan/program.hpp"
#include "support/oracle.hpp"

namespace limbwise::test {

// Operands and the result are integers: limbs in units of their weight, or plain words. operands[0] is
// operand 1 of the program. Programs with instructions across lanes are not supported.
std::vector<Big> interpret(const detail::Program& program, const detail::Format& format,
                           const std::vector<std::vector<Big>>& operands, bool takes_words, bool gives_words);

}  // namespace limbwise::test
