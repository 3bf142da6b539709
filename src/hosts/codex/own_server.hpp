// belay's entry under `mcp_servers` in config.toml. The file is edited as text, to keep its
// comments, and the result is parsed to prove that nothing else has changed.
#pragma once

#include "hosts/wiring.hpp"

namespace belay::codex {

WiredFile own_server_file();

}  // namespace belay::codex
