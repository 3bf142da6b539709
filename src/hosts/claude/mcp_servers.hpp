#pragma once

#include "hosts/launcher.hpp"

namespace belay::claude {

/// The text for `--mcp-config`: the wanted servers as the user defined them, secrets included.
std::string mcp_config(const SessionSpec& spec, Strings& warnings);

Strings missing_mcp_servers(const Project& project, Strings wanted);

Strings own_mcp_command(const Project& project);

}  // namespace belay::claude
