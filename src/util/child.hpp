// A program whose output is read line by line while it runs.
#pragma once

#include <functional>

#include "util/process.hpp"

namespace belay {

struct Follower {
  /// Written to the program, whose input then stays open. Empty: it has no input.
  std::string input;
  /// Whether its standard error goes to ours or is dropped.
  bool shows_errors = true;
  std::function<void(std::string_view line)> on_line;
  /// Asked a few times a second. True ends the program.
  std::function<bool()> has_had_enough;
};

/// Runs a program in a process group that is ended before this returns. Gives its exit status.
Result<int> follow(const Process& process, const Follower& follower);

/// From now on Ctrl-C, a hang-up or a kill sets `was_interrupted`, which also ends `follow`.
void catch_interrupts();
bool was_interrupted();

}  // namespace belay
