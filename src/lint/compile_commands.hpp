#pragma once

#include "util/process.hpp"

namespace belay::lint {

/// The command in the nearest compile_commands.json, changed to read the file's text from standard
/// input and to write nothing. A header or a new file borrows the flags of its closest neighbour.
std::optional<Process> syntax_only_command(const Strings& folders_above, const std::string& file);

}  // namespace belay::lint
