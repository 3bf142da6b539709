#include "shell/syntax.hpp"

namespace belay::shell {

std::string_view leading_name(std::string_view text) {
  if (text.empty() || is_digit(text[0])) return "";
  std::size_t end = 0;
  while (end < text.size() && (is_alnum(text[end]) || text[end] == '_')) ++end;
  return text.substr(0, end);
}

std::size_t assignment_sign(std::string_view text) {
  std::size_t at = leading_name(text).size();
  if (at == 0) return 0;
  if (text.substr(at).starts_with('[')) at = std::min(text.find(']'), text.size() - 1) + 1;
  if (text.substr(at).starts_with('+')) ++at;
  return text.substr(at).starts_with('=') ? at : 0;
}

}  // namespace belay::shell
