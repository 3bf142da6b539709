#include "rules/listing.hpp"

#include "rules/git_options.hpp"
#include "rules/line_history.hpp"
#include "shell/effects.hpp"
#include "util/file_status.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

using shell::Command;
using shell::Options;
using shell::Word;
using shell::Words;

constexpr std::string_view k_find_tests_with_value =
    "-name -iname -path -ipath -wholename -iwholename -regex -iregex -regextype -lname -type "
    "-xtype "
    "-size -mtime -mmin -atime -amin -ctime -cmin -newer -newermt -links -inum -perm -user -group "
    "-maxdepth -mindepth";
constexpr std::string_view k_find_tests =
    "( ) ! -not -a -and -o -or -empty -prune -depth -xdev -mount -true -false -executable "
    "-readable "
    "-writable -daystart -quit";

/// Replaces the actions of a `find` command by `-print0`. A command that only tests a file becomes
/// `-true`, which can only add names.
std::optional<Words> make_find_listing(const Command& find) {
  const Words& words = find.arguments;
  const bool has_action = std::ranges::any_of(words, [](const Word& word) {
    return is_listed(word.text, "-delete -exec -execdir -ok -okdir");
  });
  Words listing;
  auto word = words.begin();
  for (; word != words.end() && is_listed(word->text, "-H -L -P -E"); ++word)
    listing.push_back(*word);
  for (; word != words.end() && !word->text.starts_with('-') && !is_listed(word->text, "( !");
       ++word)
    listing.push_back(*word);
  for (; word != words.end(); ++word) {
    if (is_listed(word->text, k_find_tests_with_value) && word + 1 != words.end()) {
      listing.push_back({word->text});
      listing.push_back(*++word);
      // The pattern is for find: expanded here, it could add words to the expression.
      listing.back().has_glob = false;
    } else if (is_listed(word->text, k_find_tests)) {
      listing.push_back({word->text});
    } else if (is_listed(word->text, "-print -print0 -ls")) {
      listing.push_back({has_action ? "-true" : word->text});
    } else if (word->text == "-printf" && word + 1 != words.end()) {
      const Word format{(++word)->text, word->known};
      listing.push_back({has_action ? "-true" : "-printf"});
      if (!has_action) listing.push_back(format);
    } else if (word->text == "-delete") {
      listing.push_back({"-print0"});
    } else if (is_listed(word->text, "-exec -execdir -ok -okdir") && word + 1 != words.end()) {
      const bool is_test = is_listed(word[1].text, "grep test [ echo ls");
      const bool is_negated = !listing.empty() && is_listed(listing.back().text, "! -not");
      while (word + 1 != words.end() && word->text != ";" &&
             (word->text != "+" || word[-1].text != "{}"))
        ++word;
      const bool has_alternative = word + 1 != words.end() && is_listed(word[1].text, "-o -or");
      const bool is_last = word + 1 == words.end();
      listing.push_back({!is_test || is_last             ? "-print0"
                         : is_negated != has_alternative ? "-false"
                                                         : "-true"});
    } else {
      return std::nullopt;
    }
  }
  return listing;
}

/// Only `s/a/b/`, `s/a/b/g` and `/a/d`, separated by semicolons. Other commands can write and run.
bool is_plain_sed_script(std::string_view script) {
  while (!(script = trim(script)).empty()) {
    const bool substitutes = script.starts_with('s');
    if (substitutes) script.remove_prefix(1);
    if (script.empty() || !contains(substitutes ? "/|#@,:" : "/", script.substr(0, 1)))
      return false;
    std::size_t index = 1;
    for (int remaining = substitutes ? 2 : 1; remaining > 0; ++index) {
      if (index >= script.size() || script[index] == '\n') return false;
      if (script[index] == '[') {
        // sed reads a delimiter or a backslash in a bracket expression as data.
        const std::string_view set = script.substr(index, script.find(']', index + 2) - index);
        if (contains(set, script.substr(0, 1)) || contains(set, "\\") || contains(set, "[^]") ||
            contains(set.substr(1), "["))
          return false;
      }
      if (script[index] == script[0]) --remaining;
      if (script[index] == '\\') ++index;
    }
    const std::string_view flags = script.substr(index, script.find(';', index) - index);
    if (!(substitutes ? flags.empty() || is_listed(flags, "g p") : is_listed(flags, "d p")))
      return false;
    script.remove_prefix(std::min(script.size(), index + flags.size() + 1));
  }
  return true;
}

/// Only `{print $N}`, with an optional `/pattern/` before it. Anything else can open files and
/// sockets.
bool is_plain_awk_script(std::string_view script) {
  script = trim(script);
  if (script.starts_with("!/")) script.remove_prefix(1);
  if (script.starts_with('/')) {
    const std::size_t end = script.find('/', 1);
    const std::string_view pattern = script.substr(0, end);
    // If awk reads this slash as part of the pattern, the pattern never ends: a syntax error.
    if (end == std::string_view::npos || contains(pattern, "\n")) return false;
    script.remove_prefix(end + 1);
  }
  const std::string action = replace_all(script, " ", "");
  const auto field = after_prefix(action, "{print$");
  return field && is_listed(*field, "0} 1} 2} 3} 4} 5} 6} 7} 8} 9} NF}");
}

