#include "state/secret_value.hpp"

#include <array>

#include "state/credential_name.hpp"
#include "state/redact.hpp"
#include "state/secret_detectors.hpp"

namespace belay {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::string_view k_separators = "-_. /:";

// For each letter from a to z, the letters that commonly follow it in technical English.
// clang-format off
constexpr std::array<std::string_view, 26> k_common_successors = {
    "bcdfgiklmnprstuvwxy", "aeilorsuy", "acehikloprstuy", "abdegilorsu", "abcdefgilmnpqrstvwxy",
    "aefilorstu", "aeghilnorsu", "aeiortu", "abcdefglmnoprstvxz", "aeos", "aeis",
    "adeilostuy", "abeilmopsu", "acdefgiklnostuv", "abcdfgiklmnoprstuvwx", "aehiloprstu", "u",
    "acdegiklmnorstuvy", "acehiklmopstuwy", "acehilmoprstuwy", "abcdegilmnprst", "aeio",
    "aehinors", "aceipt", "elnopst", "aei"};
// clang-format on

constexpr std::string_view k_keywords =
    "true false yes no on off null nil none undefined empty required optional enabled disabled "
    "string str int integer number bool boolean bytes text any object unknown varchar char auto "
    "include omit same-origin inherit await new redacted hidden masked todo tbd fixme n/a "
    "changeme change_me change-me changethis replaceme placeholder value read write ask prompt "
    "stdin unset missing requires expects takes bearer basic oauth jwt bcrypt scrypt";
constexpr std::string_view k_versioned_terms =
    "sha md aes rsa utf base argon pbkdf oauth x ed hs rs es ps tls tlsv ssl http ipv v ec int "
    "uint "
    "pkcs rfc cve iso python node java log k i secp nistp chacha blake curve fido win gpt scram "
    "auth ntlmv wpa h web float bigint";
constexpr std::string_view k_stop_words =
    "a an the this that these those it its is are was were be been not no never always and or but "
    "if then when as at by for from in into of on to with without via per you your my our their "
    "must should can cannot will may do does has have see use set get enter please same different "
    "too very now still also only just here there below above what which where how one all some "
    "wrong incorrect correct invalid valid bad good fine ok okay weak strong short long blank "
    "unset reset sent kept shown given known lost gone safe secure insecure secret private public "
    "mandatory necessary random unique default plain plaintext cleartext case stale old out up "
    "flag option argument parameter field file input variable switch instead again manager policy "
    "mismatch error failure unchanged present absent visible ready done right written forgotten "
    "broken hash name path length login auth authentication leak first last later ignore";

// With a number appended, these name machines and accounts: `worker01`.
constexpr std::string_view k_numbered_nouns =
    "user node host server worker build client tenant runner team group port step phase issue "
    "version ubuntu windows python postgres customer account device player student room";

bool is_identifier(std::string_view text) {
  return !text.empty() && !is_digit(text.front()) && std::ranges::all_of(text, is_name_character);
}

bool is_symbol(char c) {
  return !is_alnum(c) && !is_non_ascii(c) && !is_one_of(c, k_separators);
}

/// Returns bits per character under a model that predicts common letter pairs and digit runs.
double estimate_entropy(std::string_view value) {
  constexpr int k_predicted_bits = 2;
  constexpr int k_unpredicted_bits = 6;
  int bits = 0;
  int pair_count = 0;
  for (std::size_t i = 1; i < value.size(); ++i) {
    const char previous = value[i - 1];
    const char current = value[i];
    if (is_one_of(previous, k_separators) || is_one_of(current, k_separators)) continue;
    const bool is_predicted =
        is_letter(previous) && is_letter(current)
            ? !(is_lowercase(previous) && is_uppercase(current)) &&
                  is_one_of(static_cast<char>(current | ' '),
                            k_common_successors[(previous | ' ') - 'a'])
            : (is_digit(previous) && is_digit(current)) || is_non_ascii(current);
    bits += is_predicted ? k_predicted_bits : k_unpredicted_bits;
    ++pair_count;
  }
  return pair_count == 0 ? 0 : static_cast<double>(bits) / pair_count;
}

bool is_path(std::string_view value) {
  const bool is_rooted = value.starts_with('/') || value.starts_with("~/") ||
                         value.starts_with("./") || value.starts_with("../") ||
                         value.starts_with(".\\") || value.substr(1).starts_with(":\\") ||
                         (value.starts_with("HK") && contains(value, "\\"));
  if (is_rooted &&
      (!value.starts_with('/') || is_lowercase(value.back()) || value.ends_with('/')) &&
      value.find('/', 1) != npos && !has_high_entropy(value))
    return true;
  if (contains(value, "://") || (contains(value, "/.") && !has_high_entropy(value)) ||
      value.starts_with("/bin/") || value.starts_with("id_") || value.starts_with("arn:") ||
      (is_rooted && value.front() != '/'))
    return true;
  const std::size_t dot = value.rfind('.');
  if (dot != npos &&
      is_listed(value.substr(dot + 1),
                "pem key crt pub gpg asc p12 pfx jks txt json yaml yml toml env ini conf cfg xml "
                "md js ts tsx jsx py go rs rb sh log html zip gz csv sql db com org net io"))
    return true;
  if (!contains(value, "/") || has_high_entropy(value)) return false;
  return value.starts_with('/') && value.find('/', 1) == npos
             ? std::ranges::none_of(value, is_uppercase)
             : std::ranges::none_of(value, is_symbol) &&
                   (!is_uppercase(value.front()) || std::ranges::count(value, '/') > 1);
}

/// `read_key(file)`, `env["KEY"]`, `settings.token`, `id=npmrc`, `env:TOKEN`, `!vault`
bool is_expression(std::string_view value) {
  const std::string_view operand = trim_left(value, "&*!@:$(+|");
  const std::string_view name = take_while(operand, is_name_character);
  const std::string_view rest = operand.substr(name.size());
  if (!is_identifier(name) || has_high_entropy(name)) return false;
  const bool has_digit = std::ranges::any_of(name, is_digit);
  if (rest.starts_with('(') || rest.starts_with('[') || rest.starts_with('<'))
    return rest.size() == 1 || is_one_of(rest.back(), ")]>") ||
           (name.size() > 2 && !is_one_of(rest[1], "!@#%^"));
  if (rest.starts_with("::") || rest.starts_with("->") || rest.starts_with("?.") ||
      rest.starts_with("!(") || rest.starts_with("![") || rest.starts_with("!.") ||
      rest.starts_with("&lt;"))
    return true;
  // Validation rules: `required|min:12`
  if (rest.starts_with('|')) return std::ranges::all_of(name, is_lowercase);
  if (rest.starts_with(':')) return is_listed(name, "env file fd vault secret ssm ref json yaml");
  if (rest.starts_with('='))
    return rest.size() > 2 && std::ranges::all_of(name, is_lowercase) && rest[1] != '=';
  if (rest == "!" && split_identifier(name).size() > 1 && classify_name(name) != NameKind::other)
    return true;
  if (!rest.empty() && rest != "!") return false;
  if (operand.size() < value.size() && rest.empty() &&
      (!has_digit || (value.front() == '&' && is_letter(value.back()))))
    return true;
  const Views members = split(name, ".");
  return members.size() > 1 && std::ranges::all_of(members, is_identifier) &&
         (!has_digit || classify_name(name) != NameKind::other);
}

/// `sha256`, `argon2id`, `30s`, `1.2.3`, `2024-01-31`, `8080:80`, `name@1.2`
bool is_technical_term(std::string_view value) {
  const std::string_view stem = take_while(value, is_letter);
  const std::string_view version = trim_left(value.substr(stem.size()), "-_");
  const std::string_view digits =
      take_while(version, [](char c) { return is_digit(c) || is_one_of(c, ".:-,"); });
  const std::string_view unit = version.substr(digits.size());
  if (stem.empty() && !digits.empty()) {
    if (unit.empty())
      return !std::ranges::all_of(digits, is_digit) &&
             (digits.size() < 16 || contains(digits, "."));
    return unit.starts_with('T')
               ? digits.size() == 10
               : is_listed_ignoring_case(
                     unit,
                     "s ms m min h d k kb mb gb x bit bits byte bytes "
                     "char character digit day days hour minute second pass fa password");
  }
  if (version.starts_with('@') && (contains(version, ".") || version.size() <= 3) &&
      is_digit(version.back()))
    return true;
  if (version.starts_with('#') && is_listed_ignoring_case(stem, "issue pr ticket bug build"))
    return true;
  const std::string_view without_number = trim_right(value, "0123456789.");
  if ((without_number.ends_with("@v") && is_digit(value.back())) ||
      without_number.ends_with("HEAD~"))
    return true;
  return is_listed_ignoring_case(stem, k_versioned_terms) &&
         (digits.empty() ? version.starts_with("sha") || version.starts_with("SHA")
                         : digits.size() <= 10 &&
                               (unit.size() <= 2 || unit.starts_with("mb") || unit == "url" ||
                                (is_uppercase(unit[0]) && std::ranges::all_of(unit, is_letter)) ||
                                digits.ends_with('-') || unit[0] == '_') &&
                               std::ranges::none_of(unit, is_symbol) && value.size() <= 20);
}

}  // namespace

