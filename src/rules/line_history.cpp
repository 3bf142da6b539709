#include "rules/line_history.hpp"

#include "rules/git_options.hpp"
#include "util/file_status.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

using shell::Command;
using shell::Options;
using shell::Word;

/// Empty if the directory is unknown, or options or variables point git at another repository.
std::string get_git_directory(const Command& command) {
  const auto moves_tree = [](const Word& word) {
    return word.text.starts_with("--git-dir") || word.text.starts_with("--work-tree");
  };
  const auto names_tree = [](const shell::Assignment& variable) {
    return is_listed(variable.name, "GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE");
  };
  const bool is_elsewhere = std::ranges::any_of(command.global_options, moves_tree) ||
                            std::ranges::any_of(command.assignments, names_tree);
  return is_elsewhere ? "" : command.folder;
}

/// The absolute paths of `pathspecs`, or `root` if there are none. Empty if one has pathspec magic,
/// which can exclude files.
Strings resolve_pathspecs(std::span<const Word> pathspecs, const Command& command,
                          const std::string& root) {
  if (pathspecs.empty()) return {root};
  const std::string directory = resolve_links(command.folder);
  Strings paths;
  for (const Word& word : pathspecs) {
    if (!word.known || (word.text.starts_with(':') && word.text != ":/")) return {};
    for (const std::string& name :
         word.has_glob ? expand_glob(word.text, directory) : Strings{word.text})
      paths.push_back(name == ":/" ? root : path_from(directory, name));
  }
  return paths;
}

void append_all(Strings& paths, const Strings& more) {
  paths.insert(paths.end(), more.begin(), more.end());
}

void record_unseen_changes(LineHistory& history, bool has_unseen_changes) {
  history = {.has_reset_index = true,
             .has_unseen_changes = history.has_unseen_changes || has_unseen_changes,
             .has_new_stash = history.has_new_stash,
             .popped_stashes = history.popped_stashes};
}

void record_stash(LineHistory& history, const Options& stash, const Command& command,
                  const std::string& root, bool has_succeeded) {
  const std::string action = stash.separator() == 0U ? "" : get_operand(stash, 0);
  if (is_listed(action, "pop apply")) {
    // The line's own stash only restores what `git status` shows now.
    record_unseen_changes(history, !history.has_new_stash);
    if (action == "pop" && !history.has_new_stash)
      history.popped_stashes.push_back(
          get_operand(stash, 1, std::to_string(history.popped_stashes.size())));
    history.has_applied_stash = has_succeeded && action == "apply" && stash.operands().size() == 1;
  }
  if (!action.empty() && !is_listed(action, "push save")) return;
  history.has_new_stash = true;
  history.has_applied_stash = false;
  if (!has_succeeded || stash.has("-p --patch -S --staged --pathspec-from-file")) return;
  const std::span<const Word> operands = stash.operands();
  const Strings paths = resolve_pathspecs(
      action == "save" ? operands.first(0) : operands.subspan(action.empty() ? 0 : 1), command,
      root);
  append_all(history.saved_tracked, paths);
  if (stash.has("-u --include-untracked -a --all")) append_all(history.saved_untracked, paths);
  if (stash.has("-a --all")) append_all(history.saved_ignored, paths);
  if (!is_in(root, paths)) return;
  append_all(history.saved_untracked, history.added_untracked);
  history.has_unseen_changes = false;
}

void record_commit(LineHistory& history, const Options& commit, const Command& command,
                   const std::string& root, bool has_succeeded) {
  if (commit.has("--dry-run --short --porcelain")) return;
  if (!has_succeeded || commit.has("-p --patch --interactive --pathspec-from-file")) return;
  if (!commit.operands().empty())
    return append_all(history.saved_tracked, resolve_pathspecs(commit.operands(), command, root));
  if (commit.has("-o --only")) return;
  history.has_saved_index = !history.has_reset_index;
  append_all(history.saved_tracked, commit.has("-a --all") ? Strings{root} : history.added);
  append_all(history.saved_untracked, history.added_untracked);
  if (is_in(root, history.saved_tracked)) history.has_unseen_changes = false;
}

void record_add(LineHistory& history, const Options& add, const Command& command,
                const std::string& root) {
  if (!add.has_only("-A --all -u --update -v --verbose -f --force") ||
      (add.operands().empty() && !add.has("-A --all -u --update")))
    return;
  const Strings paths = resolve_pathspecs(add.operands(), command, root);
  append_all(history.added, paths);
  if (!add.has("-u --update")) append_all(history.added_untracked, paths);
}

