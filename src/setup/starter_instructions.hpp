#pragma once

#include "hosts/host.hpp"
#include "setup/changes.hpp"

namespace belay {

/// A file to fill in. Nothing if the host already loads instructions from the project.
std::optional<FileChange> starter_instructions(const Host& host, const Project& project);

}  // namespace belay
