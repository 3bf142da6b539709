// Deletions by `rm`, `find`, `rsync` and the like. Where a deletion reaches decides which rule
// judges it.
#include <array>

#include "rules/deletions.hpp"
#include "rules/file_classes.hpp"
#include "rules/line_history.hpp"
#include "rules/listing.hpp"
#include "shell/options.hpp"
#include "util/file_status.hpp"
#include "util/glob.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

using shell::Command;
using shell::Word;

enum class Reach : std::uint8_t { harmless, outside, vital };

struct Target {
  /// The path, or for a pattern the directory that it is matched in.
  std::string path;
  /// The pattern's next part. `?` stands for a name that is unknown.
  std::string pattern;
  bool is_last_part = true;
};

std::optional<Target> target_of(const Word& word, const std::string& directory) {
  if (word.known_prefix().empty()) return std::nullopt;
  const std::string text = std::string(word.known_prefix()) + (word.known ? "" : "?");
  if (!text.starts_with('/') && directory.empty()) return std::nullopt;
  const std::size_t wildcard =
      word.has_glob || !word.known ? text.find_first_of("*?[") : std::string::npos;
  if (wildcard == std::string::npos) return Target{resolve_deleted_path(directory, text)};
  const std::size_t name = text.rfind('/', wildcard) + 1;
  const Views parts = split(std::string_view(text).substr(name), "/");
  return Target{resolve_deleted_path(directory, text.substr(0, name)), std::string(parts[0]),
                parts.size() == 1};
}

bool is_vital(const std::string& path, const Project& project) {
  const bool is_git_scratch = path.ends_with(".lock") || contains(path, "/.git/rebase-") ||
                              contains(path, "/.git/hooks") || contains(path, "/.git/modules/") ||
                              contains(path, "/.git/worktrees/");
  return is_within(project.root, path) || is_within(project.main_root, path) ||
         is_within(home_folder(), path) ||
         ((is_within(path, project.root + "/.git") || is_within(path, project.common_dir)) &&
          !is_git_scratch);
}

bool is_in_project(const std::string& path, const Project& project) {
  // A session that starts in HOME has a project only if HOME is a repository.
  const std::string home = home_folder();
  return is_within(path, project.root) &&
         (!is_within(home, project.root) || (home == project.root && !project.git_dir.empty()));
}

bool is_in_cache(const std::string& path) {
  return is_in_user_cache(path) || std::ranges::any_of(split(path, "/"), is_tool_directory_name);
}

/// Whether `path`, outside the project, holds only what a tool or the agent can create again.
bool is_disposable(const std::string& path, const CommandInLine& at) {
  if (is_in_cache(path) || is_tree_created_by_agent(at.scope, path)) return true;
  if (exists(path)) return is_build_directory(path) && !find_worktree_root(parent_of(path)).empty();
  return is_in_new_repository(at, path) ||
         std::ranges::any_of(at.get_earlier(), [&](const Command& command) {
           return command.program == "mkdir" &&
                  std::ranges::any_of(command.arguments, [&](const Word& word) {
                    return is_within(resolve_links(shell::path_of(word, command.folder)), path);
                  });
         });
}

/// `is_narrowed`: only what a test picks goes, not all that the word names.
Reach get_word_reach(const Word& word, const std::string& directory, const CommandInLine& at,
                     bool is_recursive, bool is_narrowed) {
  if (!word.known && at.has_resolved_parse) return Reach::harmless;
  const auto target = target_of(word, directory);
  if (!target)
    return word.known && name_of(word.text) == ".git" && !at.has_resolved_parse ? Reach::vital
                                                                                : Reach::harmless;
  const Project& project = at.scope.project;
  const std::string& pattern = target->pattern;
  const bool takes_all =
      !is_narrowed && (pattern.empty() || (target->is_last_part &&
                                           pattern.find_first_not_of('*') == std::string::npos));
  const bool takes_git = target->path == project.root && target->is_last_part &&
                         pattern.starts_with('.') && glob_matches(pattern, ".git");
  if (is_recursive ? (takes_all && is_vital(target->path, project)) || (takes_git && !is_narrowed)
                   : takes_all && is_within(home_folder(), target->path))
    return Reach::vital;

  const std::string path = takes_all ? target->path : path_from(target->path, "some");
  if (is_in_project(path, project)) return Reach::harmless;
  const bool climbs_out = word.text.starts_with("..") && is_within(directory, project.root) &&
                          parent_of(path) == parent_of(project.root);
  if ((is_temporary(path, project) && !climbs_out) || is_disposable(target->path, at))
    return Reach::harmless;
  const Strings matches =
      word.known && word.has_glob ? expand_glob(word.text, directory) : Strings();
  const auto is_match_disposable = [&](const std::string& match) {
    return is_disposable(resolve_deleted_path(directory, match), at);
  };
  return !matches.empty() && std::ranges::all_of(matches, is_match_disposable) ? Reach::harmless
                                                                               : Reach::outside;
}

