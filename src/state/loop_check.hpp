// The owner's command that decides whether a loop's task is done.
#pragma once

#include "core/config.hpp"
#include "core/loop.hpp"
#include "core/project.hpp"
#include "core/verdict.hpp"

namespace belay {

/// Prints one line of progress.
using Narrator = std::function<void(std::string_view)>;

/// Sets the command, to be run in the current directory. Only the owner may.
Result<> set_check(Loop& loop, std::string_view command, const Project& project);

/// Runs `loop.until` in the worktree of `project`.
Request create_check_request(const Loop& loop, const Project& project, const Config& config);

/// Runs the check before any work is done. One that does not fail then proves nothing by passing
/// later, so this sets `loop.needs_marker`. One that the shell cannot run is an error.
Result<> run_initial_check(Loop& loop, const Project& project, const Config& config,
                           const Narrator& narrate);

}  // namespace belay