/// The directory in which `command` creates a repository. Empty if it creates none.
std::string get_new_repository(const Command& command) {
  std::span<const Word> operands;
  auto options = git_options(
      command, "clone",
      {.with_value = "-b -o -c -j -u --branch --origin --config --depth --filter --jobs "
                     "--reference --template --revision --shallow-since"});
  if (options) {
    operands = options->operands();
  } else if (command.program == "gh") {
    options = Options(command.arguments);
    if (get_operand(*options, 0) != "repo" || get_operand(*options, 1) != "clone") return "";
    operands = std::span(options->operands())
                   .first(options->separator().value_or(options->operands().size()));
    operands = operands.subspan(std::min<std::size_t>(2, operands.size()));
  } else if (options = git_options(command, "worktree", {.with_value = "-b -B --reason"});
             options && get_operand(*options, 0) == "add" && options->operands().size() > 1) {
    return shell::path_of(options->operands()[1], command.folder);
  } else if (options =
                 git_options(command, "init", {.with_value = "-b --initial-branch --template"});
             options) {
    // Unlike a clone, `init` also succeeds in a directory that holds work.
    const std::string path = shell::path_of({get_operand(*options, 0, ".")}, command.folder);
    return exists(path) ? "" : path;
  }
  if (operands.empty()) return "";
  if (operands.size() > 1) return shell::path_of(operands[1], command.folder);
  const Views parts = split(operands[0].text, "/:");
  std::string_view name = parts.empty() ? "" : parts.back();
  if (name.ends_with(".git")) name.remove_suffix(4);
  return operands[0].known ? shell::path_of({std::string(name)}, command.folder) : "";
}

}  // namespace

bool is_within_any(const std::string& path, const Strings& directories) {
  return std::ranges::any_of(
      directories, [&](const std::string& directory) { return is_within(path, directory); });
}

Repository open_repository(const CommandInLine& at, const Command& command) {
  return {at.scope, get_git_directory(command)};
}

bool is_in_new_repository(const CommandInLine& at, const std::string& directory) {
  return std::ranges::any_of(at.get_earlier(), [&](const Command& command) {
    const std::string root = get_new_repository(command);
    // A clone succeeds only in a directory that is missing or empty.
    return is_within(directory, root) && (at.has_succeeded(command) || !exists(root));
  });
}

std::optional<Repository> open_protected_repository(const CommandInLine& at) {
  Repository repository = open_repository(at, at.command);
  if (repository.is_scratch() || is_in_new_repository(at, get_git_directory(at.command)))
    return std::nullopt;
  return repository;
}

bool LineHistory::is_saved(const DirtyFile& file) const {
  if (file.is_ignored()) return is_within_any(file.path, saved_ignored);
  if (file.is_untracked()) return is_within_any(file.path, saved_untracked);
  return is_within_any(file.path, saved_tracked) || (has_saved_index && !file.has_unstaged_work());
}

LineHistory get_line_history(const CommandInLine& at, const std::string& worktree_root) {
  LineHistory history;
  for (const Command& command : at.get_earlier()) {
    if (command.program != "git") continue;
    const std::string directory = get_git_directory(command);
    if (!directory.empty() && find_worktree_root(resolve_links(directory)) != worktree_root)
      continue;
    const bool has_succeeded =
        at.has_succeeded(command) && !directory.empty() && is_folder(directory);
    if (const auto stash = git_options(command, "stash",
                                       {.with_value = "-m --message",
                                        .without_value = "--include-untracked --patch --staged"})) {
      record_stash(history, *stash, command, worktree_root, has_succeeded);
    } else if (const auto commit =
                   git_options(command, "commit",
                               {.with_value = "-m -F -c -C -t --message --file --author --date "
                                              "--fixup --squash --trailer",
                                .with_attached_value = "-S -u",
                                .without_value = "--dry-run --patch"})) {
      record_commit(history, *commit, command, worktree_root, has_succeeded);
    } else if (const auto add = git_options(command, "add")) {
      if (has_succeeded) record_add(history, *add, command, worktree_root);
    } else if (const auto reset = git_options(command, "reset", {.without_value = "--hard"})) {
      const std::string target = reset->separator() == 0U ? "HEAD" : get_operand(*reset, 0, "HEAD");
      if (!reset->has("--hard --keep --merge"))
        record_unseen_changes(history,
                              target != "HEAD" && !exists(path_from(command.folder, target)));
    } else if (const auto restore = git_options(command, "restore")) {
      if (restore->has("-S --staged")) record_unseen_changes(history, false);
    } else if (const auto removal = git_options(command, "rm")) {
      if (removal->has("--cached")) record_unseen_changes(history, false);
    }
  }
  return history;
}

bool was_merged_by_line(const CommandInLine& at, const std::string& branch) {
  return std::ranges::any_of(at.get_earlier(), [&](const Command& command) {
    const auto merge = git_options(command, "merge", {.with_value = "-m -s -X"});
    return merge && at.has_succeeded(command) && command.folder == at.command.folder &&
           !merge->has("--squash --no-commit") && is_in(branch, get_texts(merge->operands()));
  });
}

bool follows_git_command(const CommandInLine& at, std::string_view subcommands) {
  return std::ranges::any_of(at.get_earlier(), [&](const Command& command) {
    return command.program == "git" && !command.arguments.empty() &&
           is_listed(command.arguments[0].text, subcommands);
  });
}

}  // namespace belay
