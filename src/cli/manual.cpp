#include "cli/command.hpp"
#include "util/terminal.hpp"

namespace belay {
namespace {

constexpr std::string_view k_opening = R"(.SH NAME
belay \- keep a coding agent on topic, within budget, honest and safe
.SH SYNOPSIS
.B belay
.I command
.RI [ options ]
.SH DESCRIPTION
belay starts Claude Code or Codex with a declared purpose, then runs as the host's hooks and MCP
server. It blocks drift, brakes a growing context into a written handoff, keeps the agent going
until the work is proven done, stops retry loops and destructive commands, and remembers procedures.
Run
.B belay init
first.
.PP
In a session, a prompt can begin with
.BR park: ", " force: ", " loop: ", " topic: " or " handoff: .
.SH COMMANDS
)";

constexpr std::string_view k_closing = R"(.SH ENVIRONMENT
.TP
.B BELAY_OFF
1 mutes every hook.
.TP
.B BELAY_HOME
Moves the config, state and data into one folder.
.TP
.BR BELAY_CLAUDE ", " BELAY_CODEX
A host's executable, where it is not the one on PATH.
.SH FILES
.TP
.I ~/.config/belay/config.toml
Your config.
.TP
.I .belay.toml
A repository's config. It counts after
.BR "belay allow" .
.SH SEE ALSO
The manual in
.IR share/doc/belay ,
under the prefix that belay is installed in.
)";

/// The empty escape keeps a line that begins with a dot or a quote from being read as a request.
std::string roff(std::string_view text) {
  return "\\&" +
         replace_all(replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"), "\n", "\n\\&");
}

void describe(const std::string& path, const Command& command) {
  const Operand& operand = command.operand;
  const std::string word = std::string(operand.name) + (operand.many ? "..." : "");
  std::string usage = path;
  append_part(usage, word.empty() || operand.required ? word : "[" + word + "]", " ");
  print_line(".SS {}\n{}.", roff(usage), roff(command.summary));
  if (!word.empty()) print_line(".TP\n.I {}\n{}.", roff(operand.name), roff(operand.help));
  for (const Option& option : command.options) {
    print_line(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}.", roff(option.name), roff(option.value),
               roff(option.help));
  }
  print_line(".PP\n.EX\n{}\n.EE", roff(command.example));
  for (const Command& subcommand : command.subcommands)
    describe(fmt::format("{} {}", path, subcommand.name), subcommand);
}

Result<> manual(const Arguments&) {
  write_out(fmt::format(".TH BELAY 1 \"\" \"belay {}\"\n{}", version(), k_opening));
  for (const Command& command : all_commands())
    describe(fmt::format("belay {}", command.name), command);
  write_out(k_closing);
  return {};
}

}  // namespace

Command manual_command() {
  return {.name = "manual",
          .summary = "Print the man page's source",
          .example = "belay manual | man -l -",
          .run = manual};
}

}  // namespace belay
