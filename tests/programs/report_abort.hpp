// Turns an expected abort into a line of output, which ctest can match.
#pragma once

#include <unistd.h>

#include <csignal>

extern "C" inline void report_abort(int /*signal*/) {
  constexpr char kMessage[] = "aborted\n";
  _exit(write(STDERR_FILENO, kMessage, sizeof kMessage - 1) > 0 ? 0 : 1);
}
