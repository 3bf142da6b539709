// belay's entry under `mcpServers` in the state file, which is otherwise Claude Code's own.
#pragma once

#include "hosts/wiring.hpp"

namespace belay::claude {

WiredFile own_server_file();

}  // namespace belay::claude
