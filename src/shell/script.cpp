#include "shell/script.hpp"

#include "shell/walker.hpp"
#include "util/paths.hpp"

namespace belay::shell {

Word Word::from(std::size_t offset) const {
  Word rest = *this;
  rest.text.erase(0, offset);
  rest.known_bytes -= std::min(known_bytes, offset);
  return rest;
}

void Word::append(const Word& more) {
  if (known && !more.known) known_bytes = text.size() + more.known_bytes;
  if (!more.known) {
    producer = known ? more.producer : std::nullopt;
    is_checked = is_checked || more.is_checked;
    known_suffix_bytes = more.known_suffix_bytes;
  } else if (!known) {
    known_suffix_bytes += more.text.size();
  }
  text += more.text;
  known = known && more.known;
  has_glob = has_glob || more.has_glob;
}

Script parse(std::string_view line, std::string_view folder, ExecutionPath path) {
  return Walker().walk(line, folder, path);
}

std::string path_of(const Word& word, std::string_view folder) {
  if (!word.known || word.text.empty()) return "";
  return folder.empty() && !word.text.starts_with('/') ? "" : path_from(folder, word.text);
}

std::string to_line(const Command& command) {
  std::string line = command.program.empty() ? command.path : command.program;
  for (const Word& word : command.arguments) {
    append_part(line, word.known && !word.has_glob ? shell_quote(word.text) : word.text, " ");
  }
  return line;
}

}  // namespace belay::shell
