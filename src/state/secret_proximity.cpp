// Detects a value with the typical form of a chosen password near a password or account word,
// whatever the syntax between them.
#include <optional>

#include "state/credential_name.hpp"
#include "state/secret_detectors.hpp"
#include "state/secret_value.hpp"

namespace belay {
namespace {

constexpr std::size_t k_max_distance_bytes = 60;
constexpr std::size_t k_max_password_bytes = 40;

bool names_password(std::string_view word) {
  word = trim_left(word, "#.-$");
  if (!may_name_credential(word) || !std::ranges::all_of(word, is_name_character)) return false;
  // "pass" and "secret" are too common as a verb and in the names of objects.
  return is_listed_ignoring_case(word, "creds credentials") ||
         (classify_name(word) == NameKind::password && contains(lower_ascii(word), "passw"));
}

/// Whether `word`, a substring of `line`, is a whole string literal or XML element.
bool is_literal(std::string_view line, std::string_view word) {
  const std::size_t start = get_offset(line, word);
  if (start == 0 || start + word.size() == line.size()) return false;
  const char before = line[start - 1];
  const char after = line[start + word.size()];
  return (before == '>' && after == '<') || (before == after && is_one_of(before, "\"'"));
}

bool is_password_like(std::string_view line, std::string_view word, std::string_view previous) {
  if (word.size() < 6 || word.size() > k_max_password_bytes ||
      std::ranges::none_of(word, is_digit) ||
      word.find_first_of("-_./\\") != std::string_view::npos || is_one_of(word.front(), "#@") ||
      is_hexadecimal(word) ||
      is_listed_ignoring_case(previous,
                              "user username login account role host for on name id -u") ||
      classify_value(word) < ValueShape::alphanumeric)
    return false;
  if (is_typical_password(word)) return is_uppercase(word.front()) || is_literal(line, word);
  return is_literal(line, word) && is_digit(word.back()) && !is_numbered_noun(word);
}

/// Whether `word` has all four character classes, and is no `Name@18` or `Issue#42`.
bool is_strong_password(std::string_view word) {
  constexpr std::string_view k_symbols = "!@#$%^&*";
  const std::string_view suffix = word.substr(take_while(word, is_letter).size());
  const bool is_reference = suffix.size() > 1 && is_one_of(suffix.front(), "@#$^*") &&
                            std::ranges::all_of(suffix.substr(1), is_digit);
  return word.size() >= 8 && word.size() <= k_max_password_bytes && is_alnum(word.front()) &&
         !is_reference &&
         std::ranges::all_of(word,
                             [&](char c) { return is_alnum(c) || is_one_of(c, k_symbols); }) &&
         word.find_first_of(k_symbols) != std::string_view::npos &&
         std::ranges::any_of(word, is_uppercase) && std::ranges::any_of(word, is_lowercase) &&
         std::ranges::any_of(word, is_digit) && classify_value(word) >= ValueShape::complex;
}

/// Whether a digit replaces a vowel in `word`, as people do to satisfy a password rule: `h0pping`.
bool has_substituted_vowel(std::string_view word) {
  constexpr std::string_view k_technical_stems =
      "s3 i3 w3 k3 mp3 mp4 log4 Log4 slf4 enum4 web3 auth0 ext3 ext4 ipv4 python3 py3 css3 gtk3 "
      "gtk4 "
      "sqlite3 http1 http3 pkcs1 tls1 gpt4 eth0";
  const auto is_consonant = [](char c) { return is_letter(c) && !is_one_of(c, "aeiouAEIOU"); };
  if (word.size() < 8 || word.size() > k_max_password_bytes || is_hexadecimal(word) ||
      word.find_first_of("./\\") != std::string_view::npos || std::ranges::count(word, '-') > 1)
    return false;
  for (std::size_t i = 1; i + 1 < word.size(); ++i) {
    if (!is_one_of(word[i], "0134") || !is_consonant(word[i - 1]) || !is_consonant(word[i + 1]) ||
        is_uppercase(word[i + 1]))
      continue;
    const std::string_view stem =
        join_views(split_identifier(word.substr(0, i)).back(), word.substr(i, 1));
    if (is_listed(stem, k_technical_stems)) continue;
    // A generated suffix has more digits: `web-7d4f8b6c5d`.
    const std::string_view letters = trim_right(word, "0123456789!");
    return std::ranges::count_if(letters, is_digit) * 3 <= std::ssize(letters) &&
           classify_value(word) != ValueShape::non_secret;
  }
  return false;
}

bool names_account(std::string_view word) {
  return is_listed_ignoring_case(word, "login logon signin user username admin root account") ||
         classify_name(word) == NameKind::password;
}

/// Whether `prefix` ends where a password is usual: after `-p`, `name:` or another string argument.
bool is_password_position(std::string_view prefix) {
  const std::string_view unquoted = trim_right(prefix, "\"'");
  for (const char* ending : {" -p ", " -P ", " -w ", " /p ", "', ", "\", ", " / "}) {
    if (unquoted.ends_with(ending)) return true;
  }
  return prefix.size() > 1 && prefix.ends_with(':') && is_letter(prefix[prefix.size() - 2]);
}

}  // namespace

void find_chosen_passwords(std::string_view line, Views& secrets) {
  if (std::ranges::none_of(line, is_digit)) return;
  std::optional<bool> mentions_account;
  for (const std::string_view word : split(line, " \t\"'`,|:()")) {
    if (word.size() < 8 || std::ranges::none_of(word, is_digit) || contains(word, "=") ||
        (!is_strong_password(word) && !has_substituted_vowel(word)))
      continue;
    if (!mentions_account)
      mentions_account = std::ranges::any_of(split_identifier(line), names_account);
    if (*mentions_account || is_password_position(get_line_prefix(line, get_offset(line, word))))
      secrets.push_back(word);
  }
}

void find_nearby_passwords(std::string_view line, Views& secrets) {
  Views words = split(line, " \t\"'`()[]{}<>,;=:|");
  for (std::string_view& word : words) word = trim_right(word, ".?");
  const auto is_near = [&](std::size_t first, std::size_t second) {
    return get_offset(words[first], words[second]) <= words[first].size() + k_max_distance_bytes;
  };
  std::size_t unchecked = 0;
  for (std::size_t cue = 0; cue < words.size(); ++cue) {
    if (!names_password(words[cue]) && !is_listed_ignoring_case(words[cue], "wifi wi-fi")) continue;
    while (unchecked < cue && !is_near(unchecked, cue)) ++unchecked;
    for (; unchecked < words.size() && (unchecked <= cue || is_near(cue, unchecked)); ++unchecked) {
      if (is_password_like(line, words[unchecked], unchecked > 0 ? words[unchecked - 1] : ""))
        secrets.push_back(words[unchecked]);
    }
  }
}

}  // namespace belay
