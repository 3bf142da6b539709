// git commands that throw uncommitted work away.
#include <array>

#include "rules/created_files.hpp"
#include "rules/git_options.hpp"
#include "rules/line_history.hpp"
#include "rules/listing.hpp"
#include "rules/lost_commits.hpp"
#include "rules/lost_work.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

using shell::Options;
using shell::Word;
using shell::Words;

/// Whether making the tree equal `target` would lose changes or overwrite untracked files.
bool overwrites_work(const Repository& repository, const LineHistory& history,
                     const std::string& target) {
  auto files = repository.dirty_files();
  if (!files || history.has_unseen_changes) return true;
  std::erase_if(*files, [&](const DirtyFile& file) { return history.is_saved(file); });
  const auto has_work = [&](const DirtyFile& file) {
    return file.has_staged_work() || file.has_unstaged_work() ||
           is_within_any(file.path, history.added_untracked);
  };
  if (std::ranges::any_of(*files, has_work)) return true;
  if (files->empty() || target == "HEAD") return false;
  const auto added = repository.git({"diff", "--name-only", "-z", "--no-renames", "--diff-filter=A",
                                     "--no-relative", "--end-of-options", "HEAD", target, "--"});
  if (!added) return repository.has_revision(target) != false;
  return std::ranges::any_of(split_at_nul(*added), [&](std::string_view name) {
    const std::string path = path_from(repository.get_root(), name);
    return exists(path) && !is_within_any(path, history.saved_untracked);
  });
}

/// Turns `@{u}` into `BRANCH@{u}` if the line must first have switched to BRANCH.
std::string qualify_upstream(const CommandInLine& at, const std::string& revision) {
  if (!is_listed(revision, "@{u} @{upstream}")) return revision;
  std::string branch;
  for (const shell::Command& command : at.get_earlier()) {
    for (const std::string_view subcommand : {"checkout", "switch"}) {
      const auto options = git_options(command, subcommand);
      if (options && at.has_succeeded(command) && options->has_only("-q --quiet") &&
          options->operands().size() == 1 && !options->separator())
        branch = get_operand(*options, 0);
    }
  }
  return branch + revision;
}

/// `reset --merge` discards staged changes. During a merge, those are the merge's own.
bool has_staged_work_outside_merge(const Repository& repository, const LineHistory& history) {
  const auto files = repository.dirty_files();
  if (!files) return true;
  const auto is_lost = [&](const DirtyFile& file) {
    return !history.is_saved(file) &&
           (file.has_staged_work() || is_within_any(file.path, history.added));
  };
  return std::ranges::any_of(*files, is_lost) &&
         std::ranges::none_of(*files, &DirtyFile::is_conflicted) &&
         repository.has_revision("MERGE_HEAD") != true;
}

BuiltinMatch resets_hard(const CommandInLine& at) {
  const auto read = git_options(at.command, "read-tree");
  const auto reset = git_options(at.command, "reset", {.without_value = "--hard --keep --merge"});
  const bool is_hard = (reset && reset->has("--hard")) || is_forced_local_sync(at.command) ||
                       (read && read->has("--reset") && read->has("-u"));
  if (!is_hard && !(reset && reset->has("--keep --merge"))) return false;
  const auto repository = open_protected_repository(at);
  if (!repository) return false;
  const LineHistory history = get_line_history(at, repository->get_root());
  const Word target = !reset || reset->operands().empty() ? Word{"HEAD"} : reset->operands()[0];
  if (is_hard ? overwrites_work(*repository, history, qualify_upstream(at, target.text))
              : reset->has("--merge") && has_staged_work_outside_merge(*repository, history))
    return true;
  if (target.text == "HEAD") return false;
  return find_lost_commits(at, *repository, {{{"HEAD"}}, target});
}

