// Detects values by their distance from a credential word: in sentences, positional arguments and
// function calls.
#include "state/credential_name.hpp"
#include "state/secret_binding.hpp"
#include "state/secret_detectors.hpp"
#include "state/secret_value.hpp"
#include "state/word_filter.hpp"

namespace belay {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::size_t k_max_distance = 10;

// Words that suggest an account, so that a password can follow without being named.
constexpr std::string_view k_account_words =
    "login logon signin user username admin root account wifi wi-fi authenticate auth add_user "
    "adduser identified convertto-securestring unlock";
constexpr std::string_view k_sign_in_verbs = "log sign logged signed";
// Parts of the names of functions that take a credential as a positional argument.
constexpr std::string_view k_function_words =
    "login auth authenticate credential credentials connect connection bind fi sign jwt hmac "
    "client encrypt decrypt";
// Words that introduce the value itself: "the password is X", "set it to X".
constexpr std::string_view k_link_words = "to be = - – — -> => / use try with by as it's";
constexpr std::string_view k_copulas = "is is: are was now still ist lautet es est é";

enum class CueKind : std::uint8_t { none, account, function, pin, token, password };

/// The latest word that makes a secret likely.
struct Cue {
  CueKind kind = CueKind::none;
  std::size_t index = 0;
  std::string name;
  /// "password for the database", as opposed to "password manager".
  bool has_complement = false;
  /// "changed the password"
  bool follows_change_verb = false;
  /// "user alice, password X": the name starts a field of a list.
  bool starts_field = false;
};

/// A word after a cue, with the features that the rules below share.
struct Candidate {
  std::string_view value;
  std::string_view previous_word;
  std::size_t distance;
  char quote;
  bool is_adjacent;
  /// It follows a copula: "is X".
  bool is_stated;
  bool is_linked;
  bool ends_clause;
  bool ends_line;
  ValueShape shape = ValueShape::non_secret;
};

/// Whether `value` has the shape of an option, a name in code, a reference or an address.
bool is_reference(std::string_view value) {
  if (is_one_of(value.front(), "-#@.") || contains(value, "..") ||
      value.find_first_of("/()[]{}<>=\"'`|\\,") != npos || value.find('.', value.find('@')) != npos)
    return true;
  const auto is_word = [](std::string_view word) { return word.size() > 2; };
  return std::ranges::all_of(value, is_alnum) && !is_digit(value.back()) &&
         !has_high_entropy(value) && std::ranges::count_if(split_identifier(value), is_word) >= 3;
}

Candidate make_candidate(const Views& words, std::size_t index, const Cue& cue) {
  const std::string_view word = words[index];
  const std::string_view previous = words[index - 1];
  const Binding quoted = parse_value(join_views(word, words.back()), BindingSyntax::argument);
  const std::string_view value = quoted.is_quoted ? quoted.value : trim_punctuation(word);
  const bool is_adjacent = index == cue.index + 1 && !is_one_of(previous.back(), ",;)");
  const bool is_stated =
      is_listed_ignoring_case(previous, k_copulas) || (is_adjacent && previous.ends_with("'s"));
  const bool ends_line = index + 1 == words.size();
  Candidate candidate{.value = value,
                      .previous_word = previous,
                      .distance = index - cue.index,
                      .quote = quoted.is_quoted || word.starts_with("**") ? word.front() : '\0',
                      .is_adjacent = is_adjacent,
                      .is_stated = is_stated,
                      .is_linked = is_adjacent || is_stated || previous.ends_with(':') ||
                                   is_listed_ignoring_case(previous, k_link_words),
                      .ends_clause = ends_line || is_one_of(word.back(), ".,;)") ||
                                     words[index + 1].starts_with('(') ||
                                     is_listed(words[index + 1], "- – — and but so if btw until"),
                      .ends_line = ends_line};
  // Most words are plain and inside a clause. No rule accepts those, and classifying is slow.
  const bool is_inner_word =
      candidate.quote == 0 && std::ranges::all_of(value, is_lowercase) &&
      (!candidate.ends_clause || (cue.kind != CueKind::password && previous != "/"));
  if (!is_inner_word) candidate.shape = classify_value(value);
  return candidate;
}

/// Whether the words before `index` form a command that sets up an account, not a sentence.
bool is_account_command(const Views& words, std::size_t index) {
  const auto end = words.begin() + static_cast<std::ptrdiff_t>(index);
  return index >= 3 && index <= k_max_distance && is_lowercase(words[0].front()) &&
         std::none_of(words.begin(), end,
                      [](std::string_view word) {
                        return is_one_of(word.front(), "\"'#") ||
                               is_listed(word, "the a an to for of is and");
                      }) &&
         std::any_of(words.begin(), end,
                     [](std::string_view word) { return is_listed(word, "-u wifi username"); });
}

/// Judges a value that consists of words, which only its position can tell from the sentence.
bool is_word_secret(const Candidate& candidate, const Cue& cue, bool is_in_command) {
  const std::string_view value = candidate.value;
  const bool is_name = candidate.shape == ValueShape::identifier
                           ? classify_name(value) != NameKind::other && !contains(value, "-")
                           : is_listed_ignoring_case(value, "password passphrase pass token key");
  if ((candidate.quote != 0 ? is_stop_word(value) : is_prose_word(value)) || is_name ||
      is_reference(value) || std::ranges::none_of(value, is_lowercase))
    return false;
  if (is_listed_ignoring_case(candidate.previous_word, "by") &&
      (cue.name == "identified" || cue.name.ends_with("_password")))
    return candidate.quote == '\'' || candidate.quote == '"';
  if (candidate.previous_word == "/")
    return candidate.distance == 3 && candidate.ends_clause &&
           is_listed(cue.name, "creds credentials login");
  if (cue.kind == CueKind::function) {
    if (candidate.quote == 0 || !candidate.previous_word.ends_with(',')) return false;
    // The key follows the payload, which may have any length.
    if (cue.name.starts_with("jwt.")) return candidate.ends_clause;
    const bool follows_literal =
        candidate.previous_word.ends_with("\",") || candidate.previous_word.ends_with("',");
    return (contains(value, " ") ? follows_literal && is_lowercase(value.front())
                                 : candidate.ends_clause) &&
           candidate.distance <= 2 &&
           (contains(cue.name, "login") || contains(cue.name, "credential") ||
            contains(cue.name, "basicauth") || cue.name == "auth" ||
            (contains(cue.name, "connection") && candidate.distance == 2));
  }
  const bool has_digit = std::ranges::any_of(value, is_digit);
  // "secret" and "pass" are also an adjective and a verb.
  if (cue.kind != CueKind::password || (is_listed(cue.name, "secret pass") && !has_digit))
    return false;
  if (candidate.quote != 0) {
    const bool is_introduced =
        candidate.is_stated || (candidate.previous_word == "to" && candidate.distance <= 3);
    return !contains(value, "_") &&
           (is_introduced ||
            (candidate.is_adjacent && (candidate.quote != '`' || candidate.ends_clause) &&
             !contains(value, " ")));
  }
  if (cue.starts_field && candidate.is_adjacent && candidate.ends_line && value.size() >= 8 &&
      !value.ends_with('s') && !value.ends_with("ty") && !value.ends_with("ment"))
    return true;
  if (is_in_command) return candidate.ends_line && candidate.distance <= 2;
  const bool is_passphrase =
      has_digit || (contains(value, "-") && std::ranges::none_of(split(value, "-"), is_prose_word));
  const bool is_assigned =
      candidate.previous_word == "to" && cue.follows_change_verb && candidate.distance <= 4;
  const bool is_subject =
      candidate.distance <= 2 || (cue.has_complement && candidate.distance <= 7);
  const bool is_stated =
      candidate.is_stated || (cue.has_complement && candidate.previous_word.ends_with(':'));
  return (is_assigned || (is_stated && is_subject)) && candidate.ends_clause &&
         (candidate.shape == ValueShape::word ? value.size() >= 4 : is_passphrase);
}

/// Judges a value that mixes character classes.
bool is_mixed_secret(const Candidate& candidate, const Cue& cue) {
  const std::string_view value = candidate.value;
  if (value.size() < 6 || is_reference(value)) return false;
  const bool is_argument = candidate.quote != 0 && candidate.previous_word.ends_with(',');
  if (cue.kind == CueKind::function) return is_argument && !contains(value, ":");
  // Long hexadecimal values are left to `find_secret_tokens`, which tells them from hashes.
  const bool is_stated =
      candidate.is_stated || (cue.has_complement && candidate.previous_word.ends_with(':'));
  if (is_hexadecimal(value) && (value.size() >= 16 || (!is_stated && !candidate.is_adjacent)))
    return false;
  // `kubectl describe secret app-token-x7k2p`
  if (cue.name == "secret" && !candidate.is_stated && contains(value, "-") &&
      std::ranges::none_of(value, is_uppercase))
    return false;
  const bool is_typical = is_typical_password(value);
  const bool has_symbol = is_typical && !std::ranges::all_of(value, is_alnum);
  if (is_listed_ignoring_case(candidate.previous_word, "user username account role host for on"))
    return has_symbol;
  // An exclamation, not a password with a symbol.
  if (value.ends_with('!') && std::ranges::all_of(trim_right(value, "!"), is_lowercase) &&
      cue.name == "secret")
    return false;
  if (has_symbol || candidate.previous_word == "/" || candidate.previous_word == "BY") return true;
  switch (cue.kind) {
    case CueKind::password:
      return candidate.is_linked || is_typical ||
             (candidate.quote != 0 && candidate.quote != '`') ||
             (candidate.ends_line && candidate.distance <= 4 &&
              candidate.shape != ValueShape::random && std::ranges::any_of(value, is_lowercase) &&
              !is_prose_word(candidate.previous_word));
    case CueKind::token:
      return is_stated || (candidate.is_adjacent && value.size() >= 8) ||
             (cue.name == "codes" && candidate.previous_word.ends_with(','));
    case CueKind::account:
      if (candidate.is_adjacent)
        return (is_typical && (candidate.previous_word.starts_with("/user:") ||
                               (candidate.ends_line && is_listed(cue.name, "admin root")))) ||
               cue.name == "auth" || cue.name == "convertto-securestring" ||
               (cue.name == "login" && candidate.shape == ValueShape::random);
      return is_typical && candidate.distance <= 5 &&
             (candidate.previous_word == "with" || !is_prose_word(candidate.previous_word));
    default:
      return false;
  }
}

bool is_secret(const Candidate& candidate, const Cue& cue, bool is_in_command) {
  if (candidate.shape == ValueShape::number) {
    const std::size_t size = candidate.value.size();
    return (cue.kind == CueKind::password || cue.kind == CueKind::pin) && size >= 4 &&
           std::ranges::all_of(candidate.value, is_digit) && candidate.ends_clause &&
           (candidate.is_stated || (candidate.is_linked && size >= 6));
  }
  return candidate.shape <= ValueShape::word || contains(candidate.value, " ")
             ? is_word_secret(candidate, cue, is_in_command)
             : is_mixed_secret(candidate, cue);
}

/// Returns the password of `admin:hunter2` or `admin/hunter2` after `cue`, or nothing.
std::string_view find_pair_password(std::string_view pair, const Cue& cue, std::size_t index) {
  const std::string_view user = take_while(pair, is_letter);
  if (user.empty() || pair.size() < user.size() + 7 || !is_one_of(pair[user.size()], ":/"))
    return {};
  const std::string_view password = pair.substr(user.size() + 1);
  const bool is_expected =
      is_listed(user, "admin root") ||
      (index <= cue.index + 4 && is_listed(cue.name, "creds credentials login")) ||
      (cue.kind >= CueKind::token && is_typical_password(password));
  return is_expected && !is_reference(password) && !contains(password, ":") &&
                 !is_hexadecimal(password) && classify_value(password) >= ValueShape::alphanumeric
             ? password
             : std::string_view();
}

/// Returns the words from `index` to the end of "the passphrase is purple elephant umbrella".
std::string_view find_stated_passphrase(const Views& words, std::size_t index) {
  constexpr std::size_t k_min_word_count = 3;
  for (std::size_t i = index; i < std::min(words.size(), index + k_max_distance); ++i) {
    const std::string_view word = trim_right(words[i], ".,");
    if (!std::ranges::all_of(word, is_lowercase) || (is_prose_word(word) && word != "correct"))
      break;
    if (word.size() < words[i].size() || i + 1 == words.size())
      return i + 1 - index >= k_min_word_count ? join_views(words[index], word)
                                               : std::string_view();
  }
  return {};
}

/// Whether the words after `index` name it as a credential: "use X as the password".
bool is_named_afterwards(const Views& words, std::size_t index) {
  if (index + 2 >= words.size() || words[index + 1].size() > 3 ||
      !is_listed(words[index + 1], "as is for"))
    return false;
  const std::string_view value = trim_punctuation(words[index]);
  if (value.size() < 6 || std::ranges::all_of(value, is_letter) || is_reference(value) ||
      is_hexadecimal(value) ||
      (classify_value(value) != ValueShape::random && !is_typical_password(value) &&
       (words[index + 1] != "as" || classify_value(value) < ValueShape::alphanumeric)))
    return false;
  for (std::size_t i = index + 2; i < std::min(words.size(), index + 7); ++i) {
    if (classify_name(trim_punctuation(words[i])) >= NameKind::token) return true;
  }
  return false;
}

/// Whether `word` is part of the phrase or call that `cue` began: "the passphrase for the GPG key".
bool is_within_cue(std::string_view word, const Cue& cue) {
  return cue.kind == CueKind::function ||
         (cue.kind == CueKind::password && cue.has_complement && word == "key");
}

void update_cue(const Views& words, std::size_t index, Cue& cue) {
  if (cue.kind == CueKind::none && words[index] != "in" && !may_name_credential(words[index]) &&
      !may_name_account(words[index]))
    return;
  std::string_view name = trim_punctuation(words[index]);
  if (const std::size_t call = name.find('('); call != npos) {
    name = trim_right(name.substr(0, call), "=");
    const auto is_function_word = [](std::string_view word) {
      return is_listed_ignoring_case(word, k_function_words);
    };
    if (std::ranges::any_of(split_identifier(name), is_function_word))
      cue = {CueKind::function, index, lower_ascii(name)};
    return;
  }
  if (name.ends_with("'s")) name.remove_suffix(2);
  if (name.starts_with("/user:")) name = name.substr(1, 4);
  const bool is_name = std::ranges::all_of(
      name, [](char c) { return is_letter(c) || c == '_' || c == '-' || is_non_ascii(c); });
  NameKind kind = is_name && name != "PASS" ? classify_name(name) : NameKind::other;
  if (index > 0 && (kind == NameKind::ambiguous || name.starts_with("code")))
    kind = classify_name(join_views(words[index - 1], name));
  if (is_listed_ignoring_case(name, "pass") || name.ends_with("-pass")) {
    const bool is_password =
        (cue.kind == CueKind::account && index <= cue.index + 3) ||
        (index > 0 && is_listed_ignoring_case(words[index - 1], k_pass_qualifiers));
    if (!is_password) kind = NameKind::other;
  }
  if (kind >= NameKind::pin) {
    cue = {kind == NameKind::pin     ? CueKind::pin
           : kind == NameKind::token ? CueKind::token
                                     : CueKind::password,
           index, lower_ascii(name)};
    const std::string_view next = index + 1 < words.size() ? words[index + 1] : "";
    cue.starts_field = index > 1 && is_one_of(words[index - 1].back(), ",;/");
    cue.has_complement = next.starts_with('(') || is_listed(next, "for of on to at is was");
    for (std::size_t i = index - std::min<std::size_t>(index, 5);
         i < std::min(index + 4, words.size()); ++i)
      cue.follows_change_verb |=
          is_listed_ignoring_case(words[i], "set reset change changed update updated defaults");
  } else if ((kind == NameKind::public_value && !is_within_cue(words[index], cue)) ||
             (words[index].ends_with('.') && index > cue.index + 2)) {
    cue = {};
  } else if (cue.kind <= CueKind::account && is_name &&
             (is_listed_ignoring_case(name, k_account_words) ||
              (name == "in" && index > 0 &&
               is_listed_ignoring_case(words[index - 1], k_sign_in_verbs)))) {
    // The user name after "login" does not replace it.
    if (cue.name != "login" || index > cue.index + 1)
      cue = {CueKind::account, index, lower_ascii(name)};
  }
}

}  // namespace

bool may_name_account(std::string_view text) {
  static constexpr WordFilter k_filter = WordFilter()
                                             .add_words(k_account_words)
                                             .add_words(k_function_words)
                                             .add_words(k_sign_in_verbs);
  return k_filter.may_match(text);
}

void find_prose_secrets(const Views& words, Views& secrets) {
  Cue cue;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i].size() > k_max_value_bytes) continue;
    if (cue.kind != CueKind::none && i > cue.index + k_max_distance) cue = {};
    if (cue.kind != CueKind::none) {
      const Candidate candidate = make_candidate(words, i, cue);
      if (const auto password = find_pair_password(candidate.value, cue, i); !password.empty()) {
        secrets.push_back(password);
      } else if (candidate.shape != ValueShape::non_secret &&
                 is_secret(candidate, cue, is_account_command(words, i))) {
        secrets.push_back(candidate.value);
      } else if (cue.name.starts_with("pass") && cue.has_complement && candidate.is_stated) {
        if (const auto phrase = find_stated_passphrase(words, i); !phrase.empty())
          secrets.push_back(phrase);
      }
    }
    if (is_named_afterwards(words, i)) secrets.push_back(trim_punctuation(words[i]));
    update_cue(words, i, cue);
  }
}

}  // namespace belay
