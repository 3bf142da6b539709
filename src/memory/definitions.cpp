#include "memory/definitions.hpp"

#include "util/strings.hpp"

namespace belay::memory {
namespace {

constexpr auto k_nowhere = std::string_view::npos;

bool is_name_part(char c) {
  return is_alnum(c) || c == '_';
}

std::size_t find_word(std::string_view text, std::string_view word, std::size_t from) {
  for (auto at = text.find(word, from); at != k_nowhere; at = text.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || !is_name_part(text[at - 1])) &&
        (end == text.size() || !is_name_part(text[end])))
      return at;
  }
  return k_nowhere;
}

/// From what stands on its line before and after the name.
bool is_definition(std::string_view before, std::string_view after) {
  before = trim(before);
  after = trim(after);
  const Views words = split(before);
  if (before.find_first_of("#\"'/") != k_nowhere || before.starts_with('*')) return false;
  if (!words.empty()) {
    if (is_listed(words.back(), "def defp fn func function fun sub class self.")) return true;
    if (words.front() == "func") return before.ends_with(')');
    if (is_listed(words.back(), "const let var"))
      return contains(after, "=>") || contains(after, "function");
    if (is_listed(words.front(),
                  "return await new throw raise yield if elif else for while with "
                  "assert switch match case go defer not"))
      return false;
  }
  if (!after.starts_with('(') || after.ends_with(';') || before.ends_with('.') ||
      before.ends_with("->") || before.find_first_of("=(") != k_nowhere)
    return false;
  // With no type in front, only its brace tells it from a call.
  return !words.empty() || (after.ends_with('{') && !contains(after, "=>"));
}

std::string_view block_at(std::string_view rest) {
  const std::size_t depth = rest.find_first_not_of(" \t");
  std::size_t end = rest.find('\n');
  while (end != k_nowhere) {
    const std::size_t next = rest.find('\n', end + 1);
    const std::string_view line = rest.substr(end + 1, next - end - 1);
    const std::size_t indent = line.find_first_not_of(" \t\r");
    if (indent <= depth && line[indent] != ')' && line[indent] != '{') break;
    end = next;
  }
  return rest.substr(0, end);
}

}  // namespace

std::optional<std::string_view> find_definition(std::string_view source, std::string_view name) {
  for (auto at = find_word(source, name, 0); at != k_nowhere;) {
    const std::size_t start = source.rfind('\n', at) + 1;
    const std::size_t end = source.find('\n', at);
    const std::string_view after = source.substr(at, end - at).substr(name.size());
    if (is_definition(source.substr(start, at - start), after))
      return block_at(source.substr(start));
    at = find_word(source, name, end);
  }
  return std::nullopt;
}

bool mentions(std::string_view text, std::string_view name) {
  return find_word(text, name, 0) != k_nowhere;
}

}  // namespace belay::memory