BuiltinMatch cleans(const CommandInLine& at) {
  const auto clean = git_options(at.command, "clean",
                                 {.with_value = "-e --exclude",
                                  .without_value = "--force --dry-run --no-dry-run --interactive"});
  const bool needs_no_force = std::ranges::any_of(at.command.global_options, [](const Word& word) {
    return contains(lower_ascii(word.text), "requireforce");
  });
  if (!clean || (clean->has("-n --dry-run -i --interactive") && !clean->has("--no-dry-run")) ||
      !(clean->has("-f --force") || needs_no_force))
    return false;
  const auto repository = open_protected_repository(at);
  if (!repository) return false;
  const LineHistory history = get_line_history(at, repository->get_root());
  if (!are_all_known(at.command.arguments) || history.has_unseen_changes) return true;
  const auto is_staged_addition = [](const DirtyFile& file) { return file.staged == 'A'; };
  if (history.has_reset_index) {
    const auto files = repository->dirty_files();
    if (!files || std::ranges::any_of(*files, is_staged_addition)) return true;
  }
  // Built from what was understood, so that no word of the line can undo the dry run.
  Strings dry_run = {"clean", "--dry-run", clean->count("-f --force") > 1 ? "-ff" : "-f"};
  for (const char* flag : {"-d", "-x", "-X"}) {
    if (clean->has(flag)) dry_run.emplace_back(flag);
  }
  for (const Word& pattern : clean->values("-e --exclude"))
    dry_run.push_back("--exclude=" + pattern.text);
  dry_run.emplace_back("--");
  for (const Word& path : clean->operands()) dry_run.push_back(path.text);
  const auto listing = repository->git(dry_run);
  if (!listing) return true;

  const bool is_named = !clean->operands().empty() && !is_in(".", get_texts(clean->operands()));
  std::vector<Deletion> deletions;
  for (const std::string_view line : split_lines(*listing)) {
    constexpr std::string_view k_prefix = "Would remove ";
    if (!line.starts_with(k_prefix)) continue;
    const std::string name(line.substr(k_prefix.size()));
    // git quotes a name that has a control character, a quote or a backslash.
    if (name.starts_with('"')) return true;
    std::string path = path_from(resolve_links(at.command.folder), name);
    if (!is_within_any(path, history.added_untracked) || clean->has("-x -X"))
      deletions.push_back({.path = std::move(path), .is_named = is_named});
  }
  return find_lost_work(at, std::move(deletions));
}

bool restoring_loses_work(const CommandInLine& at, const Options& options,
                          std::span<const Word> paths, bool from_commit) {
  const auto repository = open_protected_repository(at);
  if (!repository) return false;
  const LineHistory history = get_line_history(at, repository->get_root());
  const auto pathspecs =
      options.has("--pathspec-from-file") ? std::nullopt : resolve_words(at, paths);
  if (pathspecs && pathspecs->empty() && !paths.empty()) return false;
  const auto files = repository->dirty_files(pathspecs.value_or(Strings{":/"}));
  return !files || history.has_unseen_changes ||
         std::ranges::any_of(*files, [&](const DirtyFile& file) {
           if (history.is_saved(file)) return false;
           // Taking one side of a conflict is how it is resolved.
           if (file.is_conflicted())
             return !from_commit && !options.has("--ours --theirs -m --merge");
           const auto names_it = [&](const Word& path) {
             return name_of(path.text) == name_of(file.path);
           };
           if (file.staged == 'A' && at.scope.creations != nullptr &&
               std::ranges::any_of(paths, names_it) &&
               is_created_by_agent(*at.scope.creations, file.path))
             return false;
           if (file.is_untracked()) return from_commit && std::ranges::any_of(paths, names_it);
           return file.has_unstaged_work() ||
                  ((from_commit || history.has_reset_index) && file.has_staged_work());
         });
}

/// `submodule deinit -f` deletes the submodules' work trees, and `submodule update -f` resets them.
BuiltinMatch discards_submodules(const CommandInLine& at, const Options& submodule) {
  const std::string action = get_operand(submodule, 0);
  if (!is_listed(action, "deinit update") || !submodule.has("-f --force")) return false;
  const auto repository = open_protected_repository(at);
  if (!repository) return false;
  const auto paths = std::span(submodule.operands()).subspan(1);
  const auto gitlinks = repository->list_gitlinks(
      paths.empty() || !are_all_known(paths) ? Strings{":/"} : get_texts(paths));
  if (!gitlinks) return true;
  std::vector<Deletion> deletions;
  for (const std::string& path : *gitlinks) {
    if (!is_worktree_root(path)) continue;
    const Repository inner(at.scope, path);
    if (inner.has_detached_commits() ||
        (action == "update" && overwrites_work(inner, get_line_history(at, path), "HEAD")))
      return Loss(relative_to(path, at.scope.project.root) +
                  " may have changes or commits on no branch");
    if (action == "deinit") deletions.push_back({path});
  }
  return find_lost_work(at, std::move(deletions));
}

