// Checks the agent's set-up around belay. It reads files and runs nothing.
#pragma once

#include "core/project.hpp"
#include "hosts/inventory.hpp"

namespace belay::audit {

/// Of all hosts, installed or not, in order of file and line.
Flaws audit(const Project& project);

}  // namespace belay::audit
