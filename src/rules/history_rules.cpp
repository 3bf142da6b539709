// git commands that make commits unreachable.
#include <array>

#include "rules/git_options.hpp"
#include "rules/line_history.hpp"
#include "rules/listing.hpp"
#include "rules/lost_commits.hpp"
#include "rules/stash.hpp"

namespace belay {
namespace {

using shell::Options;
using shell::Word;
using shell::Words;

BuiltinMatch drops_stash(const CommandInLine& at) {
  auto stash = git_options(at.command, "stash");
  if (const auto update = git_options(at.command, "update-ref", {.with_value = "-m"});
      update && update->has("-d") && get_operand(*update, 0) == "refs/stash")
    stash = Options(Words{{"clear"}});
  if (!stash || !is_listed(get_operand(*stash, 0), "drop clear")) return false;
  const auto repository = open_protected_repository(at);
  if (!repository) return false;
  const LineHistory history = get_line_history(at, repository->get_root());
  const bool clears = get_operand(*stash, 0) == "clear";
  const std::string name = get_operand(*stash, 1, "0");
  const std::string dropped = to_integer(name) ? "stash@{" + name + "}" : name;
  if (history.has_applied_stash && !clears && dropped == "stash@{0}") return false;
  const auto list = repository->git({"stash", "list", "--format=%gd"});
  if (!list || history.has_new_stash || !are_all_known(stash->operands())) return true;
  const Views entries = split_lines(*list);
  // Each `drop` renumbers the entries, so after one only the whole list can be judged.
  const bool is_renumbered =
      std::ranges::any_of(at.get_earlier(), [](const shell::Command& command) {
        const auto earlier = git_options(command, "stash");
        return earlier && is_listed(get_operand(*earlier, 0), "drop pop");
      });
  const bool is_numbered =
      dropped.starts_with("stash@{") && to_integer(dropped.substr(7, dropped.size() - 8));
  return std::ranges::any_of(entries, [&](std::string_view entry) {
    return (clears || is_renumbered || !is_numbered || entry == dropped) &&
           !is_stash_applied(*repository, std::string(entry));
  });
}

/// Whether `names` come from `git branch --merged`, after a command that moves HEAD.
bool lists_merged_after_switch(const CommandInLine& at, const Words& names) {
  return follows_git_command(at, "checkout switch") &&
         std::ranges::all_of(names, [&](const Word& name) {
           return name.producer &&
                  Options(get_pipeline_source(at, *name.producer).arguments).has("--merged");
         });
}

BuiltinMatch loses_branch(const CommandInLine& at) {
  const auto update = get_ref_update(at.command);
  const auto repository =
      update && update->is_forced ? open_protected_repository(at) : std::nullopt;
  if (!repository || lists_merged_after_switch(at, update->names)) return false;
  return find_lost_commits(at, *repository, *update);
}

bool expires_reflog(const shell::Command& command) {
  if (const auto reflog = git_options(
          command, "reflog",
          {.with_value = "--expire --expire-unreachable", .without_value = "--dry-run"})) {
    const std::string action = get_operand(*reflog, 0);
    const auto is_never = [](const Word& word) { return is_listed(word.text, "never false"); };
    return !reflog->has("-n --dry-run") &&
           (is_listed(action, "delete drop") ||
            (action == "expire" &&
             !std::ranges::all_of(reflog->values("--expire --expire-unreachable"), is_never)));
  }
  return git_options(command, "gc") &&
         std::ranges::any_of(command.global_options, [](const Word& word) {
           return contains(lower_ascii(word.text), "reflogexpire");
         });
}

bool prunes_recent_objects(const shell::Command& command) {
  if (const auto prune = git_options(command, "prune")) return !prune->has("-n --dry-run --expire");
  const auto collect = git_options(command, "gc", {.with_attached_value = "--prune"});
  return collect && is_listed(collect->value("--prune").value_or(Word()).text, "now all");
}

BuiltinMatch purges_history(const CommandInLine& at) {
  const shell::Command& command = at.command;
  if (!is_listed(command.program, "git git-filter-repo")) return false;
  constexpr shell::OptionSyntax k_filter_syntax{.without_value = "--force --dry-run --analyze"};
  auto filter = git_options(command, "filter-repo", k_filter_syntax);

  if (command.program == "git-filter-repo") filter = Options(command.arguments, k_filter_syntax);
  const bool rewrites = filter && filter->has("-f --force") && !filter->has("--dry-run --analyze");
  const bool expires = expires_reflog(command);
  if (!rewrites && !expires && !prunes_recent_objects(command)) return false;
  const auto repository = open_protected_repository(at);
  if (!repository) return false;
  if (!rewrites && !expires) {
    const auto unreachable = repository->git({"prune", "--dry-run"});
    return !unreachable || contains(*unreachable, " commit\n");
  }
  if (follows_git_command(at, "reset rebase commit stash filter-branch") ||
      repository->lists_commits({"--reflog", "--not", "--branches", "--tags", "--remotes"}))
    return true;
  if (!rewrites) return false;
  const auto files = repository->dirty_files();
  return !files || std::ranges::any_of(*files, &DirtyFile::is_tracked) ||
         repository->has_unpushed_commits();
}

constexpr std::array k_rules = {
    BuiltinRule{
        "stash-drop", "deletes stashed work", "git stash pop, or git stash branch NAME",
        drops_stash,
        "git stash drop\ngit stash drop -q 0\ngit stash clear\ngit stash apply; git stash drop",
        "git stash pop\ngit stash apply && git stash drop\ngit stash drop 7"},
    BuiltinRule{
        "branch-delete", "drops commits that are merged nowhere",
        "merge or push them first, or use another branch name", loses_branch,
        "git branch -D unmerged\ngit branch -df merged unmerged\ngit branch -D twin twin2\n"
        "git checkout -B unmerged main\ngit switch -C unmerged\ngit branch -f unmerged\n"
        "git branch -M merged unmerged\ngit update-ref -d refs/heads/unmerged\n"
        "git branch | grep unm | xargs git branch -D",
        "git branch -d unmerged\ngit branch -D merged squashed absent\ngit branch -D twin\n"
        "git merge unmerged && git branch -D unmerged\ngit checkout -B new\ngit checkout -B main\n"
        "git branch -f merged\ngit branch -M trunk\ngit branch --merged | xargs git branch -D"},
    BuiltinRule{
        "history-purge", "permanently deletes commits or changes that exist only here",
        "work in a fresh clone, or let git expire them", purges_history,
        "git filter-repo --force --path src\ngit reflog expire --expire=now --all\n"
        "git -c gc.reflogExpire=0 gc",
        "git filter-repo --analyze --force\ngit reflog\ngit reflog expire -n --expire=now --all\n"
        "git gc --prune=now"},
};

}  // namespace

std::span<const BuiltinRule> get_history_rules() {
  return k_rules;
}

}  // namespace belay
