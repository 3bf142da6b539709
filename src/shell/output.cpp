#include "shell/output.hpp"

#include "shell/expansion.hpp"
#include "shell/options.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay::shell {
namespace {

constexpr std::size_t k_max_printed_bytes = std::size_t{64} * 1024;

std::optional<Word> with_newlines(Word word) {
  word.known_bytes = replace_all(word.known_prefix(), "\\n", "\n").size() * (word.known ? 0 : 1);
  word.text = replace_all(word.text, "\\n", "\n");
  return contains(word.text, "\\") ? std::nullopt : std::optional(std::move(word));
}

std::optional<Word> echoed(std::span<const Word> words) {
  bool escapes = false;
  for (; !words.empty() && is_listed(words[0].text, "-n -e -E -ne -en"); words = words.subspan(1)) {
    escapes = escapes || contains(words[0].text, "e");
  }
  return escapes ? with_newlines(joined(words)) : joined(words);
}

std::optional<Word> formatted(const Words& words) {
  const auto format = words.empty() ? std::nullopt : with_newlines(words[0]);
  if (!format || !format->known || format->text.starts_with('-') ||
      contains(replace_all(format->text, "%s", ""), "%")) {
    return std::nullopt;
  }
  Word printed;
  std::size_t next = 1;
  do {
    if (printed.text.size() > k_max_printed_bytes) return std::nullopt;
    std::string_view rest = format->text;
    for (auto at = rest.find("%s"); at != std::string_view::npos; at = rest.find("%s")) {
      printed.append({std::string(rest.substr(0, at))});
      if (next < words.size()) printed.append(words[next++]);
      rest.remove_prefix(at + 2);
    }
    printed.append({std::string(rest)});
  } while (next > 1 && next < words.size());
  return printed;
}

std::optional<Word> temporary_path(const Command& command, const Scope& scope) {
  const Options options(command.arguments, {"-p --suffix", "--tmpdir"});
  const bool has_template = !options.operands().empty();
  std::string folder =
      has_template && !options.has("-t --tmpdir") ? command.folder : temporary_folder(scope);
  if (const auto chosen = options.value("-p --tmpdir")) folder = path_of(*chosen, command.folder);
  const std::string path =
      path_of(has_template ? options.operands()[0] : Word{"tmp.XXXXXXXXXX"}, folder);
  return path.empty() ? std::nullopt : std::optional(Word{path});
}

std::optional<Word> top_of_repository(std::string folder) {
  for (; folder.size() > 1; folder = parent_of(folder)) {
    if (exists(folder + "/.git")) return Word{folder};
  }
  return std::nullopt;
}

/// `dirname`, `basename` and `realpath` of one known operand. Links are left unresolved.
std::optional<Word> transform_path(const Command& command) {
  if (command.arguments.size() != 1) return std::nullopt;
  const Word& operand = command.arguments[0];
  if (!operand.known || operand.has_glob || operand.text.starts_with('-') ||
      operand.text.ends_with('/'))
    return std::nullopt;
  if (command.program == "dirname") return Word{parent_of(operand.text)};
  if (command.program == "basename") return Word{std::string(name_of(operand.text))};
  const std::string path = path_of(operand, command.folder);
  return path.empty() ? std::nullopt : std::optional(Word{path});
}

std::optional<Word> printed_by(const Command& command, const std::optional<Word>& input,
                               const Scope& scope) {
  if (command.program == "echo") return echoed(command.arguments);
  if (command.program == "printf") return formatted(command.arguments);
  if (command.program == "mktemp") return temporary_path(command, scope);
  if (is_listed(command.program, "dirname basename realpath")) return transform_path(command);
  if (command.program == "pwd" && !command.folder.empty()) return Word{command.folder};
  if (command.program == "git" && command.arguments == Words{{"rev-parse"}, {"--show-toplevel"}})
    return top_of_repository(command.folder);
  if (command.program == "tee" || (command.program == "cat" && command.arguments.empty()))
    return input;
  return std::nullopt;
}

}  // namespace

std::optional<Word> output_of(const Command& command, const std::optional<Word>& input,
                              const Scope& scope) {
  std::optional<Word> output = printed_by(command, input, scope);
  while (output && output->text.ends_with('\n')) output->text.pop_back();
  return output;
}

}  // namespace belay::shell