bool is_hexadecimal(std::string_view value) {
  if (value.starts_with("0x")) value.remove_prefix(2);
  return std::ranges::all_of(value,
                             [](char c) { return is_digit(c) || is_one_of(c, "abcdefABCDEF-"); }) &&
         std::ranges::any_of(value, is_letter) && std::ranges::any_of(value, is_digit);
}

bool has_high_entropy(std::string_view value) {
  constexpr std::size_t k_min_bytes = 12;
  constexpr double k_min_bits_per_character = 3.6;
  const auto is_random = [](std::string_view part) {
    return part.size() >= k_min_bytes &&
           (is_hexadecimal(part) || estimate_entropy(part) >= k_min_bits_per_character);
  };
  if (value.size() < k_min_bytes) return false;
  return is_random(value) || std::ranges::any_of(split(value, "-_.:"), is_random);
}

bool is_placeholder(std::string_view value) {
  if (value.empty() || contains(value, k_redaction_marker.substr(0, 9))) return true;
  for (const char* marker :
       {"{{", "}}", "${", "REDACTED", "$(", "<%", "#{", "%(", "...", "…", "***", "•••"}) {
    if (contains(value, marker)) return true;
  }
  const auto is_variable_character = [](char c) { return is_alnum(c) || c == '_'; };
  const std::string_view variable = take_while(value.substr(1), is_variable_character);
  const std::string_view rest = value.substr(1 + variable.size());
  if (value.front() == '$' && !variable.empty() &&
      (rest.empty() || is_one_of(rest[0], ";,/|`:.[-\\")))
    return std::ranges::none_of(variable, is_digit) || std::ranges::none_of(variable, is_lowercase);
  if (value.front() == '%' && (rest == "%" || (rest.empty() && variable.size() == 1))) return true;
  const bool is_bracketed = is_one_of(value.front(), "<{[(") &&
                            (is_one_of(value.back(), ">}])") || rest.empty() || rest[0] == '-');
  const bool is_format_string =
      value.ends_with("%s") || value.ends_with("%d") || value.ends_with("%02d");
  if (is_bracketed || is_format_string || (value.starts_with("__") && value.ends_with("__")))
    return true;
  const std::string lowered = lower_ascii(value);
  if (contains(lowered, "xxxx") || lowered == "xxx" || contains(value, "00000000-0000"))
    return true;
  if (std::ranges::any_of(value, is_symbol) || has_high_entropy(value)) return false;
  // A placeholder with a digit has separators: `example-key-1`, but not `Upl04dHere`.
  if (std::ranges::any_of(value, is_digit) && std::ranges::all_of(value, is_alnum)) return false;
  const Views words = split_identifier(value);
  const auto is_instruction = [](std::string_view word) {
    return is_listed_ignoring_case(
        word, "your here replace insert paste placeholder redacted example dummy fake sample");
  };
  return (lowered.starts_with("your") && std::ranges::none_of(value, is_digit)) ||
         (words.size() > 1 && (contains(value, " ") ? is_instruction(words.front())
                                                    : std::ranges::any_of(words, is_instruction)));
}

