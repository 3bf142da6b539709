#include "rules/repository.hpp"

#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

/// Hooks run outside the sandbox, and a repository that the agent made can have git start programs.
bool can_start_programs(const Project& project) {
  const std::string config = lower_ascii(read_or_empty(project.common_dir + "/config"));
  const Views signs =
      split("filter include textconv external command promisor partialclone worktreeconfig gpg");
  return std::any_of(signs.begin(), signs.end(),
                     [&](std::string_view sign) { return contains(config, sign); });
}

/// What a patch changes, without where it stands in the files.
std::string changes_in(std::string_view patch) {
  std::string changes;
  for (const std::string_view line : split_lines(patch)) {
    if (!line.starts_with("@@") && !line.starts_with("index ")) append_part(changes, line);
  }
  return changes;
}

Strings with_paths(Strings arguments, std::string_view names) {
  arguments.emplace_back("--");
  for (const std::string_view name : split_at_nul(names))
    arguments.push_back(":(top,literal)" + std::string(name));
  return arguments;
}

}  // namespace

bool is_worktree_root(const std::string& directory) {
  const auto marker = file_info(directory + "/.git");
  return marker && (!marker->is_folder || exists(directory + "/.git/HEAD"));
}

std::string find_worktree_root(std::string path) {
  for (; path.size() > 1; path = parent_of(path)) {
    if (is_worktree_root(path)) return path;
  }
  return "";
}

Views split_at_nul(std::string_view output) {
  return split(output, std::string_view("\0", 1));
}

Repository::Repository(const Scope& scope, std::string folder)
    : scope_(scope), folder_(std::move(folder)) {
  if (folder_.empty() || !is_folder(folder_)) return;
  root_ = find_worktree_root(resolve_links(folder_));
  if (root_.empty()) return;
  const Project project = find_worktree(root_);
  if (project.git_dir.empty()) return;
  is_session_repository_ = project.location == scope.project.location;
  is_safe_to_ask_ = is_session_repository_ || !can_start_programs(project);
}

bool Repository::is_scratch() const {
  return !folder_.empty() && !is_session_repository_ &&
         is_temporary(resolve_links(folder_), scope_.project);
}

std::optional<Process> Repository::make_process(Strings arguments) const {
  if (!is_safe_to_ask_) return std::nullopt;
  arguments.insert(arguments.begin(), {"git", "--no-optional-locks", "-c", "core.fsmonitor=false",
                                       "-c", "color.ui=false", "-c", "safe.bareRepository=explicit",
                                       "-c", "core.quotePath=false"});
  return Process{std::move(arguments), folder_, {{"LC_ALL", "C"}}};
}

std::optional<std::string> Repository::git(Strings arguments) const {
  const auto process = make_process(std::move(arguments));
  if (!process) return std::nullopt;
  Finished finished = scope_.run(*process);
  if (!finished.succeeded() || is_truncated(finished)) return std::nullopt;
  return std::move(finished.output);
}

std::optional<std::vector<DirtyFile>> Repository::dirty_files(const Strings& pathspecs,
                                                              bool includes_ignored) const {
  Strings arguments = {"status",
                       "--porcelain",
                       "-z",
                       "--no-renames",
                       "--untracked-files=normal",
                       includes_ignored ? "--ignored=matching" : "--ignored=no",
                       "--ignore-submodules=all",
                       "--"};
  arguments.insert(arguments.end(), pathspecs.begin(), pathspecs.end());
  const auto output = git(arguments);
  if (!output) return std::nullopt;
  std::vector<DirtyFile> files;
  for (const std::string_view entry : split_at_nul(*output)) {
    if (entry.size() > 3) files.push_back({entry[0], entry[1], path_from(root_, entry.substr(3))});
  }
  return files;
}

std::optional<Strings> Repository::list_gitlinks(const Strings& pathspecs) const {
  Strings arguments = {"ls-files", "-z", "--stage", "--full-name", "--"};
  arguments.insert(arguments.end(), pathspecs.begin(), pathspecs.end());
  const auto output = git(arguments);
  if (!output) return std::nullopt;
  Strings paths;
  for (const std::string_view entry : split_at_nul(*output)) {
    if (entry.starts_with("160000 "))
      paths.push_back(path_from(root_, entry.substr(entry.find('\t') + 1)));
  }
  return paths;
}

std::optional<bool> Repository::has_revision(const std::string& name) const {
  // `rev-parse --verify` reports a missing name by its exit status, as any failure does.
  const auto commit =
      git({"rev-list", "--ignore-missing", "--max-count=1", "--end-of-options", name, "--"});
  return commit ? std::optional(!commit->empty()) : std::nullopt;
}

bool Repository::lists_commits(Strings arguments) const {
  arguments.insert(arguments.begin(), {"rev-list", "--ignore-missing", "--max-count=1"});
  arguments.emplace_back("--");
  return git(std::move(arguments)) != "";
}

bool Repository::has_detached_commits() const {
  return lists_commits({"HEAD", "--not", "--branches", "--remotes", "--tags"});
}

bool Repository::has_unpushed_commits() const {
  return lists_commits({"--branches", "refs/stash", "--not", "--remotes"});
}

bool Repository::was_merged_by_content(const std::string& branch, bool includes_head) const {
  const std::string refs = git({"for-each-ref", "--format=%(refname)", "refs/heads/main",
                                "refs/heads/master", "refs/heads/develop", "refs/remotes/*/HEAD",
                                "refs/remotes/*/main", "refs/remotes/*/master"})
                               .value_or("") +
                           (includes_head ? "HEAD" : "");
  for (const std::string_view line : split_lines(refs)) {
    const std::string base(line);
    const std::string range = base + "..." + branch;
    const auto names = base != branch
                           ? git({"diff", "--name-only", "-z", "--no-renames", range, "--"})
                           : std::nullopt;
    if (!names || names->empty()) continue;
    const auto patch = git(
        {"diff", "-U0", "--binary", "--no-renames", "--no-ext-diff", "--no-textconv", range, "--"});
    const auto history =
        git(with_paths({"log", "-U0", "--binary", "--no-renames", "--no-ext-diff", "--no-textconv",
                        "--format=%x00", "--max-count=300", branch + ".." + base},
                       *names));
    if (!patch || !history) continue;
    for (const std::string_view commit : split_at_nul(*history)) {
      if (changes_in(commit) == changes_in(*patch)) return true;
    }
    if (const auto picked = git({"cherry", base, branch});
        picked && !picked->empty() && !contains(*picked, "+"))
      return true;
  }
  return false;
}

}  // namespace belay
