// What a host would load in a project, in terms that `belay audit` can judge for any host.
#pragma once

#include <cstdint>
#include <vector>

#include "util/strings.hpp"

namespace belay {

/// An error is certainly broken, a warning probably, and an info is only worth knowing.
enum class Severity : std::uint8_t { error, warning, info };

struct Place {
  std::string file;
  std::int64_t line = 1;

  bool operator==(const Place&) const = default;
};

struct Flaw {
  Place place;
  Severity severity = Severity::warning;
  std::string message;
  std::string fix;

  bool operator==(const Flaw&) const = default;
};

using Flaws = std::vector<Flaw>;

struct HookCommand {
  Place place;
  /// For a shell.
  std::string line;
  /// It runs before an action that exit 2 would stop, and exit 1 would not.
  bool is_gate = false;
};

struct RestrictingRule {
  Place place;
  /// "deny" or "ask".
  std::string action;
  /// The inside of `Bash(...)`, which the host compares with a command's text.
  std::string pattern;
};

struct HostMemory {
  std::string folder;
  std::string_view index_name;
  /// How much of the index loads.
  std::size_t index_lines = 0;
  std::size_t index_characters = 0;
};

/// Files and folders are listed whether they exist or not.
struct Inventory {
  /// What only the host's own rules can tell.
  Flaws flaws;

  std::vector<HookCommand> hooks;
  /// Holds the project's top for a hook. Empty if the host sets none.
  std::string_view project_variable;
  /// Those that hooks in circulation read, and that the host never sets.
  std::string_view unset_variables;
  std::vector<RestrictingRule> restrictions;

  Strings instruction_files;
  /// The one to create at the top of a project.
  std::string_view instruction_name;
  /// Whether `@path` in them loads that file.
  bool has_imports = false;
  /// Each holds NAME/SKILL.md.
  Strings skill_folders;
  /// These two hold NAME.md. A command can be loaded as a skill.
  Strings subagent_folders;
  Strings command_folders;
  std::optional<HostMemory> memory;
};

}  // namespace belay
