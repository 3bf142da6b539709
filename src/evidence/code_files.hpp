// Which changed files need checking, and finding those that a command changed without saying so.
#pragma once

#include <vector>

#include "core/facts.hpp"
#include "core/project.hpp"
#include "util/process.hpp"

namespace belay {

/// False for prose, pictures, logs and whatever lies outside the project.
bool is_code(const Project& project, std::string_view path);

/// For a path that a shell command named, which may as well be a folder or build output.
bool is_source_file(const Project& project, std::string_view path);

/// Lists the files that git does not ignore, with a NUL after each.
Process file_lister(const Project& project);

/// The turn's known changes, and the files of `listing` that were written in a blind spell.
std::vector<CodeChange> all_changes(const Project& project, const TurnFacts& turn,
                                    std::string_view listing);

}  // namespace belay