bool is_read_only_git(const Words& words) {
  if (words.empty()) return false;
  const std::string& subcommand = words[0].text;
  const Options options(std::span<const Word>(words).subspan(1),
                        {.with_value = "--format --sort", .with_attached_value = "-u"});
  if (subcommand == "branch") {
    return options.has_only(
               "-a -r -v --all --remotes --verbose --list --merged --no-merged --contains "
               "--no-contains --format --sort --no-color --show-current") &&
           (options.operands().empty() ||
            options.has("--list --merged --no-merged --contains --no-contains"));
  }
  if (subcommand == "diff")
    return options.has("--name-only") &&
           options.has_only(
               "--name-only --cached --staged --diff-filter --relative --no-renames -z");
  if (subcommand == "status")
    return options.has_only("-s --short --porcelain -z -u --untracked-files --ignored");
  return is_listed(subcommand, "ls-files for-each-ref") &&
         !options.has("-h --help --recurse-submodules");
}

bool is_read_only(const std::string& program, const Words& words) {
  if (is_listed(program, "ls grep egrep fgrep head tail cut tr cat echo printf seq rev tac"))
    return true;
  if (program == "git") return is_read_only_git(words);
  if (program == "sort")
    return Options(words, {.with_value = "-k -t"}).has_only("-k -t -r -u -n -V -f -z");
  if (program == "uniq") return words.empty();
  if (program == "rg") {
    return Options(words, {.with_value = "-e -g -t --glob --type"})
        .has_only(
            "-l --files --files-with-matches -0 --null -e -g -t --glob --type -i -F -w -v -u "
            "--hidden");
  }
  if (is_listed(program, "fd fdfind")) {
    return Options(words, {.with_value = "-e -t -d -E --extension --type --exclude"})
        .has_only(
            "-e -t -d -E --extension --type --exclude -H -I -u -g -p -0 --hidden --no-ignore "
            "--glob");
  }
  const bool is_sed = program == "sed";
  const Options options(words, {.with_value = is_sed ? "-e" : "-F", .ends_at_operand = true});
  if (!(is_sed || program == "awk") || !options.has_only(is_sed ? "-e -E -r -n" : "-F"))
    return false;
  Words scripts = options.values("-e");
  scripts.insert(scripts.end(), options.operands().begin(), options.operands().end());
  return options.operands().size() == (options.has("-e") ? 0 : 1) &&
         std::ranges::all_of(get_texts(scripts),
                             is_sed ? is_plain_sed_script : is_plain_awk_script);
}

/// The argument vector of one stage, if it is read-only.
std::optional<Strings> make_stage(const CommandInLine& at, const Command& command) {
  std::optional<Words> words = command.arguments;
  if (command.program == "find") words = make_find_listing(command);
  if (is_listed(command.program, "fd fdfind")) {
    words->erase(std::ranges::find_if(*words,
                                      [](const Word& word) {
                                        return is_listed(word.text, "-x -X --exec --exec-batch");
                                      }),
                 words->end());
  }
  if (!words || !are_all_known(*words) || command.folder.empty()) return std::nullopt;
  Words expanded;
  for (const Word& word : *words) {
    const Strings matches = word.has_glob ? expand_glob(word.text, command.folder) : Strings();
    if (matches.empty()) expanded.push_back({word.text});
    for (const std::string& match : matches) {
      // A file name must not become an option or a find expression.
      if (match.starts_with('-')) return std::nullopt;
      expanded.push_back({match});
    }
  }
  const auto names_device = [&](const Word& word) {
    return contains(word.text, "/dev/") ||
           is_within_any(resolve_links(path_from(command.folder, word.text)), {"/dev", "/proc"});
  };
  if ((command.program != "find" && !is_read_only(command.program, expanded)) ||
      std::ranges::any_of(expanded, names_device))
    return std::nullopt;
  Strings argv = get_texts(expanded);
  if (command.program != "git") {
    argv.insert(argv.begin(), command.program);
    return argv;
  }
  // git would run itself in each submodule, under that one's config.
  if (is_listed(argv[0], "diff status")) argv.insert(argv.begin() + 1, "--ignore-submodules=all");
  const auto process = open_repository(at, command).make_process(std::move(argv));
  return process ? std::optional(process->argv) : std::nullopt;
}

/// Whether the line writes a file that `source` reads, or moves the refs that it lists.
bool is_stale(const CommandInLine& at, const Command& source) {
  if (source.program == "git" && is_listed(source.arguments.at(0).text, "branch for-each-ref")) {
    // Branches that become merged meanwhile hold no commits of their own.
    return follows_git_command(at, "fetch pull remote") &&
           !Options(source.arguments).has("--merged");
  }
  const Strings read = shell::effects_of(source).read;
  return !read.empty() && std::ranges::any_of(at.get_earlier(), [&](const Command& command) {
    return std::ranges::any_of(shell::effects_of(command).written,
                               [&](const std::string& path) { return is_in(path, read); });
  });
}

