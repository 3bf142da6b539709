// The detectors behind `redact`. Each handles one syntax, and appends views of its input to
// `secrets`. Whether a value is a secret follows from the nearest name (credential_name.hpp) and
// from the value's own shape (secret_value.hpp).
//
// No detector uses a regular expression, because compiling one costs as much as a whole hook. Each
// examines a bounded range around a candidate, so the total time is linear.
#pragma once

#include "util/strings.hpp"

namespace belay {

/// Private key blocks, vendor tokens, passwords in URLs, and high-entropy tokens.
void find_secret_tokens(std::string_view text, Views& secrets);

/// A credential name bound to a value: configuration formats, source code, long options, headers.
/// The name is in `line`, a substring of `text`; the value may be on a later line.
void find_assigned_secrets(std::string_view text, std::string_view line, Views& secrets);

/// Cells below a credential name in a Markdown, CSV or TSV table.
void find_table_secrets(std::string_view text, Views& secrets);

/// Short options, `user:password` pairs and piped input among the `words` of one line.
void find_command_secrets(const Views& words, Views& secrets);
/// A fast test that is false only if `find_command_secrets` finds nothing in `line`.
bool may_pass_credential(std::string_view line);

/// Values near a credential word among the `words` of one line.
void find_prose_secrets(const Views& words, Views& secrets);
/// A fast test that is false only if `text` has no word such as "login" or "admin".
bool may_name_account(std::string_view text);

/// Typical passwords before or after a password word in `line`, in any syntax.
void find_nearby_passwords(std::string_view line, Views& secrets);

/// Words that were built to satisfy a password rule, in a `line` that mentions an account or at a
/// position where a password is usual.
void find_chosen_passwords(std::string_view line, Views& secrets);

/// Returns the index in `text` at which its substring `part` starts.
inline std::size_t get_offset(std::string_view text, std::string_view part) {
  return static_cast<std::size_t>(part.data() - text.data());
}

/// Returns the range from the start of `first` to the end of `last`, two views of one text.
inline std::string_view join_views(std::string_view first, std::string_view last) {
  return {first.data(), get_offset(first, last) + last.size()};
}

constexpr bool is_one_of(char c, std::string_view characters) {
  return std::ranges::find(characters, c) != characters.end();
}

inline std::string_view trim_left(std::string_view text, std::string_view characters) {
  while (!text.empty() && is_one_of(text.front(), characters)) text.remove_prefix(1);
  return text;
}

inline std::string_view trim_right(std::string_view text, std::string_view characters) {
  while (!text.empty() && is_one_of(text.back(), characters)) text.remove_suffix(1);
  return text;
}

/// Removes the quotes, brackets, emphasis and sentence punctuation around `word`.
inline std::string_view trim_punctuation(std::string_view word) {
  return trim_right(trim_left(word, "\"'`(*\\"), "\"'`)*\\.,;:?");
}

/// Returns the longest prefix of `text` whose characters satisfy `predicate`.
template <typename Predicate>
std::string_view take_while(std::string_view text, Predicate predicate) {
  return text.substr(0, std::ranges::find_if_not(text, predicate) - text.begin());
}

/// Returns the part of the line before `offset`, limited to `max_bytes`.
inline std::string_view get_line_prefix(std::string_view text, std::size_t offset,
                                        std::size_t max_bytes = 100) {
  const std::string_view prefix = tail_of(text.substr(0, offset), max_bytes);
  return prefix.substr(prefix.rfind('\n') + 1);
}

}  // namespace belay
