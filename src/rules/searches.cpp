#include "rules/searches.hpp"

#include <deque>

#include "core/rule_pattern.hpp"
#include "rules/file_classes.hpp"
#include "rules/listing.hpp"
#include "rules/path_pattern.hpp"
#include "rules/repository.hpp"
#include "rules/search_command.hpp"
#include "util/file_status.hpp"
#include "util/glob.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

constexpr std::size_t k_max_visited_entries = 200'000;
constexpr std::size_t k_max_files = 500;

struct RestrictedFiles {
  std::string pattern;
  const Project& project;
  /// A wildcard that the name of a restricted file, or of a directory above it, must match.
  std::string name_filter =
      contains(pattern, "{")
          ? "*"
          : std::string(split(pattern, "/").empty() ? "*" : split(pattern, "/").back());

  [[nodiscard]] bool includes(const std::string& path) const {
    return std::ranges::any_of(split(path, "/"),
                               [&](std::string_view name) {
                                 return matches_wildcard(name_filter, std::string(name));
                               }) &&
           path_matches_in_effect(pattern, path, project);
  }
};

/// Whether the last of `search.globs` that matches `relative` includes it. Nothing if none matches.
std::optional<bool> match_globs(const Search& search, const std::string& relative) {
  std::optional<bool> is_included;
  for (const std::string_view glob : search.globs) {
    const bool excludes = glob.starts_with('!');
    if (glob_matches(glob.substr(excludes ? 1 : 0), relative)) is_included = !excludes;
  }
  return is_included;
}

/// Whether the search opens `path`, which it reaches by walking `root`.
bool is_searched(const Search& search, const std::string& path, const std::string& root,
                 const Scope& scope) {
  const std::optional<bool> is_included = match_globs(
      search, relative_to(path, is_within(path, search.directory) ? search.directory : root));
  const auto includes = [](const std::string& glob) { return !glob.starts_with('!'); };
  if (!is_included.value_or(std::ranges::none_of(search.globs, includes))) return false;
  if (path == root || (is_included && search.globs_override)) return true;
  if (search.skips_hidden && contains("/" + relative_to(path, root), "/.")) return false;
  if (!search.skips_ignored && !search.skips_untracked) return true;
  const Repository repository(scope, root);
  if (search.skips_untracked) return repository.git({"ls-files", "--", ":(literal)" + path}) != "";
  // An ignored directory is searched if it is the operand.
  return !repository.git({"check-ignore", "--no-index", "--", path}) ||
         (root != repository.get_root() &&
          repository.git({"check-ignore", "--no-index", "--", root}));
}

/// Breadth first, so that the limit on entries drops only the deepest files.
void add_searched_files(const Search& search, const std::string& root,
                        const RestrictedFiles& restricted, const Scope& scope, Strings& files) {
  const auto add = [&](const std::string& path) {
    if (files.size() < k_max_files && restricted.includes(path) &&
        is_searched(search, path, root, scope))
      files.push_back(path);
  };
  if (!is_folder(root)) return exists(root) ? add(root) : void();
  std::size_t visited_count = 0;
  for (std::deque<std::string> queue = {root};
       search.is_recursive && !queue.empty() && visited_count < k_max_visited_entries;
       queue.pop_front()) {
    for (const DirectoryEntry& entry : read_directory(queue.front())) {
      ++visited_count;
      const std::string path = path_from(queue.front(), entry.name);
      if (entry.type != FileType::directory) {
        if (exists(path) && !is_folder(path)) add(path);
      } else if (entry.name != ".git" && (!is_tool_directory_name(entry.name) ||
                                          contains(restricted.pattern, entry.name))) {
        queue.push_back(path);
      }
    }
  }
}

/// The first of `files` with a matching line. If grep fails, that is the first of all.
std::optional<std::string> find_matching_file(const Search& search, const Strings& files,
                                              const Scope& scope) {
  if (search.patterns.empty()) return files.front();
  Process grep{{"grep", "-l", "--devices=skip"}};
  grep.argv.insert(grep.argv.end(), search.grep_flags.begin(), search.grep_flags.end());
  const bool is_perl = is_in("-P", search.grep_flags);
  for (const std::string& pattern : is_perl ? Strings{join(search.patterns, "|")} : search.patterns)
    grep.argv.insert(grep.argv.end(), {"-e", pattern});
  grep.argv.emplace_back("--");
  grep.argv.insert(grep.argv.end(), files.begin(), files.end());
  Finished finished = scope.run(grep);
  if (is_perl && finished.status == 2) {
    // The grep of macOS has no `-P`.
    *std::ranges::find(grep.argv, "-P") = "-E";
    finished = scope.run(grep);
  }
  if (finished.status == 1 && !finished.timed_out) return std::nullopt;
  const Views matching = split_lines(finished.output);
  return matching.empty() ? files.front() : std::string(matching.front());
}

/// `at` is null for a search by a host's own tool.
std::optional<std::string> check_search(Search search, const CommandInLine* at,
                                        const RestrictedFiles& restricted, const Scope& scope) {
  if (search.directory.empty()) search.directory = scope.project.root;
  if (search.operands.empty() && search.is_recursive) search.operands = {{"."}};
  Strings files;
  for (const shell::Word& operand : search.operands) {
    auto names = at != nullptr ? resolve_word(*at, operand) : Strings{operand.text};
    if (!names && search.is_recursive) names = {"."};
    for (const std::string& name : names.value_or(Strings())) {
      for (const std::string& match :
           operand.has_glob ? expand_glob(name, search.directory) : Strings{name})
        add_searched_files(search, path_from(search.directory, match), restricted, scope, files);
    }
  }
  const auto file = files.empty() ? std::nullopt : find_matching_file(search, files, scope);
  if (!file) return std::nullopt;
  return fmt::format("This would print lines of {}. Add {}.",
                     relative_to(*file, scope.project.root),
                     replace_all(search.exclusion, "{}", name_of(*file)));
}

}  // namespace

std::optional<std::string> find_printed_file(const CustomRule& rule, const Call& call,
                                             const Scope& scope) {
  const RulePattern pattern = parse_rule_pattern(rule.match).value_or(RulePattern());
  if (pattern.tool != "Read") return std::nullopt;
  const RestrictedFiles restricted{pattern.inside.empty() ? "**" : std::string(pattern.inside),
                                   scope.project};
  if (const auto search = parse_search(call.tool, call.directory))
    return check_search(*search, nullptr, restricted, scope);
  for (const shell::Command& command : call.suspects) {
    const CommandInLine at{command, call.suspects, scope, call.tool};
    const auto search = parse_search(command);
    if (auto advice = search ? check_search(*search, &at, restricted, scope) : std::nullopt)
      return advice;
  }
  return std::nullopt;
}

}  // namespace belay
