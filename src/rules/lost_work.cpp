#include "rules/lost_work.hpp"

#include <map>
#include <set>

#include "rules/created_files.hpp"
#include "rules/file_classes.hpp"
#include "rules/git_options.hpp"
#include "rules/line_history.hpp"
#include "rules/stash.hpp"
#include "shell/options.hpp"
#include "util/file_status.hpp"
#include "util/glob.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

constexpr std::size_t k_max_visited_entries = 50'000;
constexpr std::size_t k_max_pathspecs = 64;
/// A longer line shares one query of the whole tree among its commands.
constexpr std::size_t k_max_commands_with_pathspecs = 12;

struct WorktreeStatus {
  /// Sorted by path.
  std::vector<DirtyFile> files;
  Strings pathspecs;
  LineHistory history;
  /// git could not be asked, so `files` reports the whole tree as untracked.
  bool has_failed = false;

  [[nodiscard]] auto find_first_from(const std::string& path) const {
    return std::ranges::lower_bound(files, path, {}, &DirtyFile::path);
  }
  [[nodiscard]] const DirtyFile* find_entry(const std::string& path) const {
    const auto entry = find_first_from(path);
    return entry != files.end() && entry->path == path ? &*entry : nullptr;
  }
};

class LossFinder {
 public:
  LossFinder(const CommandInLine& at, std::vector<Deletion> deletions)
      : at_(at), deletions_(std::move(deletions)) {
    for (const shell::Command& command : at.get_earlier()) {
      if (is_listed(command.program, "mv cp")) {
        record_transfer(
            command, shell::Options(command.arguments, {.with_value = "-t -S --target-directory"}));
      } else if (const auto move = git_options(command, "mv"); move && !move->has("-k --dry-run")) {
        record_transfer(command, *move);
      }
    }
  }

  Loss find() {
    for (const Deletion& deletion : deletions_) {
      if (Loss loss = check_deletion(deletion)) return loss;
      if (Loss loss = check_popped_files(deletion)) return loss;
    }
    return std::nullopt;
  }

 private:
  /// A copy or move out of the deleted paths saves its sources. A move into them adds its sources.
  void record_transfer(const shell::Command& command, const shell::Options& options) {
    shell::Words sources = options.operands();
    auto target = options.value("-t --target-directory");
    if (sources.size() < (target ? 1 : 2) || command.folder.empty()) return;
    if (!target) {
      target = sources.back();
      sources.pop_back();
    }
    if (!target->known) return;
    const std::string destination = resolve_deleted_path(command.folder, target->text);
    for (const shell::Word& word : sources) {
      if (!word.known) continue;
      for (const std::string& name :
           word.has_glob ? expand_glob(word.text, command.folder) : Strings{word.text}) {
        const std::string source = resolve_deleted_path(command.folder, name);
        const std::string copy =
            is_folder(destination) ? path_from(destination, name_of(source)) : destination;
        const bool is_deleted = std::ranges::any_of(deletions_, [&](const Deletion& deletion) {
          return !deletion.selects &&
                 (is_within(copy, deletion.path) || is_within(deletion.path, copy));
        });
        if (is_deleted && command.program != "cp") deletions_.push_back({source});
        if (!is_deleted && at_.has_succeeded(command) &&
            !options.has("-n -u -s -i --no-clobber --update"))
          transferred_.push_back(source);
      }
    }
  }

  Loss check_deletion(const Deletion& deletion) {
    const std::string& path = deletion.path;
    const auto status = get_file_status(path);
    if (!status || status->type == FileType::other) return std::nullopt;
    const bool is_directory = status->type == FileType::directory;
    if ((is_directory && !deletion.is_recursive) || is_within_any(path, transferred_))
      return std::nullopt;
    deletion_ = &deletion;
    may_delete_own_files_ = deletion.is_named && (deletion.selects || is_own_file(path));
    if (may_delete_own_files_ && !is_directory) return std::nullopt;
    if (const std::size_t offset = (path + "/").find("/.git/"); offset != std::string::npos)
      return check_git_data(path.substr(0, offset), std::string_view(path).substr(offset + 5));
    if (is_directory && is_worktree_root(path)) return check_repository(path);
    const std::string& root = get_worktree_root(parent_of(path));
    if (!root.empty()) return check_in_worktree(root, path, is_directory);
    // Outside git, a file that the command spells out is taken to be meant.
    if (!is_directory && deletion.is_literal) return std::nullopt;
    const std::string& top = at_.scope.project.root;
    return check_from_entry({}, {'?', '?', is_within(path, top) ? top : path}, path, top);
  }

