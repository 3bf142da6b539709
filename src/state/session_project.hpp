// A session has one project. The model can change the working directory, so that selects none.
#pragma once

#include "core/event.hpp"
#include "core/project.hpp"

namespace belay {

/// The project of `event.session_root`, else the one in the session's state, else that of
/// `event.folder`. Another worktree of the same repository is followed for a tool call.
Project open_session_project(const Event& event);

/// The same for a past session, called with each of its directories in turn. The first selects the
/// project. If that one no longer exists, a parent of it replaces it.
void follow_past_directory(Project& project, std::string_view directory);

}  // namespace belay
