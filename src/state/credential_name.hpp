// Classifies an identifier or a word by the kind of credential that it names.
#pragma once

#include <cstdint>

#include "util/strings.hpp"

namespace belay {

/// In ascending order of the evidence that a value bound to the name is a secret.
enum class NameKind : std::uint8_t {
  other,
  /// Names a value that is public even if it is random: `commit`, `request_id`, `public_key`.
  public_value,
  /// Often names something else: `key`, `session`, `TOKEN_GITHUB`.
  ambiguous,
  /// A numeric code: `pin`, `otp`.
  pin,
  /// A generated credential: `token`, `api_key`.
  token,
  /// A credential that a person may choose, so any word can be its value: `DB_PASS`, `secret`.
  password,
};

NameKind classify_name(std::string_view name);

/// A fast test that is false only if no name in `text` is `ambiguous` or above.
bool may_name_credential(std::string_view text);

/// The words after which "pass" in a sentence or a statement means a password.
inline constexpr std::string_view k_pass_qualifiers =
    "my db ssh ftp vpn wifi sudo root admin user login let var val const string export set";

/// Splits at punctuation, digits and camel case boundaries: `dbHTTPPass_2` gives db, HTTP, Pass.
Views split_identifier(std::string_view identifier);

/// Whether `word`, in any ASCII case, is one of the space-separated lower-case `words`.
bool is_listed_ignoring_case(std::string_view word, std::string_view words);

constexpr bool is_uppercase(char c) {
  return c >= 'A' && c <= 'Z';
}
constexpr bool is_lowercase(char c) {
  return c >= 'a' && c <= 'z';
}
constexpr bool is_non_ascii(char c) {
  return static_cast<unsigned char>(c) >= 0x80;
}
constexpr bool is_name_character(char c) {
  return is_alnum(c) || c == '_' || c == '-' || c == '.';
}

}  // namespace belay
