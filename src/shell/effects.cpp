#include "shell/effects.hpp"

#include "shell/options.hpp"
#include "shell/programs.hpp"

namespace belay::shell {
namespace {

bool is_stream(std::string_view path) {
  return is_listed(path, "- /dev/null /dev/stdin /dev/stdout /dev/stderr /dev/tty") ||
         path.starts_with("/dev/fd/");
}

void add_read(const Word& file, std::string path, Effects& effects) {
  if (!is_stream(file.text) && !path.empty()) effects.read.push_back(std::move(path));
}

void add_written(const Word& file, std::string path, Effects& effects) {
  if (is_stream(file.text) || file.text.empty() || (!file.known && file.text.starts_with(">(")))
    return;
  effects.impact = Impact::changes;
  if (!path.empty()) effects.written.push_back(std::move(path));
}

/// Whether a sed script may hold a `w` or `e` command or flag.
bool sed_may_act(std::string_view script) {
  for (auto at = script.find_first_of("wWe"); at != std::string_view::npos;
       at = script.find_first_of("wWe", at + 1)) {
    const bool in_word =
        at > 0 && is_letter(script[at - 1]) && !contains("gpI", script.substr(at - 1, 1));
    const bool ends = at + 1 == script.size() || contains(" ;}\n", script.substr(at + 1, 1));
    if (!in_word && ends) return true;
  }
  return false;
}

/// sed and awk are languages, which can write and run things.
bool script_may_act(std::string_view program, const Options& options) {
  const bool is_awk = program.ends_with("awk");
  if (!is_awk && !program.ends_with("sed")) return false;
  if (options.has("-f -i --file")) return true;
  Words scripts = options.values("-e --expression");
  if (scripts.empty() && !options.operands().empty()) scripts = {options.operands()[0]};
  return std::ranges::any_of(scripts, [&](const Word& script) {
    const std::string_view text = script.text;
    if (!script.known) return true;
    if (!is_awk) return sed_may_act(text);
    return contains(text, "system") || contains(text, "getline") ||
           text.find_first_of(">|", text.find("print")) != std::string_view::npos;
  });
}

Effects effects_by(const Program& row, const Options& options, const Command& command) {
  Effects effects{.impact = row.impact};
  std::span<const Word> files = options.operands();
  if (!row.subcommands.empty()) files = files.subspan(1);
  // The sed of macOS takes an empty word after `-i`.
  if (!files.empty() && files[0].text.empty() && options.has("-i")) files = files.subspan(1);
  const bool has_script =
      row.operands == Operands::script_then_read || row.operands == Operands::script_then_written;
  if (has_script && !files.empty() && !options.has(row.script_flags)) files = files.subspan(1);
  for (const Word& file : row.operands == Operands::other ? files.first(0) : files) {
    const bool is_target = (row.operands == Operands::copied && &file == &files.back() &&
                            files.size() > 1 && !options.has(row.output_flags)) ||
                           (row.operands == Operands::second_written && &file != files.data());
    const bool writes = is_target || row.operands == Operands::written ||
                        row.operands == Operands::script_then_written;
    (writes ? add_written : add_read)(file, path_of(file, command.folder), effects);
  }
  for (const Word& file : options.values(row.output_flags))
    add_written(file, path_of(file, command.folder), effects);
  if (effects.impact == Impact::none && script_may_act(command.program, options))
    effects.impact = Impact::unknown;
  return effects;
}

Effects effects_of_dd(const Command& command) {
  Effects effects{.impact = Impact::none};
  for (const Word& word : command.arguments) {
    if (!word.text.starts_with("if=") && !word.text.starts_with("of=")) continue;
    const Word file = word.from(3);
    (word.text[0] == 'o' ? add_written : add_read)(file, path_of(file, command.folder), effects);
  }
  return effects;
}

/// What `-exec` runs is a command of its own.
Effects effects_of_find(const Command& command) {
  const bool acts = std::ranges::any_of(command.arguments, [](const Word& word) {
    return is_listed(word.text, "-delete -fprint -fprint0 -fprintf -fls");
  });
  return {.impact = acts ? Impact::changes : Impact::none};
}

/// `git branch`, and its like, list things when given no name.
bool is_git_listing(const Command& command) {
  const Options options(command.arguments, {.with_value = "--sort --format"});
  const Words& operands = options.operands();
  return operands.empty() ||
         (operands.size() == 1 && is_listed(operands[0].text, "branch tag remote submodule") &&
          !options.has("-u --set-upstream-to --unset-upstream --edit-description"));
}

/// `git config NAME` reads a value; a second operand or a modifying action writes one.
Impact get_git_config_impact(const Command& command) {
  const Options options(std::span(command.arguments).subspan(1),
                        {.with_value = "-f --file --blob --type --default --comment --value",
                         .without_value = "--unset --unset-all --edit --remove-section"});
  const Words& operands = options.operands();
  const std::string_view action = operands.empty() ? std::string_view() : operands[0].text;
  if (options.has(
          "-l --list --get --get-all --get-regexp --get-urlmatch --get-color --get-colorbool") ||
      is_listed(action, "get list"))
    return Impact::none;
  const bool writes = operands.size() > 1 || action == "edit" ||
                      options.has("-e --edit --unset --unset-all --remove-section");
  return writes ? Impact::changes : Impact::none;
}

/// The tool behind `npx prettier` or `python -m pip`.
std::optional<Command> tool_of(const Command& command) {
  const Words& words = command.arguments;
  const std::string_view first = words.empty() ? std::string_view() : words[0].text;
  auto name = words.begin();
  if ((command.program.starts_with("python") && first == "-m") ||
      (is_listed(command.program, "uv poetry pipenv") && first == "run") ||
      (is_listed(command.program, "npm pnpm yarn bundle") && is_listed(first, "exec dlx"))) {
    ++name;
  } else if (!is_listed(command.program, "npx bunx uvx") &&
             (command.program != "uv" || first != "pip")) {
    return std::nullopt;
  }
  while (name != words.end() && is_listed(name->text, "-- -y --yes")) ++name;
  if (name == words.end()) return std::nullopt;
  return Command{.program = name->text,
                 .path = name->text,
                 .arguments = {name + 1, words.end()},
                 .folder = command.folder};
}

Effects effects_of_program(const Command& command) {
  if (command.path.empty()) return {.impact = Impact::none};
  if (command.program == "dd") return effects_of_dd(command);
  if (command.program == "find") return effects_of_find(command);
  if (command.program == "git" && is_git_listing(command)) return {.impact = Impact::none};
  if (command.program == "git" && command.arguments[0].text == "config")
    return {.impact = get_git_config_impact(command)};
  for (const Program& row : known_programs()) {
    if (!is_listed(command.program, row.names)) continue;
    const bool edits_in_place = row.operands == Operands::script_then_written;
    const Options options(command.arguments,
                          {row.with_value, edits_in_place ? "-i --in-place" : ""});
    const auto operand_is = [&](std::size_t index, std::string_view names) {
      return index < options.operands().size() && is_listed(options.operands()[index].text, names);
    };
    if (!row.subcommands.empty() && !operand_is(0, row.subcommands)) continue;
    if (!row.only_with.empty() && !options.has(row.only_with) && !operand_is(1, row.only_with))
      continue;
    return effects_by(row, options, command);
  }
  return {};
}

}  // namespace

Effects effects_of(const Command& command) {
  const std::optional<Command> tool = tool_of(command);
  Effects effects = effects_of_program(tool ? *tool : command);
  // A project's own `./test`, or its package `test`, is not the program that the table knows.
  const bool is_local = contains(command.path, "/") && !contains(command.path, "bin/");
  if ((is_local || tool) && effects.impact == Impact::none) effects.impact = Impact::unknown;
  for (const Redirect& redirect : command.redirects) {
    if (redirect.writes()) add_written(redirect.target, redirect.path, effects);
    if (redirect.kind == Redirect::Kind::read) add_read(redirect.target, redirect.path, effects);
  }
  return effects;
}

}  // namespace belay::shell
