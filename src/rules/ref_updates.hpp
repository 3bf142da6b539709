// Which branches and tags a command creates, moves or deletes.
#pragma once

#include "shell/script.hpp"

namespace belay {

constexpr std::string_view k_branch_prefix = "refs/heads/";

struct RefUpdate {
  /// Without `prefix`. `HEAD` stands for the current branch.
  shell::Words names;
  /// The revision that they point to afterwards. None if they are deleted.
  std::optional<shell::Word> new_tip;
  /// git does not check that the old commits stay reachable.
  bool is_forced = true;
  /// `new_tip` is a branch, which is deleted.
  bool is_rename = false;
  /// The updated branch becomes the current one.
  bool switches = false;
  std::string_view prefix = k_branch_prefix;
};

/// Nothing for `git reset`, and for a command that only adds commits to a branch.
std::optional<RefUpdate> get_ref_update(const shell::Command& command);

/// Whether `command` is `gh repo sync --force` for the local repository, which is a hard reset.
bool is_forced_local_sync(const shell::Command& command);

}  // namespace belay