  /// The files that an earlier `git stash pop` restores are not in the work tree yet.
  Loss check_popped_files(const Deletion& deletion) {
    if (!follows_stash_) return std::nullopt;
    const std::string& root = get_worktree_root(deletion.path);
    if (root.empty()) return std::nullopt;
    const LineHistory history = get_line_history(at_, root);
    if (!history.has_unseen_changes) return std::nullopt;
    for (const std::string& stash : history.popped_stashes) {
      const auto paths = list_stashed_files(Repository(at_.scope, root), stash);
      if (!paths) return describe(deletion.path, "could not be checked with git");
      for (const std::string& path : *paths) {
        // A pattern that matches no file yet is still a pattern in `deletion.path`.
        const bool is_deleted = is_within(path, deletion.path) ||
                                (!deletion.is_literal && glob_matches(deletion.path, path));
        if (is_deleted && (!deletion.selects || deletion.selects(path)) && !is_build_file(path))
          return describe(path, "comes from the stash that this line pops");
      }
    }
    return std::nullopt;
  }

  /// `relative` is a path below the `.git` of the work tree `root`.
  Loss check_git_data(const std::string& root, std::string_view relative) {
    const Views parts = split(relative, "/");
    if (relative.ends_with(".lock") || contains(relative, "/tmp_") ||
        (!parts.empty() && !is_listed(parts[0], "objects refs reftable packed-refs HEAD index")))
      return std::nullopt;
    if (root == at_.scope.project.root || root == at_.scope.project.main_root)
      return describe(deletion_->path, "is repository data");
    return check_history(root);
  }

  Loss check_history(const std::string& root) {
    if (may_delete_own_files_ && is_own_file(root + "/.git")) return std::nullopt;
    const Repository repository(at_.scope, root);
    // A linked worktree or a submodule keeps its refs elsewhere.
    if ((is_folder(root + "/.git") && repository.has_unpushed_commits()) ||
        (!contains(read_or_empty(root + "/.git"), "/modules/") &&
         repository.has_detached_commits()))
      return describe(root, "may have commits that are not pushed");
    return std::nullopt;
  }

  Loss check_repository(const std::string& root) {
    if (is_within_any(root, transferred_)) return std::nullopt;
    if (Loss loss = check_in_worktree(root, root, true)) return loss;
    const bool deletes_history = root != at_.scope.project.root && is_selected(root + "/.git/HEAD");
    return deletes_history ? check_history(root) : std::nullopt;
  }

  Loss check_in_worktree(const std::string& root, const std::string& path, bool is_directory) {
    const WorktreeStatus& status = get_status(root);
    for (std::string ancestor = path; ancestor != "/" && is_within(ancestor, root);
         ancestor = parent_of(ancestor)) {
      if (const DirtyFile* entry = status.find_entry(ancestor))
        return check_from_entry(status, *entry, path, root);
    }
    if (!is_directory) return std::nullopt;
    if (status.history.has_unseen_changes && !is_build_directory(path))
      return describe(path, "may have changes from earlier in this line");
    for (auto entry = status.find_first_from(path + "/");
         entry != status.files.end() && is_within(entry->path, path); ++entry) {
      // An ignored entry in an untracked directory is reached by the walk of that directory.
      if (entry->is_ignored() && has_untracked_ancestor(status, entry->path, root)) continue;
      if (Loss loss = check_entry(status, *entry, root)) return loss;
    }
    const auto gitlinks = Repository(at_.scope, root).list_gitlinks(status.pathspecs);
    if (!gitlinks) return describe(path, "could not be checked with git");
    for (const std::string& gitlink : *gitlinks) {
      if (!is_within(gitlink, path) || !is_worktree_root(gitlink)) continue;
      if (Loss loss = check_repository(gitlink)) return loss;
    }
    return std::nullopt;
  }