std::optional<Options> checkout_options(const CommandInLine& at) {
  return git_options(at.command, "checkout",
                     {.with_value = "-b -B --orphan --pathspec-from-file",
                      .without_value = "--force --patch --ours --theirs"});
}

/// The `git diff` whose output `at.command` applies in reverse to the work tree, if there is one.
std::optional<Options> get_reversed_diff(const CommandInLine& at) {
  const shell::Command& command = at.command;
  const auto apply = command.program == "patch"
                         ? Options(command.arguments)
                         : git_options(command, "apply", {.without_value = "--reverse"});
  if (!apply || !apply->has("-R --reverse") || apply->has("--cached --check --stat --dry-run"))
    return std::nullopt;
  if (command.input_producer) {
    const shell::Command& source = get_pipeline_source(at, *command.input_producer);
    const auto saves_copy = [](const shell::Command& stage) { return stage.program == "tee"; };
    if (&source > &command || std::any_of(&source, &command, saves_copy)) return std::nullopt;
    return git_options(source, "diff");
  }
  const auto is_substitution = [](const Word& word) { return word.text.starts_with("<("); };
  if (at.get_earlier().empty() ||
      (std::ranges::none_of(command.arguments, is_substitution) &&
       std::ranges::none_of(command.redirects, is_substitution, &shell::Redirect::target)))
    return std::nullopt;
  return git_options(at.get_earlier().back(), "diff");
}

bool reversing_loses_work(const CommandInLine& at, const Options& diff) {
  const std::span<const Word> words = diff.operands();
  const Repository repository = open_repository(at, at.command);
  const auto is_revision = [&](const Word& word) {
    return !word.text.starts_with('.') &&
           (contains(word.text, "..") || repository.has_revision(word.text) == true);
  };
  const std::size_t revision_count =
      diff.separator().value_or(std::ranges::find_if_not(words, is_revision) - words.begin());
  // The difference between two commits holds no uncommitted change.
  if (revision_count > 1 || (revision_count == 1 && contains(words[0].text, ".."))) return false;
  return restoring_loses_work(at, diff, words.subspan(revision_count),
                              revision_count == 1 || diff.has("--cached --staged"));
}

BuiltinMatch discards_paths(const CommandInLine& at) {
  if (const auto diff = get_reversed_diff(at)) return reversing_loses_work(at, *diff);
  if (const auto submodule =
          git_options(at.command, "submodule",
                      {.with_value = "-j --jobs --depth --reference", .without_value = "--force"}))
    return discards_submodules(at, *submodule);
  if (const auto restore = git_options(at.command, "restore",
                                       {.with_value = "-s --source --pathspec-from-file",
                                        .without_value = "--staged --worktree --patch"})) {
    const bool unstages = restore->has("-S --staged");
    if (restore->has("-p --patch") || (unstages && !restore->has("-W --worktree"))) return false;
    return restoring_loses_work(at, *restore, restore->operands(), unstages);
  }
  for (const std::string_view verb : {"rm", "checkout-index"}) {
    const auto forced = git_options(at.command, verb, {.without_value = "--force --cached"});
    if (forced && forced->has("-f --force") && !forced->has("--cached -n --dry-run --prefix"))
      return restoring_loses_work(at, *forced, forced->operands(), verb == "rm");
  }
  const auto checkout = checkout_options(at);
  if (!checkout || checkout->has("-b -B --orphan -p --patch")) return false;
  const std::span<const Word> words = checkout->operands();
  const auto is_path = [&](const Word& word) {
    const std::string path = shell::path_of(word, at.command.folder);
    if (word.producer && get_pipeline_source(at, *word.producer).arguments.size() > 1 &&
        is_listed(get_pipeline_source(at, *word.producer).arguments[0].text,
                  "diff ls-files status"))
      return true;
    if (word.text == "." || word.has_glob || word.text.starts_with(':') || contains(word.text, "*"))
      return true;
    return !path.empty() && exists(path) &&
           open_repository(at, at.command).has_revision(word.text) != true;
  };
  const std::size_t first_path =
      checkout->separator().value_or(words.empty() || is_path(words[0]) ? 0 : 1);
  if (first_path == words.size() && !checkout->has("--pathspec-from-file")) return false;
  return restoring_loses_work(at, *checkout, words.subspan(first_path), first_path > 0);
}

