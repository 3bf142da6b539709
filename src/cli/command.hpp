// A command is plain data and one function. Only main.cpp knows the parsing library, whose header
// is slow to compile and builds objects at start-up in every file that includes it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "util/result.hpp"
#include "util/strings.hpp"

namespace belay {

struct Option {
  /// With its dashes.
  std::string_view name;
  /// What help calls the value. Empty for a switch.
  std::string_view value;
  std::string_view help;
};

constexpr Option k_json_option{"--json", "", "Print JSON"};
constexpr Option k_plugin_option{"--plugin", "", "Leave to `belay init`'s wiring what it does too"};

struct Operand {
  /// Empty if the command takes none.
  std::string_view name;
  std::string_view help;
  bool required = false;
  bool many = false;
};

struct Arguments {
  std::map<std::string, std::string, std::less<>> options;
  Strings words;

  [[nodiscard]] bool has(std::string_view option) const { return options.contains(option); }
  [[nodiscard]] bool json() const { return has(k_json_option.name); }
  [[nodiscard]] std::string value(std::string_view option) const {
    return has(option) ? options.find(option)->second : "";
  }
  /// A count of 1 or more.
  [[nodiscard]] Result<std::int64_t> count(std::string_view option, std::int64_t fallback) const {
    const std::int64_t number = has(option) ? to_integer(value(option)).value_or(0) : fallback;
    if (number < 1) return fail("{} takes a whole number from 1 up", option);
    return number;
  }
};

struct Command {
  std::string_view name;
  std::string_view summary;
  std::string_view example;
  std::vector<Option> options;
  Operand operand;
  /// An error goes to standard error and makes the exit status 1.
  Result<> (*run)(const Arguments&) = nullptr;
  /// With subcommands, `run` is what the bare command does.
  std::vector<Command> subcommands;
  /// The command parses its own line: `run` gets all of it as words, and `options` is only help.
  bool parses_itself = false;
};

/// In the order of the help.
std::vector<Command> all_commands();
std::string_view version();

Command allow_command();
Command audit_command();
Command completion_command();
Command config_command();
Command doctor_command();
Command hook_command();
Command inbox_command();
Command init_command();
Command loop_command();
Command manual_command();
Command mcp_command();
Command memory_command();
Command model_command();
Command pause_command();
Command profiles_command();
Command recap_command();
Command replay_command();
Command report_command();
Command resume_command();
Command rules_command();
Command sessions_command();
Command start_command();
Command status_command();
Command statusline_command();
Command uninstall_command();
Command unpause_command();
Command why_command();

}  // namespace belay
