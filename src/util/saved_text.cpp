#include "util/saved_text.hpp"

namespace belay {
namespace {

std::size_t first_line_size(std::string_view text) {
  return std::find_if(text.begin(), text.end(), [](char c) { return c == '\n' || c == '\r'; }) -
         text.begin();
}

}  // namespace

Views saved_lines(std::string_view text) {
  Views lines;
  for (text = without_bom(text); !text.empty();) {
    lines.push_back(text.substr(0, first_line_size(text)));
    text.remove_prefix(lines.back().size());
    if (!text.empty()) text.remove_prefix(line_end_of(text).size());
  }
  return lines;
}

std::string_view line_end_of(std::string_view text) {
  text.remove_prefix(first_line_size(text));
  if (text.starts_with("\r\n")) return "\r\n";
  return text.starts_with('\r') ? "\r" : "\n";
}

std::string with_line_feeds(std::string_view text) {
  return replace_all(replace_all(without_bom(text), "\r\n", "\n"), "\r", "\n");
}

}  // namespace belay