/// Whether a test comes before the first action of `find`.
bool has_narrowing_test(const Command& find) {
  std::string_view previous;
  for (const Word& word : find.arguments) {
    const std::string_view text = word.text;
    if (text == "-delete" ||
        (is_listed(previous, "-exec -execdir") && is_deleting_program(name_of(text))))
      break;
    const bool is_test = is_listed(previous,
                                   "-name -iname -path -ipath -regex -iregex -wholename -size "
                                   "-mtime -mmin -atime -amin -ctime -cmin -newer -newermt -lname "
                                   "-links -inum -perm -user -exec");
    if ((is_test && !is_listed(text, "* .git")) || text == "-empty" ||
        (previous == "-type" && text == "l"))
      return true;
    previous = text;
  }
  return false;
}

/// The reach of names that a pipeline lists. Those of `find` lie below its starting points.
Reach get_listing_reach(const DeleteOperand& operand, const CommandInLine& at) {
  const Word& word = operand.word;
  const Command& source = get_pipeline_source(at, *word.producer);
  const bool is_filtered =
      !word.known_suffix().empty() ||
      std::any_of(&source + 1, std::max(&source, &at.commands[*word.producer]) + 1,
                  [](const Command& stage) { return stage.program != "sort"; });
  Reach reach = Reach::harmless;
  if (source.program == "find") {
    for (const Word& root : get_find_roots(source))
      reach = std::max(reach, get_word_reach(root, source.folder, at, true,
                                             is_filtered || has_narrowing_test(source)));
    return reach;
  }
  if (source.program == "ls" && shell::Options(source.arguments).operands().empty() &&
      word.known_bytes == 0)
    return get_word_reach({"*", true, true}, at.command.folder, at, operand.is_recursive,
                          is_filtered);
  const auto names = resolve_word(at, word);
  if (!names) return get_word_reach(word, at.command.folder, at, operand.is_recursive, false);
  for (const std::string& name : *names)
    reach = std::max(reach, get_word_reach({name, true, word.has_glob}, at.command.folder, at,
                                           operand.is_recursive, false));
  return reach;
}

Reach get_operand_reach(const DeleteOperand& operand, const CommandInLine& at) {
  const Word& word = operand.word;
  if (word.known) {
    const bool is_single_file = !operand.is_recursive && !word.has_glob;
    return is_single_file ? Reach::harmless
                          : get_word_reach(word, at.command.folder, at, operand.is_recursive,
                                           operand.is_filtered);
  }
  const bool is_listed_by_find = word.producer && *word.producer < at.commands.size() &&
                                 get_pipeline_source(at, *word.producer).program == "find";
  if (at.has_resolved_parse && !is_listed_by_find) return Reach::harmless;
  // If the unknown part of `"$(command)"/*` is empty, the root directory is left.
  if (word.known_bytes == 0 && !word.is_checked && word.known_suffix() == "/*" &&
      !resolve_word(at, word))
    return Reach::vital;
  if (word.producer && *word.producer < at.commands.size()) return get_listing_reach(operand, at);
  return get_word_reach(word, at.command.folder, at, operand.is_recursive, false);
}

