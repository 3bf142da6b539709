// What the earlier commands of a line have done to a repository by the time that a command runs.
#pragma once

#include "rules/builtin.hpp"
#include "rules/repository.hpp"

namespace belay {

/// The repository that the git `command` acts on. Its queries fail if that is unknown.
Repository open_repository(const CommandInLine& at, const shell::Command& command);

/// Whether the line first clones or initializes a repository at or above `directory`.
bool is_in_new_repository(const CommandInLine& at, const std::string& directory);

/// The repository of `at.command`. Nothing if it is temporary or the line creates it, in which case
/// no discard there loses work.
std::optional<Repository> open_protected_repository(const CommandInLine& at);

/// Only a stash or commit that must have succeeded, in the same work tree, saves anything.
struct LineHistory {
  /// The absolute paths at and below which files of each kind are stashed or committed.
  Strings saved_tracked;
  Strings saved_untracked;
  Strings saved_ignored;
  /// The paths that `git add` has staged since, and those of them whose untracked files it staged.
  Strings added;
  Strings added_untracked;
  bool has_saved_index = false;
  /// Staged changes may have become unstaged ones.
  bool has_reset_index = false;
  /// The tree may have changes that `git status` does not show yet, as after `git stash pop`.
  bool has_unseen_changes = false;
  bool has_new_stash = false;
  bool has_applied_stash = false;
  /// The names or indexes of the older stashes whose only copy is now in the work tree.
  Strings popped_stashes;

  [[nodiscard]] bool is_saved(const DirtyFile& file) const;
};

LineHistory get_line_history(const CommandInLine& at, const std::string& worktree_root);

/// Whether the line must first have merged `branch`.
bool was_merged_by_line(const CommandInLine& at, const std::string& branch);

/// Whether the line first runs git with one of the space-separated `subcommands`.
bool follows_git_command(const CommandInLine& at, std::string_view subcommands);

bool is_within_any(const std::string& path, const Strings& directories);

}  // namespace belay