  static bool has_untracked_ancestor(const WorktreeStatus& status, std::string path,
                                     const std::string& root) {
    while ((path = parent_of(path)).size() > root.size()) {
      if (status.find_entry(path) != nullptr) return true;
    }
    return false;
  }

  /// `directory` is untracked or ignored, as `entry` is.
  static bool holds_build_output(const DirtyFile& entry, const std::string& directory,
                                 const std::string& root) {
    return is_build_directory(directory) &&
           (entry.is_ignored() || !may_be_source_directory(directory, root));
  }

  /// Whether `path` is part of an ignored package in a directory such as `vendor`.
  static bool is_in_installed_package(const WorktreeStatus& status, const std::string& path,
                                      const std::string& root) {
    std::string ancestor = root;
    bool is_ignored = false;
    const std::string directory = relative_to(parent_of(path), root);
    for (const std::string_view name : split(directory, "/")) {
      const bool is_package = ancestor != root && is_dependency_directory_name(name_of(ancestor));
      ancestor = path_from(ancestor, name);
      const DirtyFile* entry = status.find_entry(ancestor);
      is_ignored = is_ignored || (entry != nullptr && entry->is_ignored());
      if (is_package) return is_ignored;
      if (is_local_data_name(name)) return false;
    }
    return false;
  }

  /// `path` is the path of `entry`, or lies below it.
  Loss check_from_entry(const WorktreeStatus& status, DirtyFile entry, const std::string& path,
                        const std::string& root) {
    bool is_data = false;
    for (std::string ancestor = parent_of(path);
         is_within(ancestor, entry.path) && ancestor != root && ancestor != "/";
         ancestor = parent_of(ancestor)) {
      if (holds_build_output(entry, ancestor, root)) return std::nullopt;
      is_data = is_data || is_local_data_name(name_of(ancestor));
    }
    entry.path = path;
    return check_entry(status, entry, root, is_data);
  }

  /// `is_data`: an ignored ancestor has the name of a data directory.
  Loss check_entry(const WorktreeStatus& status, const DirtyFile& entry, const std::string& root,
                   bool is_data = false) {
    const std::string& path = entry.path;
    const auto file_status = get_file_status(path);
    if (!file_status || file_status->type == FileType::other) return std::nullopt;
    is_data = is_data || is_local_data_name(name_of(path));
    if (file_status->type == FileType::regular) return check_file(status, entry, root, is_data);
    if (path != root && is_worktree_root(path)) return check_repository(path);
    if (path != root && holds_build_output(entry, path, root)) return std::nullopt;
    for (const DirectoryEntry& child : read_directory(path)) {
      if (++visited_count_ > k_max_visited_entries)
        return entry.is_ignored() && !is_data ? Loss()
                                              : describe(path, "has too many files to check");
      if (child.name == ".git") continue;
      const DirtyFile inherited{entry.staged, entry.unstaged, path + "/" + child.name};
      const DirtyFile* listed = status.find_entry(inherited.path);
      if (Loss loss = check_entry(status, listed != nullptr ? *listed : inherited, root,
                                  is_data && entry.is_ignored()))
        return loss;
    }
    return std::nullopt;
  }

  Loss check_file(const WorktreeStatus& status, const DirtyFile& file, const std::string& root,
                  bool is_data) {
    const std::string& path = file.path;
    // A dotfiles repository ignores the user's documents, not build output.
    if (file.is_ignored() && root != home_ &&
        (!is_data || is_in_installed_package(status, path, root)))
      return std::nullopt;
    if (!is_selected(path) || status.history.is_saved(file) || is_within_any(path, transferred_) ||
        (may_delete_own_files_ && is_own_file(path)))
      return std::nullopt;
    if (file.is_tracked()) return describe(path, "has uncommitted changes");
    if (is_build_file(path) || is_copy_from_main_worktree(path, root)) return std::nullopt;
    return describe(path, status.has_failed   ? "could not be checked with git"
                          : file.is_ignored() ? "is ignored, and is not build output"
                                              : "is untracked");
  }

