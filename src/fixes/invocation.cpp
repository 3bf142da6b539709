#include "fixes/invocation.hpp"

#include "util/paths.hpp"

namespace belay::fixes {
namespace {

/// They only change what is printed.
constexpr std::string_view k_cosmetic_flags =
    "-q -qq -v -vv -vvv -s -x -ra --quiet --verbose --silent --color --colour --no-color --tb -- "
    "--no-header --nocapture --reporter --loglevel --stacktrace --info --debug --progress -count";
constexpr std::string_view k_cosmetic_variables =
    "NO_COLOR FORCE_COLOR TERM DEBUG VERBOSE RUST_BACKTRACE RUST_LOG PYTHONUNBUFFERED PAGER";

std::string_view name_of_flag(std::string_view word) {
  return word.substr(0, word.find('='));
}

/// With one of these a pass proves nothing.
bool dodges(std::string_view flag) {
  return is_listed(flag,
                   "--help -h --version --collect-only --co --list --dry-run --no-run -k -n "
                   "--no-verify --force --deselect --passWithNoTests --if-present") ||
         flag.starts_with("--ignore") || flag.starts_with("--exclude") ||
         contains(lower_ascii(flag), "skip");
}

std::string_view plain_name(std::string_view program) {
  for (const std::string_view family : {"python", "pip"}) {
    if (program.starts_with(family) &&
        program.find_first_not_of("0123456789.", family.size()) == std::string_view::npos)
      return family;
  }
  return program == "gradlew" ? "gradle" : program == "mvnw" ? "mvn" : program;
}

std::size_t launcher_words(const shell::Command& command) {
  const shell::Words& words = command.arguments;
  if (words.empty()) return 0;
  const std::string_view program = plain_name(command.program);
  const std::string_view first = words[0].text;
  if ((program == "python" && first == "-m") ||
      (is_listed(program, "uv poetry pipenv pdm hatch") && first == "run") ||
      (is_listed(program, "npm pnpm yarn bundle mise") && is_listed(first, "exec dlx")))
    return 2;
  const bool runs_script = is_listed(program, "bash sh zsh") && !first.starts_with('-');
  return runs_script || is_listed(program, "npx bunx uvx xvfb-run") ||
         (program == "uv" && first == "pip");
}

bool is_git(const shell::Command& command, std::string_view verbs) {
  return command.program == "git" && !command.arguments.empty() &&
         is_listed(command.arguments[0].text, verbs);
}

std::string written(const shell::Word& word) {
  return word.known && !word.has_glob ? shell_quote(word.text) : word.text;
}

}  // namespace

shell::Command unwrapped(shell::Command command) {
  for (std::size_t count = launcher_words(command); count > 0; count = launcher_words(command)) {
    auto name = command.arguments.begin() + static_cast<std::ptrdiff_t>(count - 1);
    while (name != command.arguments.end() && name->text.starts_with('-')) ++name;
    if (name == command.arguments.end()) break;
    command.path = name->text;
    command.program = name_of(command.path);
    command.arguments.erase(command.arguments.begin(), name + 1);
  }
  command.program = std::string(plain_name(command.program));
  return command;
}

std::string command_key(const shell::Command& command) {
  const shell::Command tool = unwrapped(command);
  std::string key = tool.program;
  bool follows_flag = false;
  // Where it goes is what a first `git push` lacks, and a commit's message is no part of it.
  const bool has_free_words = is_git(tool, "push pull commit");
  for (const shell::Word& word : tool.arguments) {
    const bool is_flag = word.text.starts_with('-');
    const bool is_setting = (follows_flag && to_integer(word.text)) || contains(word.text, "=") ||
                            (has_free_words && &word != tool.arguments.data()) ||
                            (word.text == "run" && is_listed(tool.program, "npm pnpm yarn bun"));
    if (is_flag ? dodges(name_of_flag(word.text)) : !is_setting)
      key += " " + path_from("/", word.text);
    follows_flag = is_flag;
  }
  return fingerprint(key);
}

Strings manner_of(const shell::Command& command) {
  Strings manner;
  const auto add = [&](std::string_view part) { manner.push_back(fingerprint(part).substr(8)); };
  for (const auto& [name, value] : command.assignments) {
    if (!is_listed(name, k_cosmetic_variables)) add(name + "=" + value.text);
  }
  if (is_in("sudo", command.wrappers)) add("sudo");
  add(command.path);
  if (is_git(command, "commit")) return manner;
  bool is_value = false;
  for (const shell::Word& word : command.arguments) {
    const bool is_flag = word.text.starts_with('-');
    const bool is_cosmetic =
        is_listed(name_of_flag(word.text), k_cosmetic_flags) || word.text.starts_with("-j");
    if (is_flag ? !is_cosmetic : is_value || contains(word.text, "=")) add(word.text);
    is_value = is_flag && !is_cosmetic;
    if (manner.size() > 24) break;
  }
  return manner;
}

std::string written_out(const shell::Command& command) {
  std::string line = is_in("sudo", command.wrappers) ? "sudo" : "";
  for (const auto& [name, value] : command.assignments)
    append_part(line, name + "=" + written(value), " ");
  append_part(line, command.path, " ");
  for (const shell::Word& word : command.global_options) append_part(line, written(word), " ");
  for (const shell::Word& word : command.arguments) append_part(line, written(word), " ");
  return line;
}

}  // namespace belay::fixes
