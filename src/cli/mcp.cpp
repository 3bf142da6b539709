#include "cli/command.hpp"
#include "cli/output.hpp"
#include "mcp/server.hpp"
#include "state/project_identity.hpp"
#include "util/environment.hpp"
#include "util/paths.hpp"

namespace belay {

Command mcp_command() {
  return {.name = "mcp",
          .summary = "Serve the memory's tools on standard input and output (called by the hosts)",
          .example = R"(echo '{"jsonrpc":"2.0","id":1,"method":"tools/list"}' | belay mcp)",
          .options = {k_plugin_option},
          .run = [](const Arguments& arguments) -> Result<> {
            mcp::serve(open_project(path_from(current_folder(), env("CLAUDE_PROJECT_DIR"))),
                       version(), arguments.has(k_plugin_option.name));
            return {};
          }};
}

}  // namespace belay
