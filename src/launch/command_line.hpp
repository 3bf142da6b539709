// Sorts the launcher's words into its own flags, the host's flags and the task.
#pragma once

#include <array>
#include <map>

#include "hosts/launcher.hpp"

namespace belay {

struct OwnFlag {
  std::string_view name;
  /// What help calls the value. Empty for a switch.
  std::string_view value;
  std::string_view help;
};

inline constexpr std::array k_own_flags = {
    OwnFlag{"--profile", "P", "Use this profile"},
    OwnFlag{"--host", "H", "claude or codex"},
    OwnFlag{"--model", "M", "Use this model instead of the profile's"},
    OwnFlag{"--effort", "E", "Use this effort instead of the profile's"},
    OwnFlag{"--until", "CMD", "Keep the session going until this command passes"},
    OwnFlag{"--plan", "FILE", "Work through this checklist, one checked item at a time"},
    OwnFlag{"--max", "N", "At most this many rounds"},
    OwnFlag{"--unattended", "", "Run headless, through handoffs and rate limits"},
    OwnFlag{"--max-tokens", "N", "With --unattended, stop at this many tokens: 500k, 2m"},
    OwnFlag{"--max-time", "DURATION", "With --unattended, stop after this long: 90s, 30m, 2h"},
    OwnFlag{"--dry-run", "", "Print the command and start nothing"},
    OwnFlag{"--json", "", "With --dry-run, print JSON"},
};

struct CommandLine {
  /// The last value of each.
  std::map<std::string, std::string, std::less<>> own_flags;
  Flags host_flags;
  Strings task_words;
  Strings warnings;
  /// The first mistake. Reading goes on after it, since another host's table may be the right one.
  std::string error;

  [[nodiscard]] bool has(std::string_view flag) const { return own_flags.contains(flag); }
  [[nodiscard]] std::string value(std::string_view flag) const {
    return has(flag) ? own_flags.find(flag)->second : "";
  }
  [[nodiscard]] std::string task() const { return std::string(trim(join(task_words, " "))); }
  [[nodiscard]] bool asks_for_loop() const {
    return has("--until") || has("--plan") || has("--unattended") || after_prefix(task(), "loop:");
  }
};

CommandLine parse_command_line(const Strings& words, const Launcher& launcher);

}  // namespace belay
