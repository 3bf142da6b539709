// UTF-8 characters, classed as the `tokenizers` library classes them.
#pragma once

#include <utf8proc.h>

#include <string_view>

#include "util/strings.hpp"

namespace belay {

struct Character {
  std::int32_t code = 0;
  /// In the text. A byte that is not UTF-8 stands for U+FFFD.
  std::string_view bytes;

  [[nodiscard]] bool is_between(utf8proc_category_t first, utf8proc_category_t last) const {
    const utf8proc_category_t category = utf8proc_category(code);
    return category >= first && category <= last;
  }
  [[nodiscard]] bool is_white() const {
    if (code < 0x80) return is_space(static_cast<char>(code));
    return code == 0x85 || is_between(UTF8PROC_CATEGORY_ZS, UTF8PROC_CATEGORY_ZP);
  }
  [[nodiscard]] bool is_punctuation() const {
    if (code < 0x80) return code > ' ' && code < 0x7F && !is_alnum(static_cast<char>(code));
    return is_between(UTF8PROC_CATEGORY_PC, UTF8PROC_CATEGORY_PO);
  }
  /// A regular expression's `\w`.
  [[nodiscard]] bool is_of_word() const {
    return is_between(UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_NL) ||
           utf8proc_category(code) == UTF8PROC_CATEGORY_PC;
  }
};

inline Character first_character(std::string_view text) {
  if (text.empty()) return {};
  if (const auto byte = static_cast<unsigned char>(text[0]); byte < 0x80) {
    return {byte, text.substr(0, 1)};
  }
  std::int32_t code = 0;
  const auto size =
      utf8proc_iterate(reinterpret_cast<const std::uint8_t*>(text.data()), std::ssize(text), &code);
  return size > 0 ? Character{code, text.substr(0, size)} : Character{0xFFFD, text.substr(0, 1)};
}

inline Character last_character(std::string_view text) {
  std::size_t size = std::min<std::size_t>(text.size(), 1);
  while (size < text.size() && (text[text.size() - size] & 0xC0) == 0x80) ++size;
  return first_character(text.substr(text.size() - size));
}

template <typename Visit>
void visit_characters(std::string_view text, const Visit& visit) {
  while (!text.empty()) {
    const Character character = first_character(text);
    visit(character);
    text.remove_prefix(character.bytes.size());
  }
}

inline void append_character(std::string& text, std::int32_t code) {
  std::uint8_t bytes[4];
  text.append(reinterpret_cast<const char*>(bytes), utf8proc_encode_char(code, bytes));
}

inline std::string_view without_leading_white(std::string_view text) {
  while (first_character(text).is_white()) text.remove_prefix(first_character(text).bytes.size());
  return text;
}

inline std::string_view without_trailing_white(std::string_view text) {
  while (last_character(text).is_white()) text.remove_suffix(last_character(text).bytes.size());
  return text;
}

}  // namespace belay
