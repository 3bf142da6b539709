#include "util/lifeline.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

namespace belay {

Lifeline::Lifeline(pid_t group, int signal) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) return;
  watcher_ = fork();
  if (watcher_ == 0) {
    setsid();
    close(ends[1]);
    // Nothing is ever written, so the read ends when we do.
    char nothing = 0;
    if (read(ends[0], &nothing, 1) == 0) kill(-group, signal);
    _exit(0);
  }
  close(ends[0]);
  held_end_ = ends[1];
}

Lifeline::~Lifeline() {
  if (watcher_ > 0) {
    kill(watcher_, SIGKILL);
    waitpid(watcher_, nullptr, 0);
  }
  close(held_end_);
}

}  // namespace belay
