#pragma once

#include <string_view>

#include "util/result.hpp"

namespace belay {

/// `Tool` or `Tool(inside)`, in the permission syntax of Claude Code.
struct RulePattern {
  /// `Write`, `MultiEdit` and `NotebookEdit` all read as `Edit`.
  std::string_view tool;
  /// Empty: every call of the tool.
  std::string_view inside;
};

/// The error completes "`match` ...".
Result<RulePattern> parse_rule_pattern(std::string_view match);

}  // namespace belay