bool is_numbered_noun(std::string_view value) {
  return is_listed_ignoring_case(trim_right(value, "0123456789"), k_numbered_nouns);
}

bool is_typical_password(std::string_view value) {
  if (value.find_first_of("!@#$%^&*") != npos)
    return std::ranges::any_of(value, is_digit) && classify_value(value) >= ValueShape::complex;
  const std::string_view stem = take_while(value, is_letter);
  const std::string_view digits = value.substr(stem.size());
  return stem.size() >= 4 && digits.size() >= 2 && std::ranges::all_of(digits, is_digit) &&
         std::ranges::any_of(stem, is_lowercase) && !is_numbered_noun(value);
}

bool is_stop_word(std::string_view word) {
  return is_listed_ignoring_case(word, k_stop_words);
}

bool is_prose_word(std::string_view word) {
  constexpr std::size_t k_max_word_bytes = 15;
  if (word.size() > k_max_word_bytes && std::ranges::all_of(word, is_letter)) return false;
  const std::string lowered = lower_ascii(word);
  for (const std::string_view suffix : {"ed", "ing", "ly", "able", "ible", "ive", "tion", "less",
                                        "ral", "cal", "nal", "ial", "ous", "ary"}) {
    if (lowered.size() > suffix.size() + 2 && lowered.ends_with(suffix)) return true;
  }
  return is_stop_word(word);
}

