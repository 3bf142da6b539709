// Decides whether the value that is bound to a credential name is a secret.
#include "state/credential_name.hpp"
#include "state/secret_binding.hpp"
#include "state/secret_detectors.hpp"
#include "state/secret_value.hpp"

namespace belay {
namespace {

using enum BindingSyntax;

struct Name {
  std::string_view text;
  NameKind kind;
  /// The line before the name.
  std::string_view prefix;

  [[nodiscard]] bool is_option() const { return text.starts_with('-'); }
  [[nodiscard]] bool is_compound() const { return split_identifier(text).size() > 1; }
  [[nodiscard]] bool is_environment_variable() const {
    return std::ranges::none_of(text, is_lowercase) && std::ranges::any_of(text, is_uppercase);
  }
};

bool ends_statement(std::string_view suffix) {
  suffix = trim_left(suffix, " \t");
  return suffix.empty() || is_one_of(suffix.front(), "#\"'`|") || suffix.starts_with("\\n");
}

bool mentions_credential(std::string_view value) {
  return std::ranges::any_of(split_identifier(value), [](std::string_view word) {
    return classify_name(word) >= NameKind::ambiguous;
  });
}

/// Whether `value` is a message or a label, as opposed to a passphrase.
bool is_sentence(std::string_view value) {
  const Views words = split(value);
  const auto is_message_word = [](std::string_view word) {
    return is_listed_ignoring_case(
        trim_punctuation(word),
        "password token key enter your must required invalid missing please too should from in");
  };
  return std::ranges::any_of(words, is_message_word) || is_one_of(value.back(), ":?") ||
         (is_uppercase(value.front()) &&
          (std::ranges::any_of(words, is_prose_word) || mentions_credential(value))) ||
         std::ranges::any_of(value, is_non_ascii);
}

/// Whether `name value` is a directive or an option, as opposed to two words of a sentence.
bool is_directive(const Name& name, const Binding& binding) {
  // In help text, a description follows the option after several blanks.
  if (name.is_option())
    return binding.is_quoted ||
           !join_views(name.text, binding.value).substr(name.text.size()).starts_with("  ");
  const Views words = split(name.prefix);
  const bool is_netrc = words.size() >= 2 && words[words.size() - 2] == "login";
  const bool is_plain_word =
      !name.is_compound() && (name.text == "pass" || !name.text.ends_with("pass"));
  if (is_netrc || (binding.is_quoted && name.is_environment_variable())) return true;
  if (is_plain_word) return false;
  if (!ends_statement(binding.suffix) && !binding.suffix.starts_with(';') &&
      !binding.suffix.starts_with(" /") && !binding.suffix.starts_with(" -") &&
      !binding.suffix.starts_with(" &&"))
    return false;
  return words.empty() || is_listed(words.back(), "ENV ARG set setx setenv SetEnv -x -gx #define");
}

/// Whether `name` is the first argument of a call such as `setProperty("name", "value")`.
bool is_setter_argument(const Name& name) {
  const std::string_view call = trim_right(name.prefix, "\"'");
  return call.ends_with('(') &&
         std::ranges::any_of(split_identifier(tail_of(call, 16)), [](std::string_view word) {
           return is_listed_ignoring_case(word, "set put option fill type");
         });
}

/// Judges a value that consists of words, which only the syntax can tell from code or prose.
bool is_word_secret(const Name& name, const Binding& binding, ValueShape shape) {
  const std::string_view value = binding.value;
  // Base64 of `user:password`, as in Docker's and npm's configuration, may have letters only.
  if (name.text == "auth" || name.text == "_auth")
    return (binding.is_quoted || binding.syntax == literal) && binding.syntax != call &&
           value.size() >= 12 && value.size() % 4 == 0 && std::ranges::all_of(value, is_alnum) &&
           std::ranges::any_of(value, is_uppercase);
  if (name.kind == NameKind::ambiguous && name.is_environment_variable() && name.is_compound() &&
      binding.syntax != argument && binding.syntax != call && !contains(value, " ")) {
    if (name.text.ends_with("AUTH")) return contains(value, ":");
    return (shape == ValueShape::word && value.size() >= 14) ||
           (contains(value, "secret") && !contains(value, "_")) ||
           (name.text.ends_with("SALT") && value.size() >= 6);
  }
  // `define("DB_PASSWORD", "word")` has a value, and `["password", "email"]` has another name.
  const bool is_name_list =
      binding.syntax == call && ((!name.is_environment_variable() && !is_setter_argument(name)) ||
                                 !binding.is_quoted || std::ranges::none_of(value, is_lowercase));
  if (name.kind < NameKind::token || is_name_list ||
      (binding.syntax == call && name.text == "PASS"))
    return false;
  if (binding.syntax == argument && !is_directive(name, binding)) return false;
  if (contains(value, " ")) {
    const bool is_configured = name.is_environment_variable() && is_lowercase(value.front()) &&
                               !mentions_credential(value);
    if (name.kind == NameKind::token)
      return contains(lower_ascii(name.text), "secret") && is_lowercase(value.front());
    return is_configured || !is_sentence(value);
  }

  const bool is_literal = binding.is_quoted || name.is_environment_variable() || name.is_option() ||
                          (binding.syntax == literal && !binding.suffix.starts_with(')') &&
                           !binding.suffix.starts_with(", ") && binding.suffix != ",");
  const bool has_digit = std::ranges::any_of(value, is_digit);
  if (mentions_credential(value) && !has_digit) {
    // A variable, a metavariable, or a constant that holds its own name.
    const bool is_own_name = lower_ascii(replace_all(name.text, "-", "_"))
                                 .ends_with(lower_ascii(replace_all(value, "-", "_")));
    if ((!is_literal && !contains(value, "-") && value != "secret" && shape != ValueShape::word) ||
        (name.text == "--secret" && shape == ValueShape::identifier) ||
        std::ranges::none_of(value, is_lowercase) ||
        (is_own_name && (shape == ValueShape::identifier || !name.is_compound() ||
                         !name.is_environment_variable())))
      return false;
  }
  if (binding.syntax == argument && std::ranges::none_of(value, is_lowercase)) return false;
  if (name.text.ends_with("-Pass") ||
      (name.text.ends_with("-pass") && !name.is_option() && binding.syntax == argument))
    return false;
  const bool is_bare_name = !name.is_compound() && !name.is_option();
  // Bare `token` also names a lexer's token, `secret` a Kubernetes object, `pass` a test result.
  if (is_bare_name && name.kind == NameKind::token) return has_digit && value.size() >= 8;
  if (is_bare_name &&
      (name.text == "PASS" || (shape == ValueShape::identifier && !binding.is_quoted &&
                               is_listed_ignoring_case(name.text, "secret pass"))))
    return binding.syntax == literal;
  if (name.kind == NameKind::token && value.size() < 5) return false;
  if (binding.is_quoted || binding.syntax == literal) return is_literal;
  if (binding.syntax == argument && !name.is_option()) return true;
  if (is_prose_word(value) && value != "secret") return false;
  if (binding.syntax == argument) return true;
  // In `name = value`, snake case and camel case are variables.
  const bool is_variable = shape == ValueShape::identifier && !has_digit && !contains(value, "-") &&
                           contains(join_views(name.text, value), "=");
  return (!is_variable || name.is_environment_variable()) && ends_statement(binding.suffix);
}

bool is_secret(const Name& name, const Binding& binding) {
  const std::string_view value = binding.value;
  if (value.starts_with('-') && (binding.syntax == argument || value.starts_with("--")))
    return false;
  const ValueShape shape = classify_value(value);
  if (shape == ValueShape::non_secret) return false;
  if (contains(value, " ") || shape <= ValueShape::word)
    return is_word_secret(name, binding, shape);
  if (binding.syntax == argument && !binding.is_quoted && !is_directive(name, binding))
    return false;
  // A variable with a digit in its name: `token = token2;`
  if (!binding.is_quoted && shape < ValueShape::random &&
      is_one_of(binding.suffix.empty() ? ' ' : binding.suffix[0], ",;)") &&
      binding.syntax == spaced && std::ranges::all_of(value, is_name_character) &&
      mentions_credential(value))
    return false;
  // "pass" is also a verb and a test result.
  if (is_listed_ignoring_case(name.text, "pass") && binding.syntax != literal &&
      (name.text == "PASS" || binding.syntax != spaced))
    return false;

  if (shape == ValueShape::number) {
    if (binding.syntax == call || (name.text == "pass" && !ends_statement(binding.suffix)))
      return false;
    return name.kind == NameKind::token ? value.size() >= 8
                                        : name.kind != NameKind::ambiguous && value.size() >= 4;
  }
  switch (name.kind) {
    case NameKind::password:
      return binding.syntax != call || value.size() >= 6;
    case NameKind::token:
      return value.size() >= 6 || (binding.syntax == literal && value.size() >= 4);
    case NameKind::ambiguous: {
      const bool is_key = lower_ascii(name.text).ends_with("key");
      if (shape == ValueShape::random) {
        // An identifier of a session or a key is commonly a UUID or a short hash.
        const bool is_identifier = is_hexadecimal(value) && !name.is_environment_variable() &&
                                   (binding.syntax == argument ? value.size() <= 16 || !is_key
                                                               : !is_key && contains(value, "-"));
        const bool is_composite_key = contains(value, ":") && !value.starts_with("base64:");
        return !is_identifier && !is_composite_key && !value.starts_with("pk_") &&
               !contains(value, "/");
      }
      const bool is_in_query = name.prefix.ends_with('?') || name.prefix.ends_with('&');
      return value.size() >= 6 && binding.syntax <= spaced && !contains(value, ":") &&
             (is_in_query || (name.is_environment_variable() && name.is_compound()) ||
              (shape == ValueShape::complex && std::ranges::any_of(value, is_digit) &&
               (binding.is_quoted || binding.syntax == literal) && !contains(value, "+")));
    }
    default:
      return false;
  }
}

/// Records the values of a `Cookie` or `Set-Cookie` header that could identify a session.
void check_cookies(std::string_view header, Views& secrets) {
  for (const std::string_view pair : split(header.substr(0, header.find_first_of("\"'`")), "; ")) {
    const std::size_t equals = pair.find('=');
    if (equals == std::string_view::npos) continue;
    const std::string_view value = pair.substr(equals + 1);
    const bool is_credential = mentions_credential(pair.substr(0, equals));
    const ValueShape minimum = is_credential ? ValueShape::identifier : ValueShape::complex;
    if (value.size() >= 6 && classify_value(value) >= minimum) secrets.push_back(value);
  }
}

/// Returns the unquoted words of `passphrase: correct horse battery staple`, or nothing.
std::string_view read_passphrase(const Name& name, const Binding& binding) {
  if (name.kind != NameKind::password || binding.is_quoted || binding.syntax > spaced ||
      binding.value.empty())
    return {};
  const std::string_view phrase = trim(join_views(binding.value, binding.suffix));
  // A connection string's value extends to the next semicolon.
  if (name.prefix.ends_with(';') && binding.suffix.starts_with(' ') && contains(phrase, ";") &&
      binding.syntax == literal && !is_placeholder(binding.value))
    return phrase.substr(0, phrase.find(';'));
  const bool is_phrase =
      std::ranges::all_of(phrase, [](char c) { return is_lowercase(c) || c == ' '; }) &&
      split(phrase).size() >= (name.is_environment_variable() && name.is_compound() ? 2 : 4) &&
      std::ranges::none_of(
          split(phrase),
          [](std::string_view word) { return is_stop_word(word) && word.size() <= 6; }) &&
      !mentions_credential(phrase) &&
      (binding.syntax == spaced ||
       std::ranges::all_of(split(phrase), [](std::string_view word) { return word.size() == 4; }));
  return is_phrase ? phrase : std::string_view();
}

/// Returns the secret that is bound to `name`, or nothing.
std::string_view find_bound_secret(std::string_view text, Name name, Views& secrets) {
  std::optional<Binding> binding = parse_binding(text, name.text);
  if (!binding || binding->value.empty()) return {};
  if (name.kind == NameKind::ambiguous && contains(lower_ascii(name.text), "cookie") &&
      contains(binding->value, "="))
    check_cookies(binding->is_quoted ? binding->value : join_views(binding->value, binding->suffix),
                  secrets);
  // `Authorization: SCHEME value`, and OpenSSL's `pass:value`
  const std::string_view scheme = take_while(binding->value, is_letter);
  const std::string_view rest = text.substr(get_offset(text, scheme) + scheme.size());
  if (rest.starts_with(' ') && binding->syntax != argument &&
      (is_listed_ignoring_case(scheme, "bearer basic token bot apikey ssws negotiate ntlm") ||
       (!scheme.empty() && lower_ascii(name.text).ends_with("authorization")))) {
    binding = parse_value(rest.substr(1), spaced);
    binding->suffix = {};
    const ValueShape shape = classify_value(binding->value);
    // A short `user:password` in base64 may have letters only.
    if (shape < ValueShape::number && (scheme != "Basic" || shape != ValueShape::identifier))
      return {};
    return binding->value;
  }
  if (const std::string_view phrase = read_passphrase(name, *binding); !phrase.empty())
    return phrase;
  return is_secret(name, *binding) ? binding->value : std::string_view();
}

/// Classifies `name` together with the word before it: "API key", "seed phrase".
NameKind classify_in_context(std::string_view name, std::string_view text) {
  const NameKind kind = classify_name(name);
  const bool is_phrase = name == "phrase";
  if (kind == NameKind::other && !is_phrase && !name.starts_with("code")) return kind;
  const std::string_view prefix = get_line_prefix(text, get_offset(text, name), 24);
  // The end of a path, such as `/etc/passwd`.
  if (prefix.ends_with('/') && prefix != "/" && !prefix.ends_with(" /") &&
      !text.substr(get_offset(text, name) + name.size(), 16).starts_with(" --value"))
    return NameKind::other;
  if (name == "code" && (prefix.ends_with('?') || prefix.ends_with('&')))
    return NameKind::ambiguous;
  if (!prefix.ends_with(' ') || !std::ranges::all_of(name, is_letter)) return kind;
  const Views words = split(prefix, " *\"'");
  if (words.empty() || !std::ranges::all_of(words.back(), is_letter)) return kind;
  if (is_phrase)
    return is_listed_ignoring_case(words.back(), "seed recovery pass") ? NameKind::password : kind;
  // "All tests pass: ..."
  if (name == "pass" && !is_listed_ignoring_case(words.back(), k_pass_qualifiers) &&
      !contains(lower_ascii(prefix), "user"))
    return NameKind::other;
  return classify_name(join_views(words.back(), name));
}

}  // namespace

void find_assigned_secrets(std::string_view text, std::string_view line, Views& secrets) {
  const std::size_t line_end = get_offset(text, line) + line.size();
  for (std::size_t offset = get_offset(text, line); offset < line_end;) {
    const std::string_view rest = text.substr(offset);
    std::string_view name = take_while(rest.substr(0, k_max_value_bytes), [](char c) {
      return is_name_character(c) || is_non_ascii(c);
    });
    if (!name.empty() && is_non_ascii(name.front()))
      name = name.substr(0, name.substr(0, 64).find("：", 1));
    offset += rest.starts_with("\\n") ? 2 : std::max<std::size_t>(name.size(), 1);
    if (name.ends_with('.') || !may_name_credential(name)) continue;
    const NameKind kind = classify_in_context(name, text);
    if (kind < NameKind::ambiguous) continue;
    std::string_view secret = find_bound_secret(
        text, {name, kind, get_line_prefix(text, get_offset(text, name))}, secrets);
    if (secret.empty()) continue;
    offset = get_offset(text, secret) + secret.size();
    if (secret.size() + 8 >= k_max_value_bytes) {
      secret = join_views(secret, take_while(text.substr(offset), [](char c) {
                            return !is_space(c) && !is_one_of(c, "\"'`<");
                          }));
      offset = get_offset(text, secret) + secret.size();
    }
    secrets.push_back(secret);
  }
}

}  // namespace belay
