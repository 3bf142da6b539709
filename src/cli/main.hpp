#pragma once

#include "util/strings.hpp"

namespace belay {

/// Runs the command that the words after the program's name ask for. Returns the exit status.
int run_command_line(const Strings& words);

}  // namespace belay
