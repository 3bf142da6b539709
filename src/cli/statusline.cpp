#include "cli/command.hpp"
#include "insight/status_line.hpp"
#include "util/files.hpp"
#include "util/terminal.hpp"

namespace belay {

Command statusline_command() {
  return {.name = "statusline",
          .summary = "Print Claude Code's status line (called by the host)",
          .example = "belay statusline < payload.json",
          .run = [](const Arguments&) -> Result<> {
            print_line("{}", status_line(read_input(k_mebibyte).text));
            return {};
          },
          .parses_itself = true};
}

}  // namespace belay
