#pragma once

#include <string>
#include <string_view>

namespace belay {

/// A git repository with all its worktrees and submodules or, outside git, a folder.
struct Project {
  /// The top of the worktree at hand.
  std::string root;
  /// The top of the main worktree.
  std::string main_root;
  /// Both empty outside git.
  std::string git_dir;
  std::string common_dir;
  /// The key of its stored data. Only `open_project` sets it.
  std::string id;
  /// The path that a repository's worktrees share: the git directory or, outside git, `root`.
  std::string location;
};

/// The worktree that git would use in `directory` or, outside git, the same as `find_project`.
/// Reads git's files directly: starting git would cost several times a whole hook.
Project find_worktree(std::string_view directory);

/// The same, except that a repository in HOME contains only the directories that it tracks.
Project find_project(std::string_view directory);

/// The nearest folder above a file that has a package's manifest, else the project's top.
std::string nearest_package(const Project& project, std::string_view file);

/// Empty outside git and on a detached HEAD.
std::string current_branch(const Project& project);

}  // namespace belay