ValueShape classify_value(std::string_view value) {
  using enum ValueShape;
  const bool has_digit = std::ranges::any_of(value, is_digit);
  const bool has_lowercase = std::ranges::any_of(value, is_lowercase);
  const bool has_uppercase = std::ranges::any_of(value, is_uppercase);
  const bool has_letter =
      has_lowercase || has_uppercase || std::ranges::any_of(value, is_non_ascii);
  if (value.size() < 3 || !(has_digit || has_letter) || is_placeholder(value) ||
      is_listed_ignoring_case(value, k_keywords) || is_path(value) || is_expression(value) ||
      is_technical_term(value))
    return non_secret;
  if (!has_letter) return value.size() >= 16 ? random : number;
  if (has_high_entropy(value) && !contains(value, " ")) return random;
  const bool has_symbol = std::ranges::any_of(value, is_symbol);
  const Views parts = split(value, k_separators);
  const auto is_word_or_number = [](std::string_view part) {
    return part.size() <= 3 || std::ranges::none_of(part, is_digit) ||
           std::ranges::all_of(part, is_digit);
  };
  if (!has_symbol && !has_digit) return split_identifier(value).size() > 1 ? identifier : word;
  // A capitalised word and a number satisfy a password rule: `Thumper_5672`.
  const bool is_word_and_number = parts.size() == 2 && is_uppercase(value.front()) &&
                                  has_lowercase && is_digit(parts[1].front()) &&
                                  is_one_of(value[parts[0].size()], "_.");
  if (!has_symbol && !is_word_and_number && parts.size() > 1 &&
      std::ranges::all_of(parts, is_word_or_number))
    return identifier;
  const int class_count =
      int{has_digit} + int{has_lowercase} + int{has_uppercase} + int{has_symbol};
  return class_count >= 3 && value.size() >= 6 ? complex : alphanumeric;
}

}  // namespace belay
