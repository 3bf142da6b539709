// The inside of `Bash(...)`.
#pragma once

#include "shell/script.hpp"

namespace belay {

/// As written: the words in their order, with `*` for any text. For `allow`.
bool matches_exactly(std::string_view pattern, const shell::Command& command);

/// Also in any other spelling of the same command: flags bundled, abbreviated, reordered or by
/// their other name, and the program by its path. For everything that restricts.
bool matches_in_effect(std::string_view pattern, const shell::Command& command);

}  // namespace belay