std::optional<std::string> run_stage(const CommandInLine& at, const Process& process,
                                     const std::string& program) {
  Finished finished = at.scope.run(process);
  // These report a missing file or the lack of a match by their status, and still list the rest.
  const int max_status = program == "ls"                                  ? 2
                         : is_listed(program, "find grep egrep fgrep rg") ? 1
                                                                          : 0;
  if (finished.timed_out || finished.status > max_status || is_truncated(finished))
    return std::nullopt;
  return std::move(finished.output);
}

/// A line with spaces counts both whole and split, as `xargs -I` and plain `xargs` read it.
Strings split_names(std::string_view output) {
  const bool has_nul = output.find('\0') != std::string_view::npos;
  Strings names;
  for (const std::string_view line : has_nul ? split_at_nul(output) : split(output, "\n")) {
    names.emplace_back(has_nul ? line : trim(line));
    if (const Views fields = split(line); !has_nul && fields.size() > 1)
      names.insert(names.end(), fields.begin(), fields.end());
  }
  return names;
}

const Command* find_input_stage(const CommandInLine& at, const Command& stage) {
  const bool is_earlier = stage.input_producer && *stage.input_producer < at.commands.size() &&
                          &at.commands[*stage.input_producer] < &stage;
  return is_earlier ? &at.commands[*stage.input_producer] : nullptr;
}

}  // namespace

const Command& get_pipeline_source(const CommandInLine& at, shell::CommandIndex producer) {
  const Command* stage = producer < at.commands.size() ? &at.commands[producer] : &at.command;
  while (!is_listed(stage->program, "find ls git") && find_input_stage(at, *stage) != nullptr)
    stage = find_input_stage(at, *stage);
  return *stage;
}

Words get_find_roots(const Command& find) {
  Words roots;
  for (const Word& word : find.arguments) {
    if (roots.empty() && is_listed(word.text, "-H -L -P -E")) continue;
    if (word.text.starts_with('-') || is_listed(word.text, "( !")) break;
    roots.push_back(word);
  }
  return roots.empty() ? Words{{"."}} : roots;
}

std::optional<Strings> list_names(const CommandInLine& at, shell::CommandIndex producer) {
  if (producer >= at.commands.size()) return std::nullopt;
  const Command& last = at.commands[producer];
  if (last.program == "grep" && Options(last.arguments).has("-l -L")) {
    // `xargs grep -l` prints some of the names that it is given.
    const auto inner = last.arguments.back().producer;
    if (inner && *inner < producer) return list_names(at, *inner);
  }
  const Command& source = get_pipeline_source(at, producer);
  const auto is_input = [](const shell::Redirect& redirect) { return redirect.descriptor == 0; };
  const auto source_argv = make_stage(at, source);
  if (!source_argv || is_stale(at, source) ||
      (!is_listed(source.program, "find ls git") &&
       (source.is_piped || std::ranges::any_of(source.redirects, is_input))))
    return std::nullopt;
  std::string filters;
  for (const Command* stage = &last; stage != &source; stage = find_input_stage(at, *stage)) {
    const auto argv = make_stage(at, *stage);
    if (!argv || stage->folder != source.folder) return std::nullopt;
    // `exec` avoids the shell's builtins: the `printf -v` of bash evaluates its argument.
    filters.insert(0, " | exec " + shell_line(*argv));
  }
  // The source also runs alone, since a pipeline's status hides its failure.
  auto output = run_stage(at, {*source_argv, source.folder}, source.program);
  if (output && !output->empty() && !filters.empty())
    output =
        run_stage(at, {{"sh", "-c", "exec " + shell_line(*source_argv) + filters}, source.folder},
                  last.program);
  return output ? std::optional(split_names(*output)) : std::nullopt;
}

std::optional<Strings> resolve_word(const CommandInLine& at, const Word& word) {
  if (word.known) return Strings{word.text};
  auto names = word.producer ? list_names(at, *word.producer) : std::nullopt;
  if (!names) return std::nullopt;
  std::string_view prefix = word.known_prefix();
  const Command& producer = at.commands[*word.producer];
  // In `find ROOT -exec`, the walker puts ROOT before `{}`. The listed names have it already.
  if (const std::string root =
          producer.program == "find" ? get_find_roots(producer)[0].text + "/" : "";
      is_in("find", at.command.wrappers) && prefix.ends_with(root))
    prefix.remove_suffix(root.size());
  for (std::string& name : *names) name = fmt::format("{}{}{}", prefix, name, word.known_suffix());
  return names;
}

std::optional<Strings> resolve_words(const CommandInLine& at, std::span<const Word> words) {
  Strings values;
  for (const Word& word : words) {
    const auto more = resolve_word(at, word);
    if (!more) return std::nullopt;
    values.insert(values.end(), more->begin(), more->end());
  }
  return values;
}

}  // namespace belay
