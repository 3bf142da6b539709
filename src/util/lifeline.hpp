#pragma once

#include <sys/types.h>

namespace belay {

/// Signals a process group if we die while this object lives, even by SIGKILL, which is how Codex
/// ends the hooks of an interrupted turn.
class Lifeline {
 public:
  Lifeline(pid_t group, int signal);
  Lifeline(const Lifeline&) = delete;
  ~Lifeline();

 private:
  pid_t watcher_ = -1;
  int held_end_ = -1;
};

}  // namespace belay
