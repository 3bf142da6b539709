#include "rules/call.hpp"

#include <span>

#include "rules/deletions.hpp"
#include "shell/effects.hpp"
#include "shell/wrappers.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

/// Reads each mention of a program as the start of a command, whatever quotes stand around it.
void add_mentions(std::string_view text, std::string_view folder, const Views& programs,
                  std::vector<shell::Command>& suspects) {
  constexpr std::size_t k_most_words = 64;
  for (const std::string_view piece : split(text, ";&|()`\n")) {
    if (std::none_of(programs.begin(), programs.end(),
                     [&](auto program) { return contains(piece, program); }))
      continue;
    const Views words = split(piece, " \t\r\"'\\");
    for (auto word = words.begin(); word != words.end(); ++word) {
      if (!is_in(name_of(word->substr(word->find('=') + 1)), programs)) continue;
      Views line(word, word + std::min<std::ptrdiff_t>(words.end() - word, k_most_words));
      line[0].remove_prefix(line[0].find('=') + 1);
      for (shell::Command& command :
           shell::parse(head_of(join(line, " "), 4096), folder).commands) {
        suspects.push_back(std::move(command));
      }
    }
  }
}

/// `uv run git push`: a runner's own flags are too many to know, so the first watched word counts.
void add_run_by(const shell::Command& runner, const Views& programs,
                std::vector<shell::Command>& suspects) {
  const shell::Words& words = runner.arguments;
  const bool runs =
      is_listed(runner.program, "npx bunx uvx xvfb-run dotenv") ||
      (is_listed(runner.program,
                 "uv poetry pipenv pdm hatch pixi conda bundle direnv mise npm pnpm yarn") &&
       !words.empty() && is_listed(words[0].text, "run exec dlx x rimraf del-cli"));
  for (auto word = words.begin(); runs && word != words.end(); ++word) {
    const std::string_view name = name_of(word->text).substr(0, name_of(word->text).find('@'));
    if (!(is_in(name, programs) || name == "del-cli") || name == runner.program) continue;
    shell::Command& inner = suspects.emplace_back(runner);
    inner.program = inner.path = name;
    inner.arguments = {word + 1, words.end()};
    inner.wrappers.push_back(runner.program);
    if (name == "git") shell::take_git_options(inner);
    return;
  }
}

/// `${DIR:-$HOME}` may well be its default.
void add_with_defaults(const shell::Command& command, std::vector<shell::Command>& suspects) {
  const auto has_default = [](const shell::Word& word) {
    return !word.known && word.text.starts_with("${") &&
           word.text.find(":-") < word.text.rfind('}') && contains(word.text, "}");
  };
  if (std::ranges::none_of(command.arguments, has_default)) return;
  shell::Command& guess = suspects.emplace_back(command);
  for (shell::Word& word : guess.arguments) {
    if (!has_default(word)) continue;
    std::string text = word.text.substr(word.text.find(":-") + 2);
    const shell::Script read =
        shell::parse(": \"" + text.erase(text.rfind('}'), 1) + "\"", command.folder);
    if (!read.commands.empty() && read.commands.back().arguments.size() == 1)
      word = read.commands.back().arguments[0];
  }
}

/// What `find` picks is unknown, but lies below where it starts.
void add_found_files(std::span<const shell::Command> so_far, Strings& written) {
  const shell::Command& command = so_far.back();
  const auto find = std::find_if(so_far.rbegin(),
                                 so_far.rbegin() + std::min<std::ptrdiff_t>(std::ssize(so_far), 3),
                                 [](const shell::Command& one) { return one.program == "find"; });
  const bool is_fed = command.program == "find" || is_in("find", command.wrappers) ||
                      is_in("xargs", command.wrappers);
  if (!is_fed || find == so_far.rend() || find->program != "find" ||
      is_listed(command.program, "cp ln install"))
    return;
  for (const shell::Word& start : find->arguments) {
    if (start.text.starts_with('-')) break;
    if (const std::string path = shell::path_of(start, find->folder); !path.empty())
      written.push_back(path + "/{}");
  }
}

