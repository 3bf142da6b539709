#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace belay {

using Strings = std::vector<std::string>;
using Views = std::vector<std::string_view>;

constexpr bool is_space(char c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}
constexpr bool is_digit(char c) {
  return c >= '0' && c <= '9';
}
constexpr bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}
constexpr bool is_alnum(char c) {
  return is_letter(c) || is_digit(c);
}

bool contains(std::string_view text, std::string_view part);

template <typename Range, typename Value>
bool is_in(const Value& value, const Range& range) {
  return std::find(range.begin(), range.end(), value) != range.end();
}

/// Whether `word` is one of the space-separated `words`. Lets a word list be a plain literal.
bool is_listed(std::string_view word, std::string_view words);

std::string_view trim(std::string_view text);
std::string_view without_bom(std::string_view text);
std::string lower_ascii(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// What follows `prefix`, trimmed, if the text starts with it in any ASCII case.
std::optional<std::string_view> after_prefix(std::string_view text, std::string_view prefix);

std::optional<std::int64_t> to_integer(std::string_view text);

/// Lines without their LF or CRLF. A last newline adds no empty line.
Views split_lines(std::string_view text);
/// The pieces between separators, without the empty ones.
Views split(std::string_view text, std::string_view separators = " \t\r\n");

template <typename Range>
std::string join(const Range& parts, std::string_view separator) {
  std::string joined;
  bool first = true;
  for (const auto& part : parts) {
    if (!first) joined += separator;
    joined += part;
    first = false;
  }
  return joined;
}

/// Adds `more` to `text`, with the separator only where both have something.
void append_part(std::string& text, std::string_view more, std::string_view separator = "\n");

/// The longest start or end that fits `max_bytes` without splitting a UTF-8 character.
std::string_view head_of(std::string_view text, std::size_t max_bytes);
std::string_view tail_of(std::string_view text, std::size_t max_bytes);
/// The text, or its start and an ellipsis, in at most `max_bytes`.
std::string shorten(std::string_view text, std::size_t max_bytes);
std::size_t count_characters(std::string_view text);

/// Each run of white space and control characters becomes one space.
std::string one_line(std::string_view text);

/// One word for a POSIX shell, quoted only if it has to be.
std::string shell_quote(std::string_view word);
std::string shell_line(const Strings& words);

/// The candidate with the smallest edit distance to `word`.
std::string_view nearest(std::string_view word, const Views& candidates);

/// The same in every version. For names and comparison, not for secrets.
std::uint64_t stable_hash(std::string_view text);
/// That hash as sixteen hex digits.
std::string fingerprint(std::string_view text);

}  // namespace belay
