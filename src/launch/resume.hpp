// Taking up a handoff note in a fresh session.
#pragma once

#include "core/handoff.hpp"
#include "core/project.hpp"
#include "util/result.hpp"

namespace belay {

/// Looks for the note from the current folder, the worktree's top and the main worktree's top.
/// For a note that belay did not record, only `note` and `goal` are set.
Result<Handoff> locate_handoff(const Project& project, std::string_view name);

/// The first prompt of the fresh session, which starts at the top of `project`.
std::string resume_task(const Project& project, const Handoff& handoff);

}  // namespace belay
