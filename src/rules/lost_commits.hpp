// Whether moving or deleting a branch makes commits unreachable, after the line's earlier switches,
// commits, merges and pushes.
#pragma once

#include "rules/builtin.hpp"
#include "rules/ref_updates.hpp"
#include "rules/repository.hpp"

namespace belay {

/// Names the first branch whose commits `update`, made by `at.command`, may lose. An earlier
/// command that need not have succeeded is followed both with and without its effect.
Loss find_lost_commits(const CommandInLine& at, const Repository& repository, RefUpdate update);

}  // namespace belay
