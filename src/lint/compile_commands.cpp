#include "lint/compile_commands.hpp"

#include "shell/script.hpp"
#include "util/files.hpp"
#include "util/json_view.hpp"
#include "util/paths.hpp"

namespace belay::lint {
namespace {

std::string read_database(const Strings& folders) {
  for (const std::string& folder : folders) {
    Strings places = {folder, folder + "/build"};
    for (std::string& preset : list_folder(folder + "/build")) places.push_back(std::move(preset));
    for (const std::string& place : places) {
      std::string text = read_or_empty(place + "/compile_commands.json", 64 * k_mebibyte);
      if (!text.empty()) return text;
    }
  }
  return {};
}

std::string source_of(JsonView entry) {
  return path_from(entry["directory"].text(), entry["file"].text());
}

Strings words_of(JsonView entry) {
  Strings words;
  for (const JsonView word : entry["arguments"].items()) words.push_back(word.text());
  if (!words.empty()) return words;
  const std::string line = entry["command"].text();
  const shell::Script script = shell::parse(line, entry["directory"].text());
  if (script.commands.empty()) return words;
  const shell::Command& command = script.commands.back();
  // The parser keeps only a program's name, and a cross-compiler is seldom on PATH.
  const std::string_view first = split(line).front();
  words.emplace_back(name_of(first) == command.program ? first : std::string_view(command.program));
  for (const auto& argument : command.arguments) words.push_back(argument.text);
  return words;
}

bool is_about_output(std::string_view word) {
  const Views starts = split(
      "-o -M -Wp,-M --output -save-temps --save-temps --coverage -ftest-coverage -fdump- "
      "-fstack-usage -ftime-trace -fcallgraph-info -fsave-optimization-record -gsplit-dwarf "
      "-fdiagnostics- -fcolor-diagnostics");
  return is_listed(word, "-c -S -E --") ||
         std::any_of(starts.begin(), starts.end(),
                     [&](auto start) { return word.starts_with(start); });
}

}  // namespace

std::optional<Process> syntax_only_command(const Strings& folders_above, const std::string& file) {
  const std::string database = read_database(folders_above);
  const std::string extension = extension_of(file);
  JsonView closest;
  std::ptrdiff_t longest = 0;
  for (const JsonView entry : JsonView(trim(database)).items()) {
    const std::string source = source_of(entry);
    if (extension != "h" && (extension == "c") != source.ends_with(".c")) continue;
    const std::ptrdiff_t shared =
        std::mismatch(file.begin(), file.end(), source.begin(), source.end()).first - file.begin() +
        (source == file ? 1 : 0);
    if (shared <= longest) continue;
    longest = shared;
    closest = entry;
  }
  const Strings words = words_of(closest);
  if (words.empty()) return std::nullopt;

  const std::string source = source_of(closest);
  Process process{.folder = closest["directory"].text()};
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (is_listed(words[i], "-o -MF -MT -MQ -MJ -x --output --serialize-diagnostics")) {
      ++i;
    } else if (!is_about_output(words[i]) && path_from(process.folder, words[i]) != source) {
      process.argv.push_back(words[i]);
    }
  }
  if (process.argv.empty()) return std::nullopt;
  const bool is_c = source.ends_with(".c") && !contains(process.argv[0], "++");
  // On its own, a header draws warnings that it never would where it is included.
  if (extension.starts_with('h')) process.argv.emplace_back("-w");
  process.argv.insert(process.argv.end(),
                      {"-fsyntax-only", "-iquote", parent_of(file), "-x", is_c ? "c" : "c++", "-"});
  return process;
}

}  // namespace belay::lint
