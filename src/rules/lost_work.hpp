// The one question behind every deletion: would it lose uncommitted, untracked or unpushed work?
#pragma once

#include <functional>

#include "rules/builtin.hpp"

namespace belay {

struct Deletion {
  /// Absolute, with the links of its parent resolved.
  std::string path;
  bool is_recursive = true;
  /// If set, only the files below `path` for which this returns true are deleted.
  std::function<bool(const std::string&)> selects;
  /// The command names or matches `path` itself. Only then may the agent's own files go: a sweep
  /// of an older directory would also take the new files that are the result of its work.
  bool is_named = true;
  /// The command spells `path` out, with no pattern or listing.
  bool is_literal = false;
};

/// Describes the first piece of work that `deletions`, all of `at.command`, would lose.
Loss find_lost_work(const CommandInLine& at, std::vector<Deletion> deletions);

/// Whether the agent's calls created `path` and everything below it.
bool is_tree_created_by_agent(const Scope& scope, const std::string& path);

/// The path that deleting `name` in `directory` removes: a final link is not followed.
std::string resolve_deleted_path(const std::string& directory, const std::string& name);

}  // namespace belay