  [[nodiscard]] bool is_copy_from_main_worktree(const std::string& path,
                                                const std::string& root) const {
    const std::string& main_root = at_.scope.project.main_root;
    if (root == main_root || !is_within(path, root)) return false;
    const std::string content = read_or_empty(path_from(main_root, relative_to(path, root)));
    return !content.empty() && content == read_or_empty(path);
  }

  const WorktreeStatus& get_status(const std::string& root) {
    const auto [position, is_new] = statuses_.try_emplace(root);
    WorktreeStatus& status = position->second;
    if (!is_new) return status;
    // Whole top-level directories, so that git reports an untracked or ignored directory as such.
    std::set<std::string> pathspecs;
    bool is_whole_tree = at_.commands.size() > k_max_commands_with_pathspecs;
    for (const Deletion& deletion : deletions_) {
      if (is_within(root, deletion.path)) {
        is_whole_tree = true;
      } else if (is_within(deletion.path, root)) {
        const std::string relative = relative_to(deletion.path, root);
        pathspecs.insert(":(literal)" + relative.substr(0, relative.find('/')));
      }
    }
    if (!is_whole_tree && pathspecs.size() <= k_max_pathspecs)
      status.pathspecs.assign(pathspecs.begin(), pathspecs.end());
    auto files = Repository(at_.scope, root).dirty_files(status.pathspecs, true);
    status.has_failed = !files;
    status.files = files ? std::move(*files) : std::vector<DirtyFile>{{'?', '?', root}};
    std::ranges::sort(status.files, {}, &DirtyFile::path);
    if (files) status.history = get_line_history(at_, root);
    return status;
  }

  const std::string& get_worktree_root(const std::string& directory) {
    const auto [position, is_new] = roots_.try_emplace(directory);
    if (is_new) position->second = find_worktree_root(directory);
    return position->second;
  }

  [[nodiscard]] bool is_selected(const std::string& path) const {
    return !deletion_->selects || deletion_->selects(path);
  }

  [[nodiscard]] bool is_own_file(const std::string& path) const {
    return at_.scope.creations != nullptr && is_created_by_agent(*at_.scope.creations, path);
  }

  [[nodiscard]] Loss describe(const std::string& path, std::string_view reason) const {
    return fmt::format("{} {}", relative_to(path, at_.scope.project.root), reason);
  }

  const CommandInLine& at_;
  std::vector<Deletion> deletions_;
  /// Paths that the line must first have copied or moved to a path that stays.
  Strings transferred_;
  bool follows_stash_ = follows_git_command(at_, "stash");
  std::string home_ = home_folder();
  std::map<std::string, WorktreeStatus> statuses_;
  std::map<std::string, std::string> roots_;
  std::size_t visited_count_ = 0;
  /// The deletion that is being checked.
  const Deletion* deletion_ = nullptr;
  bool may_delete_own_files_ = false;
};

bool is_tree_created(const CreationFacts& creations, const std::string& path, FileType type,
                     std::size_t& visited_count) {
  if (++visited_count > k_max_visited_entries || !is_created_by_agent(creations, path))
    return false;
  return type != FileType::directory || is_tool_directory_name(name_of(path)) ||
         name_of(path) == ".git" ||
         std::ranges::all_of(read_directory(path), [&](const DirectoryEntry& entry) {
           return is_tree_created(creations, path + "/" + entry.name, entry.type, visited_count);
         });
}

}  // namespace

Loss find_lost_work(const CommandInLine& at, std::vector<Deletion> deletions) {
  return deletions.empty() ? std::nullopt : LossFinder(at, std::move(deletions)).find();
}

bool is_tree_created_by_agent(const Scope& scope, const std::string& path) {
  std::size_t visited_count = 0;
  const auto status = get_file_status(path);
  return status && scope.creations != nullptr &&
         is_tree_created(*scope.creations, path, status->type, visited_count);
}

std::string resolve_deleted_path(const std::string& directory, const std::string& name) {
  // Links are followed before `..` is, as the system does.
  const std::size_t last = name.rfind('/') + 1;
  return path_from(
      resolve_links((name.starts_with('/') ? "" : directory + "/") + name.substr(0, last)),
      name.substr(last));
}

}  // namespace belay
