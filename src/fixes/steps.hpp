// Which commands and edits could be part of a fix, and how surely they concern the set-up.
#pragma once

#include <optional>

#include "core/fixes.hpp"
#include "shell/script.hpp"

namespace belay::fixes {

/// Nothing for prose and scratch files.
std::optional<FixStep> step_of_edit(const std::string& path, const std::string& root);

/// Nothing for a read, a search, a probe or a check. `command` is one of the script's.
std::optional<FixStep> step_of_command(const shell::Command& command, const shell::Script& script,
                                       const std::string& root);

/// In backticks and without secrets, with the `cd` that it needs from the project's top.
std::string quoted_command(std::string line, const std::string& folder, const std::string& root);

/// Whether it reads or filters, and does no work of its own.
bool only_looks(const shell::Command& command);

/// Whether two steps do the same, however they are spelled.
bool is_same_step(std::string_view one, std::string_view other);

/// It asks a tool for its state, as `docker logs` and `pip list` do.
bool only_asks(const shell::Command& command);

/// An edit that will be committed, and so is never needed again.
bool is_shared_edit(const FixStep& step);
/// It gets past a check by switching it off, which nobody should be reminded of.
bool is_bypass(const FixStep& step);

}  // namespace belay::fixes
