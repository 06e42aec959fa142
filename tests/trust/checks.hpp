// Each check runs one operation on the active engine, and gives what is wrong with it, or nothing.
#pragma once

#include "trust/trial.hpp"

namespace limbwise::trust {

// The least that a thread of musl has.
inline constexpr std::size_t kThreadStack = std::size_t{128} * 1024;

std::string check_taint(const Operation& operation);
std::string check_trace(const Operation& operation);

std::string check_results(const Operation& operation);
std::string check_float_states(const Operation& operation);
std::string check_buffers(const Operation& operation);

std::string check_residue(const Operation& operation);
std::string check_stack(const Operation& operation);
// The most that check_stack has seen, and by which operation.
std::string peak_stack();

// What the scalar engine gives.
std::uint64_t reference_digest(const Operation& operation, const Setting& setting = {});

// The outcome's own problem, or that its results are not the scalar engine's.
std::string compare_with_reference(const Operation& operation, const Setting& setting,
                                   const Outcome& outcome);

// All operations from many threads, which change the engine as they go. It must be the program's first use of
// limbwise.
std::string check_threads(std::span<const Operation> chosen);

}  // namespace limbwise::trust
