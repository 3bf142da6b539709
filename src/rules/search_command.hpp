// The options of grep, ripgrep and their like, reduced to which files they search for what.
#pragma once

#include "core/event.hpp"
#include "shell/script.hpp"

namespace belay {

struct Search {
  /// Where it runs.
  std::string directory;
  /// Files and directories. An unknown one may have a producer.
  shell::Words operands;
  /// Empty if they are unknown, in which case any line may match.
  Strings patterns;
  /// The flags with which `grep` matches the same lines.
  Strings grep_flags;
  /// File globs in order. A leading `!` excludes, and the last that matches decides.
  Strings globs;
  bool is_recursive = true;
  bool skips_hidden = false;
  bool skips_ignored = false;
  bool skips_untracked = false;
  /// An including glob selects a file even if it is hidden or ignored.
  bool globs_override = false;
  /// The option that excludes a file, with `{}` for its name.
  std::string_view exclusion;
};

/// Nothing unless the command or tool searches files and prints the matching lines.
std::optional<Search> parse_search(const shell::Command& command);
std::optional<Search> parse_search(const ToolCall& tool, const std::string& directory);

}  // namespace belay
