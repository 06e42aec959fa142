// Observes an abort without ending the test program.
#pragma once

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <string>
#include <string_view>

namespace limbwise::test {

// Whether `call`, in a child process, aborts with a message that contains `expected`.
template <class Call>
bool aborts_with(std::string_view expected, const Call& call) {
  int pipe_ends[2];
  if (pipe(pipe_ends) != 0) return false;
  const pid_t child = fork();
  if (child == 0) {
    const rlimit no_core_file{};
    setrlimit(RLIMIT_CORE, &no_core_file);
    static_cast<void>(std::signal(SIGABRT, SIG_DFL));  // in place of Catch2's handler
    dup2(pipe_ends[1], STDERR_FILENO);
    static_cast<void>(call());
    _exit(0);
  }
  close(pipe_ends[1]);
  std::string message;
  for (char next = 0; read(pipe_ends[0], &next, 1) == 1;) message += next;
  close(pipe_ends[0]);
  int status = 0;
  return waitpid(child, &status, 0) == child && WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT &&
         message.find(expected) != std::string::npos;
}

}  // namespace limbwise::test
