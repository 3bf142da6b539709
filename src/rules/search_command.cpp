#include "rules/search_command.hpp"

#include <fmt/core.h>

#include "rules/git_options.hpp"

namespace belay {
namespace {

using shell::Command;
using shell::Options;
using shell::Word;

constexpr std::string_view k_quiet_flags =
    "-l -c -q --files-with-matches --files-without-match --count --count-matches --quiet --silent "
    "--files --name-only --help --version";

/// Reads the options that all search programs share. `syntax` is the default pattern syntax.
Search parse_common(const Command& command, const Options& options, std::string_view syntax) {
  Search search{.directory = command.folder, .operands = options.operands()};
  shell::Words patterns = options.values("-e --regexp");
  if (!options.has("-e --regexp -f --file") && !search.operands.empty()) {
    patterns = {search.operands.front()};
    search.operands.erase(search.operands.begin());
  }
  if (are_all_known(patterns) && !options.has("-f --file -U --multiline --passthru --not -z"))
    search.patterns = get_texts(patterns);
  search.grep_flags.emplace_back(options.has("-F --fixed-strings")                       ? "-F"
                                 : options.has("-P --perl-regexp")                       ? "-P"
                                 : syntax == "-G" && options.has("-E --extended-regexp") ? "-E"
                                                                                         : syntax);
  if (options.has("-i --ignore-case -S --smart-case") || command.program == "ag")
    search.grep_flags.emplace_back("-i");
  if (options.has("-v --invert-match")) search.grep_flags.emplace_back("-v");
  if (options.has("-w --word-regexp")) search.grep_flags.emplace_back("-w");
  return search;
}

std::optional<Search> parse_grep(const Command& command) {
  const Options options(
      command.arguments,
      {.with_value = "-e -f -m -A -B -C -d -D --regexp --file --include --exclude --exclude-dir "
                     "--max-count --context --directories",
       .without_value = "--recursive --dereference-recursive"});
  if (options.has(k_quiet_flags) || options.has("-L")) return std::nullopt;
  Search search = parse_common(command, options,
                               command.program == "egrep"   ? "-E"
                               : command.program == "fgrep" ? "-F"
                                                            : "-G");
  search.is_recursive = command.program == "rgrep" ||
                        options.has("-r -R --recursive --dereference-recursive") ||
                        options.value("-d --directories") == Word{"recurse"};
  search.globs = get_texts(options.values("--include"));
  for (const Word& word : options.values("--exclude")) search.globs.push_back("!" + word.text);
  for (const Word& word : options.values("--exclude-dir"))
    search.globs.push_back("!**/" + word.text + "/*");
  search.exclusion = "--exclude={}";
  return search;
}

/// ripgrep's name for a language is mostly its extension.
void add_type_globs(const std::string& type, Strings& globs) {
  const std::string_view others = type == "rust"              ? "rs"
                                  : type == "python"          ? "py"
                                  : type == "ruby"            ? "rb"
                                  : type == "yaml"            ? "yml"
                                  : is_listed(type, "sh all") ? "env"
                                                              : "";
  globs.push_back(type == "all" ? "*.*" : "*." + type + "*");
  if (!others.empty()) globs.push_back(fmt::format("*.{}", others));
}

std::optional<Search> parse_ripgrep(const Command& command) {
  const Options options(
      command.arguments,
      {.with_value =
           "-e -f -m -A -B -C -g -t -T -r -M -j -d -E --regexp --file --glob --iglob --type "
           "--type-not --max-count --context --max-depth --ignore --color --sort --replace"});
  if (options.has(k_quiet_flags) ||
      (command.is_piped && options.operands().size() < 2 && !options.has("-e")))
    return std::nullopt;
  Search search = parse_common(command, options, "-P");
  const bool is_ripgrep = command.program == "rg";
  const std::size_t unrestricted_count = options.count("-u --unrestricted");
  search.skips_ignored = command.program != "ack" && unrestricted_count == 0 &&
                         !options.has("--no-ignore --no-ignore-vcs");
  search.skips_hidden = command.program != "ack" && unrestricted_count < (is_ripgrep ? 2 : 1) &&
                        !options.has("--hidden -.");
  search.globs = get_texts(options.values("-g --glob --iglob"));
  search.globs_override = is_ripgrep && !search.globs.empty();
  for (const Word& type : options.values("-t --type")) add_type_globs(type.text, search.globs);
  for (const Word& word : options.values("--ignore")) search.globs.push_back("!" + word.text);
  search.exclusion = is_ripgrep                ? "--glob '!{}'"
                     : command.program == "ag" ? "--ignore {}"
                                               : "a narrower path than that of {}";
  return search;
}

std::optional<Search> parse_git_grep(const Command& command) {
  const auto options =
      git_options(command, "grep", {.with_value = "-e -f -m -A -B -C --max-depth"});
  if (!options || options->has(k_quiet_flags) || options->has("-L")) return std::nullopt;
  Search search = parse_common(command, *options, "-G");
  Strings excluded;
  const std::size_t pattern_count = options->operands().size() - search.operands.size();
  // The operands before `--` are revisions, for which the work tree stands in.
  const std::size_t first_path =
      std::max(options->separator().value_or(0), pattern_count) - pattern_count;
  for (const Word& word : std::span(search.operands).subspan(first_path)) {
    const std::string& text = word.text;
    if (text.starts_with(":!") || text.starts_with(":^")) {
      excluded.push_back("!" + text.substr(2));
    } else if (const auto path = after_prefix(text, ":(exclude)")) {
      excluded.push_back(fmt::format("!{}", *path));
    } else {
      const bool is_everything =
          !word.known || is_listed(text, ". ./ HEAD") || text.starts_with(':');
      search.globs.push_back(is_everything ? "*" : text);
    }
  }
  search.globs.insert(search.globs.end(), excluded.begin(), excluded.end());
  search.operands.clear();
  search.skips_untracked = !options->has("--untracked --no-index");
  search.skips_ignored = options->has("--untracked") ? !options->has("--no-exclude-standard")
                                                     : options->has("--exclude-standard");
  search.exclusion = "-- ':!{}'";
  return search;
}

}  // namespace

std::optional<Search> parse_search(const Command& command) {
  if (is_listed(command.program, "grep egrep fgrep rgrep ggrep")) return parse_grep(command);
  if (is_listed(command.program, "rg ag ack")) return parse_ripgrep(command);
  if (command.program == "git") return parse_git_grep(command);
  // `find -exec cat` prints every line of the files that it is given.
  if (!is_listed(command.program, "cat tac nl head tail sed awk cut sort strings base64") ||
      Options(command.arguments).has("-i --in-place"))
    return std::nullopt;
  Search search{
      .directory = command.folder, .is_recursive = false, .exclusion = "a filter that drops {}"};
  std::ranges::copy_if(command.arguments, std::back_inserter(search.operands),
                       [](const Word& word) { return word.producer.has_value(); });
  return search;
}

std::optional<Search> parse_search(const ToolCall& tool, const std::string& directory) {
  if (tool.name != "Grep" || !tool.input["output_mode"].is("content")) return std::nullopt;
  Search search{.directory = directory,
                .grep_flags = {"-P"},
                .skips_ignored = true,
                .exclusion = "the glob !{}"};
  for (const std::string& path : tool.paths) search.operands.push_back({path});
  if (!tool.input["multiline"].is_true()) search.patterns = {tool.input["pattern"].text()};
  if (tool.input["-i"].is_true()) search.grep_flags.emplace_back("-i");
  const std::string globs = tool.input["glob"].text();
  for (const std::string_view glob : split(globs, contains(globs, "{") ? " " : " ,"))
    search.globs.emplace_back(glob);
  search.globs_override = !search.globs.empty();
  if (tool.input["type"].is_string()) add_type_globs(tool.input["type"].text(), search.globs);
  return search;
}

}  // namespace belay