void add_suspects(const shell::Command& command, const Views& programs,
                  std::vector<shell::Command>& suspects) {
  // These hand their words to a shell in ways of their own.
  if (is_listed(
          command.program,
          "script unbuffer su runuser flock parallel chronic strace ionice caffeinate busybox")) {
    add_mentions(shell::to_line(command), command.folder, programs, suspects);
  }
  const shell::Words& words = command.arguments;
  if (command.program == "git" && words.size() > 2 && words[1].text == "foreach")
    add_mentions(shell::to_line(command).substr(3), "", programs, suspects);
  add_run_by(command, programs, suspects);
  if (is_in(command.program, programs)) add_with_defaults(command, suspects);
  if (!command.program.empty() || command.path.empty()) return;
  for (const std::string_view program : programs) {
    // `$TOOL allow` is far more likely something else than belay.
    if (program == "belay" && !contains(lower_ascii(command.path), "belay")) continue;
    shell::Command& guess = suspects.emplace_back(command);
    guess.program = guess.path = program;
    guess.wrappers.emplace_back(k_guessed);
  }
}

/// A Codex patch can delete a file, which loses what `rm` loses.
void add_patch_deletions(const ToolCall& tool, std::string_view folder,
                         std::vector<shell::Command>& suspects) {
  constexpr std::string_view k_header = "*** Delete File: ";
  if (!contains(tool.input["command"].raw(), k_header)) return;
  const std::string patch = tool.input["command"].text();
  shell::Command removal{
      .program = "rm", .path = "rm", .arguments = {{"--"}}, .folder = std::string(folder)};
  for (const std::string_view line : split_lines(patch)) {
    const auto path = after_prefix(line, k_header);
    if (path && !contains(patch, fmt::format("*** Add File: {}\n", *path)))
      removal.arguments.push_back({std::string(*path)});
  }
  suspects.push_back(std::move(removal));
}

bool needs_resolved_parse(const Call& call) {
  const auto may_discard = [](const shell::Command& command) {
    return is_deleting_program(command.program) ||
           (command.program == "git" && !command.arguments.empty() &&
            is_listed(command.arguments[0].text,
                      "reset clean checkout restore switch rm stash branch worktree submodule"));
  };
  const auto changes_directory = [](const shell::Command& command) {
    return is_listed(command.program, "cd pushd");
  };
  return std::ranges::any_of(call.suspects, may_discard) &&
         (call.tool.command.find_first_of("$`") != std::string::npos ||
          std::ranges::any_of(call.script.commands, changes_directory));
}

void add_resolved_suspects(Call& call, std::string_view folder, const Views& programs) {
  for (const auto path : {shell::ExecutionPath::taken, shell::ExecutionPath::skipped}) {
    const shell::Script script = shell::parse(call.tool.command, folder, path);
    std::vector<shell::Command> suspects = script.commands;
    for (const shell::Command& command : script.commands) add_run_by(command, programs, suspects);
    if (!is_in(suspects, call.resolved_suspects))
      call.resolved_suspects.push_back(std::move(suspects));
  }
}

}  // namespace

Call describe_call(const ToolCall& tool, const shell::Script& script, std::string_view folder,
                   const Views& programs) {
  Call call{tool, script, std::string(folder), script.commands};
  (tool.kind == ToolKind::edit ? call.written : call.read) = tool.paths;
  for (const shell::Command& command : script.commands) {
    const shell::Effects effects = shell::effects_of(command);
    call.written.insert(call.written.end(), effects.written.begin(), effects.written.end());
    call.read.insert(call.read.end(), effects.read.begin(), effects.read.end());
    if (effects.impact == shell::Impact::changes && command.redirects.empty())
      add_found_files({script.commands.data(), &command + 1}, call.written);
    for (const shell::Word& word : command.arguments) {
      const std::string path = word.text.size() < 4096 ? shell::path_of(word, command.folder) : "";
      if (path.empty() || word.text.starts_with('-')) continue;
      const bool is_last = &word == &command.arguments.back();
      if (command.program == "rm" || (command.program == "mv" && !is_last))
        call.removed.push_back(path);
      if (is_listed(command.program, "source .")) call.read.push_back(path);
      if (command.program == "patch" && effects.impact == shell::Impact::changes &&
          !is_listed(extension_of(path), "diff patch"))
        call.written.push_back(path);
      // A copy into a folder writes the file of that name there.
      if (is_listed(command.program, "cp mv install") && !is_last) {
        const std::string target = shell::path_of(command.arguments.back(), command.folder);
        if (is_folder(target)) call.written.push_back(path_from(target, name_of(path)));
      }
    }
    add_suspects(command, programs, call.suspects);
  }
  for (const std::string& text : script.unknown)
    add_mentions(text, folder, programs, call.suspects);
  if (tool.kind == ToolKind::edit) {
    add_patch_deletions(tool, folder, call.suspects);
  } else if (needs_resolved_parse(call)) {
    add_resolved_suspects(call, folder, programs);
  }
  return call;
}

}  // namespace belay
