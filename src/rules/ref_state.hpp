// HEAD and the refs of a repository at one point of a line, in terms of the revisions that exist
// before the line runs.
#pragma once

#include <map>

#include "rules/ref_updates.hpp"
#include "rules/repository.hpp"

namespace belay {

/// The commits that a ref reaches.
struct Tip {
  /// Revisions as git resolves them before the line runs.
  Strings revisions;
  /// The commands that commit on top of them, oldest first.
  std::vector<shell::CommandIndex> new_commits;
  /// It may reach other commits too.
  bool is_unknown = false;
  /// The ref may have been deleted, so it keeps no commit reachable.
  bool may_be_deleted = false;

  void merge(const Tip& other);
  bool operator==(const Tip&) const = default;
};

/// The local branches before the line runs.
struct BranchList {
  /// The full name of each branch's upstream, or an empty string, by the branch's short name.
  std::map<std::string, std::string> upstreams;
  /// Empty on a detached HEAD.
  std::string current;
};

/// Nothing if the query failed.
std::optional<BranchList> list_branches(const Repository& repository);

struct RefState {
  const BranchList* initial = nullptr;
  /// The refs that the line has changed, by full name. `HEAD` is a detached or unknown HEAD.
  std::map<std::string, Tip> changed;
  /// Empty if HEAD is detached or unknown.
  std::string current_branch;
  /// The branch that `-` stands for. Nothing before the line's first switch.
  std::optional<std::string> previous_branch;
  /// What `git merge --squash` has staged for the next commit.
  Tip staged_merge;
  /// Branches with unknown names may have been deleted.
  bool has_unknown_deletion = false;
  /// Remote-tracking branches other than the main ones may have been pruned.
  bool may_have_pruned = false;

  [[nodiscard]] bool has_branch(const std::string& name) const;
  /// The full name of the branch `name`, which may be `HEAD`. `HEAD` if that is on no branch.
  [[nodiscard]] std::string get_branch_ref(const std::string& name) const;
  [[nodiscard]] Tip get_tip(const std::string& ref) const;
  [[nodiscard]] Tip resolve_revision(const shell::Word& revision) const;
  /// Replaces `-` and `@{-N}` by the branch that they stand for. Unknown if there is none.
  [[nodiscard]] shell::Word resolve_previous_branch(const Repository& repository,
                                                    const shell::Word& name) const;

  void switch_branch(std::string name);
  void detach_head(Tip tip);
  void apply_update(const Repository& repository, const RefUpdate& update);

  /// Whether `tip` may have a commit that no ref of this state reaches.
  [[nodiscard]] bool has_unreachable_commits(const Repository& repository, const Tip& tip) const;

  bool operator==(const RefState&) const = default;
};

}  // namespace belay
