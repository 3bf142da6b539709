#include "engine/hook.hpp"

#include "cli/command.hpp"

namespace belay {

Command hook_command() {
  return {.name = "hook",
          .summary = "Judge one event (called by the hosts)",
          .example = "belay hook --host claude < payload.json",
          .options = {{"--host", "claude|codex", "Whose payload this is; worked out if absent"},
                      k_plugin_option},
          .run = [](const Arguments& arguments) -> Result<> {
            run_hook(arguments.words);
            return {};
          },
          .parses_itself = true};
}

}  // namespace belay
