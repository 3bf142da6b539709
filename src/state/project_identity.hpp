// Maps a project to the id of its stored data. The id follows a repository that is moved, and a new
// repository at a used path gets a new id. Nothing is written into the repository.
#pragma once

#include <string_view>

#include "core/project.hpp"

namespace belay {

/// The project that contains `directory`, with its `id`. The first call for a new or moved project
/// records its identity; if that write fails, the next call computes the same id again.
Project open_project(std::string_view directory);

/// The same, for the result of `find_project`.
Project identify_project(Project project);

/// The same as `open_project`, for a command that must write nothing.
Project look_up_project(std::string_view directory);

/// Records the repository's current remote URL, by which a later clone at this path is recognised.
void refresh_identity(const Project& project);

}  // namespace belay
