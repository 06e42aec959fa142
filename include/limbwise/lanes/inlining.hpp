// Runs a short program within its caller, however often a file uses it.
#pragma once

#include <utility>

#include "limbwise/core/word.hpp"

namespace limbwise::detail {
namespace {

#if defined(__x86_64__) && defined(__clang__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
inline constexpr bool kInlinesByPieces = true;
#else
inline constexpr bool kInlinesByPieces = false;
#endif

// Clang inlines this many steps on x86's vectors. It would take fewer of NEON's, which are pairs.
inline constexpr int kStepsInPiece = 24;

template <class Executor, class Kernel, int... Piece, class... Cell>
LIMBWISE_HOT void run_pieces(std::integer_sequence<int, Piece...> /*pieces*/, Cell*... operand) {
  typename Executor::Value registers[Kernel::kBuilt.program.size];
  (Executor::template run_piece<Kernel, Piece * kStepsInPiece>(registers, operand...), ...);
}

// Clang will not inline a whole product that is used twice, and always_inline would put vector code into
// callers that are not built for it. It does inline the pieces, but only a caller that is built for the
// target gains by them. Only such a one can inline the probe.
template <class Executor, class Kernel, class... Cell>
LIMBWISE_HOT void run_inline(Cell*... operand) {
  constexpr int kPieces = (Kernel::kBuilt.program.size + kStepsInPiece - 1) / kStepsInPiece;
  if constexpr (kInlinesByPieces && Executor::kMaxLanes == 1) {
    LIMBWISE_HOT_CALL return Executor::template run<Kernel>(operand...);  // any caller can take scalar code
  } else if constexpr (kInlinesByPieces && kPieces > 2) {
    if (const int probed = Executor::probe(0); __builtin_constant_p(probed))
      return run_pieces<Executor, Kernel>(std::make_integer_sequence<int, kPieces>{}, operand...);
  }
  Executor::template run<Kernel>(operand...);
}

}  // namespace
}  // namespace limbwise::detail
