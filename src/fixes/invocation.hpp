// What makes two commands the same one, and how their runs may still differ.
#pragma once

#include "shell/script.hpp"

namespace belay::fixes {

/// The tool itself, out of `python -m`, `uv run`, `npx`, `bundle exec` and the like.
shell::Command unwrapped(shell::Command command);

/// Equal whatever its launcher, variables, flags and redirections, unless a flag dodges the work.
std::string command_key(const shell::Command& command);

/// A fingerprint for each of those that could be a fix: a variable, `sudo`, a launcher, a flag.
Strings manner_of(const shell::Command& command);

/// As it could be typed again.
std::string written_out(const shell::Command& command);

}  // namespace belay::fixes
