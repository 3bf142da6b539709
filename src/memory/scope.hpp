// Whose records a project sees: its own, unless the owner has linked it to another project.
#pragma once

#include "core/project.hpp"
#include "util/result.hpp"

namespace belay::memory {

std::string scope_of(const Project& project);

/// The folder may be gone, as after a move.
Result<> link_scope(const Project& project, const std::string& folder);
Result<> unlink_scope(const Project& project);

}  // namespace belay::memory
