// The memory's heavier work, in the forms that a hook can afford.
#pragma once

#include "core/project.hpp"
#include "memory/shared.hpp"
#include "util/process.hpp"

namespace belay::memory {

Finished pick_up_in_hook(const Project& project);

/// Returns at once. One such job runs at a time, and one that fails is not tried again that hour.
Finished reindex_detached(const Project& project);

/// Whether a model is installed, and has not seen all of this project's records.
bool needs_embedding(const Project& project);
/// For a command, not for a hook.
Result<> embed_records(const Project& project);
/// Returns at once, and starts at most one job in a minute.
Finished embed_detached(const Project& project);

}  // namespace belay::memory