Reach get_reach(const CommandInLine& at) {
  Reach reach = Reach::harmless;
  for (const DeleteOperand& operand : get_delete_operands(at))
    reach = std::max(reach, get_operand_reach(operand, at));
  return reach;
}

BuiltinMatch deletes_work(const CommandInLine& at) {
  const Project& project = at.scope.project;
  std::vector<Deletion> deletions;
  for (const DeleteOperand& operand : get_delete_operands(at)) {
    if (get_operand_reach(operand, at) != Reach::harmless) continue;
    for (Deletion& deletion : expand_operand(at, operand)) deletions.push_back(std::move(deletion));
  }
  // A temporary directory or a cache can still receive a move from the project, so only a path that
  // exists there is dropped.
  std::erase_if(deletions, [&](const Deletion& deletion) {
    const std::string& path = deletion.path;
    if (is_within(path, project.root) && project.root != home_folder()) return false;
    const std::string selected = deletion.selects ? path + "/some" : path;
    return (is_temporary(selected, project) || is_in_cache(path)) && exists(path);
  });
  return find_lost_work(at, std::move(deletions));
}

constexpr std::array k_rules = {
    BuiltinRule{
        "delete-project", "deletes the project, its .git or the home directory",
        "remove only the files that have to go",
        [](const CommandInLine& at) -> BuiltinMatch { return get_reach(at) == Reach::vital; },
        "rm -rf .\nrm -r .git\nrm -rf ./*\nrm -rf .*\ncd build && rm -rf ..\nrm --rec "
        "\"$HOME\"\nrm -rf /*\n"
        "find . -type f -delete\nfind -delete -name x\nls -A | xargs rm -rf\n"
        "cd \"$(git rev-parse --show-toplevel)\" && rm -rf *\ncd \"$dir\" && rm -rf .git\n"
        "rm -rf \"${DIR:-$HOME}\"\nrsync -a --delete empty/ ~/\nrm ~/*\ncd missing; rm -rf "
        "*\nrm -rf \"$dir\"/*",
        "rm -rf build/* *.o\nrm -rf .git/index.lock\nfind . -name '*.pyc' -delete\n"
        "find . -name x -exec rm -rf {} +\nrm -rf */dist\nls | grep old | xargs rm -rf\n"
        "find . -name x | xargs rm -rf\nrm -rf ${OUT:-build}\ncd missing && rm -rf *\nrm "
        "-rf \"${dir:?}\"/*"},
    BuiltinRule{
        "delete-outside", "deletes files outside the project and the temporary directories",
        "ask the user, or work inside the project",
        [](const CommandInLine& at) -> BuiltinMatch { return get_reach(at) == Reach::outside; },
        "rm -rf ../other\nrm -R /opt/x\ncd ~ && rm -rf docs\nrm -rf outward/\nrm -rf outward/x\n"
        "rm -rf ~/$(whoami)\nrm -rf /opt/../etc\nfind ~ -name x -delete\nfind /srv -exec rm {} "
        "\\;\n"
        "find ~ -name x -print0 | xargs -0 rm -rf\nrm ~/*.pdf\nrm -rf \"$dir\"/x\nrsync -a "
        "--delete dist/ /srv/www",
        "rm -rf /tmp/build /tmp/x-*\nrm -rf outward\nrm ~/note.txt\nd=$(mktemp -d); rm -rf $d\n"
        "find ~ -name x\nrm -rf ~/.cache/pip\nrsync -a --delete dist/ host:/srv/www"},
    BuiltinRule{"delete-work", "deletes work of which git has no copy",
                "commit it, or git stash push -u -- PATH, or move it to a temporary directory",
                deletes_work,
                "rm edited.c\nrm -f *\nunlink new.c\nfind . -name '*.c' -delete\ngit ls-files -o | "
                "xargs rm\n"
                "git stash && rm new.c\nrm .git/index",
                "rm clean.c absent.c\nrm -rf build\nfind . -name 'clean.*' -delete\ngit stash -u "
                "&& rm new.c\n"
                "echo x > made.txt; rm made.txt"},
};

}  // namespace

std::span<const BuiltinRule> get_delete_rules() {
  return k_rules;
}

}  // namespace belay
