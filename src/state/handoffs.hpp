// The handoffs that belay itself recorded. A note that merely lies in a repository is never
// offered.
#pragma once

#include <optional>
#include <vector>

#include "core/handoff.hpp"
#include "core/project.hpp"
#include "util/result.hpp"

namespace belay {

/// Replaces an earlier record of the same note.
Result<> record_handoff(const Project& project, const Handoff& handoff);
std::optional<Handoff> find_handoff(const Project& project, const std::string& note);

/// Those not yet resumed whose note is still there, newest first.
std::vector<Handoff> open_handoffs(const Project& project);
std::vector<Handoff> all_open_handoffs();

/// Works from any folder of the project.
std::string resume_command(const Project& project, const std::string& note);

/// Rewrites the recorded paths below `old_root`, after the project has moved to `new_root`.
void relocate_handoffs(const Project& project, std::string_view old_root,
                       std::string_view new_root);

}  // namespace belay