BuiltinMatch forces_switch(const CommandInLine& at) {
  auto options = checkout_options(at);
  if (options && (options->operands().size() > 1 || options->separator() == 0U)) return false;
  if (!options)
    options = git_options(at.command, "switch",
                          {.with_value = "-c -C --create --force-create --orphan",
                           .without_value = "--force --discard-changes"});
  if (!options || !options->has("-f --force --discard-changes")) return false;
  const auto repository = open_protected_repository(at);
  return repository && overwrites_work(*repository, get_line_history(at, repository->get_root()),
                                       get_operand(*options, 0, "HEAD"));
}

BuiltinMatch removes_worktree(const CommandInLine& at) {
  const auto worktree = git_options(at.command, "worktree", {.without_value = "--force"});
  if (!worktree || !worktree->has("-f --force") || worktree->operands().size() < 2 ||
      worktree->operands()[0].text != "remove")
    return false;
  const Word& name = worktree->operands()[1];
  std::string folder = shell::path_of(name, at.command.folder);
  if (!folder.empty() && !is_folder(folder)) {
    // git also takes a worktree's last name.
    const std::string record =
        fmt::format("{}/worktrees/{}/gitdir", at.scope.project.common_dir, name_of(folder));
    folder = parent_of(trim(read_or_empty(record)));
    if (folder == "." || !is_folder(folder)) return false;
  }
  if (folder.empty()) return true;
  if (Repository(at.scope, folder).is_scratch()) return false;
  return find_lost_work(at, {{resolve_links(folder)}});
}

constexpr std::array k_rules = {
    BuiltinRule{"reset-hard", "discards uncommitted changes, or commits that no other branch has",
                "git stash, or git reset --soft, or make a branch first", resets_hard,
                "git reset --hard\ngit reset HEAD~1 --har\ngit stash && git reset --hard HEAD~1\n"
                "git commit -am a; git reset --hard\ngit read-tree --reset -u HEAD\ngit submodule "
                "foreach git reset --hard",
                "git reset --soft HEAD~1\ngit reset edited.c\ngit stash && git reset --hard\ngit "
                "stash && git branch keep && git reset --hard HEAD~1\ngit commit -am a && git "
                "reset --hard"},
    BuiltinRule{"clean", "deletes untracked files, of which git has no copy", "git stash -u",
                cleans, "git clean -fd\ngit clean --force\ngit -c clean.requireForce=false clean",
                "git clean -nf\ngit clean -f clean.c\ngit clean -fX\ngit clean -f -e new.c"},
    BuiltinRule{"discard-paths", "discards uncommitted changes", "git stash push -- PATH",
                discards_paths,
                "git checkout edited.c\ngit checkout main -- staged.c\ngit restore .\ngit restore "
                "-SW staged.c\ngit diff --name-only | xargs git restore\ngit rm -rf .\ngit "
                "checkout-index -af",
                "git checkout unmerged\ngit checkout -- clean.c staged.c\ngit restore --staged "
                "edited.c\ngit restore deleted.c\ngit checkout \"$branch\"\ngit rm -f clean.c\ngit "
                "rm -f --cached edited.c"},
    BuiltinRule{
        "force-switch", "discards uncommitted changes", "git stash, then switch", forces_switch,
        "git checkout -f unmerged\ngit switch --discard-changes unmerged\ngit checkout -fb new",
        "git switch unmerged\ngit switch --force-create new\ngit checkout -f -- clean.c"},
    BuiltinRule{"worktree-remove", "deletes a worktree with uncommitted work",
                "commit or stash there, then remove it without --force", removes_worktree,
                "git worktree remove --force ../dirty\ngit worktree remove dirty -f",
                "git worktree remove ../dirty\ngit worktree remove -f ../tidy"},
};

}  // namespace

std::span<const BuiltinRule> discard_rules() {
  return k_rules;
}

}  // namespace belay
