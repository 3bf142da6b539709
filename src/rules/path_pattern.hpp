// The inside of `Edit(...)` and `Read(...)`: `//absolute`, `~/in-home`, `/from-the-top`, or
// relative.
#pragma once

#include "core/project.hpp"

namespace belay {

/// Where the path really leads must match, and a relative pattern starts at the project's top.
bool path_matches_exactly(std::string_view pattern, const std::string& path,
                          const Project& project);

/// The path as written may match too, a relative pattern matches at any depth, and a path with a
/// wildcard stands for the files that it names.
bool path_matches_in_effect(std::string_view pattern, const std::string& path,
                            const Project& project);

/// Whether removing or moving this folder takes the pattern's files with it.
bool folder_holds(std::string_view pattern, const std::string& folder, const Project& project);

}  // namespace belay
