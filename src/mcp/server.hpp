// The Model Context Protocol on the standard streams: one JSON-RPC message per line.
#pragma once

#include <string_view>

#include "core/project.hpp"

namespace belay::mcp {

/// Answers until the end of input. The plugin's server has no tools for a host that also starts the
/// one that `belay init` registered.
void serve(const Project& project, std::string_view version, bool is_plugin);

}  // namespace belay::mcp
