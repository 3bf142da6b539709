#pragma once

#include "hosts/launcher.hpp"

namespace belay::codex {

Strings servers_in(const std::string& config_path);

/// The configured servers that the session does not want. Codex can only switch them off by name,
/// and a name that it does not know is fatal.
Strings unwanted_mcp_servers(const SessionSpec& spec, Strings& warnings);

Strings own_mcp_command();

}  // namespace belay::codex
