// Runs `cargo check` without writing into the work tree, and bounds the disk space that it uses.
#pragma once

#include "lint/jobs.hpp"

namespace belay::lint {

Result<Finished> run_cargo(const Job& job, const RunOptions& options);

/// Each workspace in each worktree has a target directory. Removes those whose workspace is gone,
/// and the least recently used ones beyond a limit on their number and total size.
void prune_cargo_targets(const Job& job);

}  // namespace belay::lint
