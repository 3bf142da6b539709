// Asks git whether a discard would lose anything. A failed query always counts as a loss.
#pragma once

#include "rules/scope.hpp"

namespace belay {

struct DirtyFile {
  char staged = ' ';
  char unstaged = ' ';
  /// Absolute. An untracked or ignored directory is one entry.
  std::string path;

  [[nodiscard]] bool is_untracked() const { return staged == '?'; }
  [[nodiscard]] bool is_ignored() const { return staged == '!'; }
  [[nodiscard]] bool is_tracked() const { return !is_untracked() && !is_ignored(); }
  [[nodiscard]] bool is_conflicted() const {
    return staged == 'U' || unstaged == 'U' || (staged == unstaged && staged == 'A');
  }
  /// A deletion holds no work: git has the file.
  [[nodiscard]] bool has_unstaged_work() const {
    return unstaged != ' ' && unstaged != 'D' && is_tracked();
  }
  [[nodiscard]] bool has_staged_work() const {
    return staged != ' ' && staged != 'D' && is_tracked();
  }
};

/// The nearest directory at or above the resolved `path` that has a `.git`. Empty if there is none.
std::string find_worktree_root(std::string path);
bool is_worktree_root(const std::string& directory);

/// Splits the output of a git command that was given `-z`.
Views split_at_nul(std::string_view output);

class Repository {
 public:
  /// `folder` is where git runs. It is empty if it is unknown.
  Repository(const Scope& scope, std::string folder);

  /// The process that runs git with `arguments`. Nothing if git cannot be started safely here.
  [[nodiscard]] std::optional<Process> make_process(Strings arguments) const;
  /// Nothing if git failed, or could not be asked safely.
  [[nodiscard]] std::optional<std::string> git(Strings arguments) const;

  [[nodiscard]] std::optional<std::vector<DirtyFile>> dirty_files(
      const Strings& pathspecs = {}, bool includes_ignored = false) const;
  /// The absolute paths of the submodules and embedded repositories in the index.
  [[nodiscard]] std::optional<Strings> list_gitlinks(const Strings& pathspecs) const;
  /// Nothing if the query failed.
  [[nodiscard]] std::optional<bool> has_revision(const std::string& name) const;

  /// Whether `git rev-list` lists a commit for `arguments`. A missing revision lists none.
  [[nodiscard]] bool lists_commits(Strings arguments) const;
  /// Whether HEAD has commits that no branch or tag has.
  [[nodiscard]] bool has_detached_commits() const;
  /// Whether a branch or the stash has commits that no remote-tracking branch has.
  [[nodiscard]] bool has_unpushed_commits() const;
  /// Whether a main branch, or HEAD if `includes_head`, has the changes of `branch`, squashed or
  /// rebased.
  [[nodiscard]] bool was_merged_by_content(const std::string& branch, bool includes_head) const;

  /// The top of the work tree. Empty outside git.
  [[nodiscard]] const std::string& get_root() const { return root_; }
  [[nodiscard]] bool is_scratch() const;

 private:
  const Scope& scope_;
  std::string folder_;
  std::string root_;
  bool is_session_repository_ = false;
  bool is_safe_to_ask_ = false;
};

}  // namespace belay
