// Detects passwords that a command line passes without naming them.
#include <array>
#include <span>

#include "state/credential_name.hpp"
#include "state/secret_binding.hpp"
#include "state/secret_detectors.hpp"
#include "state/secret_value.hpp"

namespace belay {
namespace {

using Words = std::span<const std::string_view>;
constexpr auto npos = std::string_view::npos;

// Clients whose short option takes a password although no word of the command says so. With these,
// even a plain word is a password; elsewhere the value's shape decides.
struct PasswordOption {
  std::string_view program_prefix;
  char letter;
  bool is_attached = false;
};
constexpr auto k_password_options = std::to_array<PasswordOption>({
    {"mysql", 'p', true}, {"mariadb", 'p', true}, {"7z", 'p', true},   {"rar", 'p', true},
    {"unrar", 'p', true}, {"sshpass", 'p'},       {"mongo", 'p'},      {"login", 'p'},
    {"redis-cli", 'a'},   {"valkey-cli", 'a'},    {"ldap", 'w'},       {"zip", 'P'},
    {"unzip", 'P'},       {"sqlcmd", 'P'},        {"ssh-keygen", 'N'}, {"ssh-keygen", 'P'},
    {"openssl", 'k'},     {"snmp", 'c'},          {"useradd", 'p'},    {"usermod", 'p'},
});

/// Reads the argument that starts at `start`, within `command`.
std::string_view read_argument(Words command, std::string_view start) {
  return parse_value(join_views(start, command.back()), BindingSyntax::argument).value;
}

bool is_credential_word(std::string_view word) {
  word = trim_punctuation(word);
  return std::ranges::none_of(word, [](char c) { return is_one_of(c, "/.=$"); }) &&
         ((may_name_credential(word) && classify_name(word) >= NameKind::token) ||
          word.starts_with("--pass") || is_listed(word, "login kinit cryptsetup su"));
}

bool is_credential_file(std::string_view path) {
  std::string_view name = path.substr(path.rfind('/') + 1);
  if (name.ends_with(".txt")) name.remove_suffix(4);
  return classify_name(trim_left(name, ".")) >= NameKind::token;
}

bool is_user_option(std::string_view word) {
  return is_listed(word, "-u -U --user --username --proxy-user --auth -a --creds");
}

/// Returns the password of `user:password`, or nothing if `pair` is not such a pair.
std::string_view get_pair_password(std::string_view pair, std::string_view separators) {
  const std::size_t separator = pair.find_first_of(separators);
  if (separator == npos) return {};
  const std::string_view user = pair.substr(0, separator);
  const std::string_view password = pair.substr(separator + 1);
  if (password.empty() && classify_value(user) == ValueShape::random) return user;
  // `docker run -u 1000:1000`, `-u node:node`
  const bool is_owner =
      user == password ? user != "admin" : std::ranges::all_of(user, is_digit) && !user.empty();
  const bool is_secret = !is_owner && user.find_first_of(" +{") == npos &&
                         !password.starts_with('/') &&
                         classify_value(password) != ValueShape::non_secret &&
                         !is_listed_ignoring_case(password, "password pass passwd pwd token group");
  return is_secret ? password : std::string_view();
}

bool may_be_credential_option(std::string_view word) {
  return word.starts_with("/p:") ||
         (word.size() > 1 && word[0] == '-' &&
          (is_one_of(word[1], "pPacwkNuU") || word.starts_with("--user") ||
           word.starts_with("--auth") || is_user_option(word)));
}

void check_options(Words command, Views& secrets) {
  std::array<const PasswordOption*, 128> known_options{};
  const bool has_user = std::ranges::any_of(command, [](std::string_view word) {
    return (word.starts_with("-u") && word != "-user") || word.starts_with("-U") ||
           word.starts_with("--user") || word.starts_with("/u:") || is_credential_word(word);
  });
  for (std::size_t i = 0; i < command.size(); ++i) {
    const std::string_view word = trim_left(command[i], "`\"'($");
    const std::string_view next = i + 1 < command.size() ? command[i + 1] : std::string_view();
    if (word.starts_with("/p:") && has_user && !contains(word, "=") &&
        !is_placeholder(word.substr(3)))
      secrets.push_back(read_argument(command, word.substr(3)));
    if (!word.starts_with('-')) {
      const std::string_view program = word.substr(word.rfind('/') + 1);
      if (word.starts_with('/') && !contains(word, "bin/")) continue;
      for (const PasswordOption& option : k_password_options) {
        // `pytest -k login -p plugin`: the word is another option's value.
        if (program.starts_with(option.program_prefix) &&
            (i == 0 || !command[i - 1].starts_with('-')))
          known_options[option.letter] = &option;
      }
      continue;
    }
    if (word.size() < 2) continue;
    const bool has_attached_user = word.starts_with("--user=") || word.starts_with("--auth=");
    if (has_attached_user || (is_user_option(word) && !next.empty())) {
      const std::string_view password =
          get_pair_password(read_argument(command, has_attached_user ? word.substr(7) : next),
                            word == "-U"                                  ? ":%"
                            : word == "-u" && contains(command[0], "ftp") ? ":,"
                                                                          : ":");
      if (!password.empty() && !contains(next, "{{") &&
          (word != "-a" || command[0].starts_with("http") ||
           classify_value(password) >= ValueShape::alphanumeric))
        secrets.push_back(password);
    }
    if (!is_one_of(word[1], "pPacwkN")) continue;
    const bool is_attached = word.size() > 2;
    if (!is_attached && (next.empty() || next.starts_with('-'))) continue;
    const std::string_view value = read_argument(command, is_attached ? word.substr(2) : next);
    const ValueShape shape = classify_value(value);
    const PasswordOption* known = known_options[word[1]];
    bool is_secret = false;
    if (known != nullptr && is_attached == known->is_attached) {
      is_secret = shape != ValueShape::non_secret &&
                  (!contains(value, ":") || shape >= ValueShape::complex) &&
                  !is_listed_ignoring_case(value, "pass password passphrase");
      // A later `-p` belongs to the wrapped command: `sshpass -p x ssh -p 22`
      known_options[word[1]] = nullptr;
    } else if (is_one_of(word[1], "pPw") && !contains(value, ":") && !contains(value, " ") &&
               !contains(value, "/") && !contains(value, "%{") &&
               (std::ranges::count(value, '-') < 2 || std::ranges::any_of(value, is_uppercase)) &&
               !is_hexadecimal(value)) {
      // In `-u NAME -p VALUE`, a plain word is a password too.
      const bool follows_user = i >= 2 && is_user_option(command[i - 2]) && known == nullptr &&
                                !is_attached && value.size() >= 6 && !is_prose_word(value) &&
                                !is_listed_ignoring_case(value, "password notice");
      is_secret = follows_user ? shape >= ValueShape::word
                  : has_user
                      ? shape >= (is_attached ? ValueShape::complex : ValueShape::alphanumeric)
                      : shape >= ValueShape::complex && value.find_first_of("!@#") != npos;
    }
    if (is_secret) secrets.push_back(value);
  }
}

/// Whether `command` reads a credential from standard input.
bool reads_credential(Words command) {
  if (command.empty()) return false;
  if (trim_punctuation(command[0]) == "sudo" && command.size() > 1 && command[1].starts_with('-') &&
      (contains(command[1], "S") || command[1] == "--stdin"))
    return true;
  return !is_listed(command[0], "grep egrep rg sed awk jq tee cut xargs") &&
         std::ranges::any_of(command, is_credential_word);
}

void check_input(std::string_view input, Views& secrets) {
  if (input.ends_with("\\n")) input.remove_suffix(2);
  // Answers to a menu: `printf '2\nn\n'`
  if (input.find('\\') < 3) return;
  if (contains(input, " ") && std::ranges::any_of(split(input), is_stop_word)) return;
  if (const std::string_view password = get_pair_password(input, ":"); !password.empty())
    return secrets.push_back(password);
  if (classify_value(input) != ValueShape::non_secret && !contains(input, ":") &&
      !is_listed_ignoring_case(input, "password token secret"))
    secrets.push_back(input);
}

/// Checks the text that `command` prints, if it is `echo`, `printf` or `yes`.
void check_printed_text(Words command, Views& secrets) {
  auto word = std::ranges::find_if(command, [](std::string_view candidate) {
    return is_listed(trim_left(candidate, "`\"'($"), "echo printf yes <<<");
  });
  if (word == command.end()) return;
  word = std::find_if(word + 1, command.end(), [](std::string_view argument) {
    return !argument.starts_with('-') && !contains(argument, "%s");
  });
  if (word != command.end()) check_input(read_argument(command, *word), secrets);
}

/// Handles `user:password@host` without a scheme, `user/password@service`, and a `.pgpass` line.
void check_connection(std::string_view word, Views& secrets) {
  if (word.size() < 8 || word.size() > k_max_value_bytes ||
      (word.find('@') == npos && std::ranges::count(word, ':') != 4) || contains(word, "://"))
    return;
  word = trim_punctuation(
      word.substr(word.substr(0, word.find_first_of(":/")).find_last_of("=(") + 1));
  const Views fields = split(word, ":");
  if (fields.size() == 5 && fields[1].size() == 4 && std::ranges::all_of(fields[1], is_digit) &&
      !is_hexadecimal(fields[2]) && !is_digit(fields[2][0]) &&
      classify_value(fields[4]) != ValueShape::non_secret)
    return secrets.push_back(fields[4]);
  if (word.starts_with("jdbc:")) word.remove_prefix(word.substr(0, word.find('/')).rfind(':') + 1);
  const std::size_t at = word.rfind('@');
  if (at == npos) return;
  const std::string_view user = take_while(word, is_name_character);
  const std::string_view host = trim_left(word.substr(at + 1), "/");
  if (host.empty()) return;
  const std::string_view password = get_pair_password(word.substr(0, at), ":/");
  // Package and image references: `actions/setup-k8s@v4`, `node:20-slim@sha256:...`
  const bool is_version = is_digit(host[host.size() > 1 && host[0] == 'v' ? 1 : 0])
                              ? std::ranges::count(host, '.') != 3
                              : host.starts_with("sha") || is_listed(host, "main master latest");
  if (user.empty() || password.empty() || is_version ||
      host.find_first_of("/|") < host.find_first_of(":(.") || user == "mailto" ||
      get_offset(word, password) != user.size() + 1 || contains(password, "/"))
    return;
  if (host.starts_with("tcp(") ||
      (classify_value(password) >= ValueShape::alphanumeric && !contains(password, "-")))
    secrets.push_back(password);
}

}  // namespace

bool may_pass_credential(std::string_view line) {
  int colon_count = 0;
  for (std::size_t i = 0; i + 1 < line.size(); ++i) {
    const char c = line[i];
    if (c == '@' || c == '|' || c == '<' || c == '>' || (c == ':' && ++colon_count == 4))
      return true;
    if ((c == '-' || c == '/') && i > 0 && is_space(line[i - 1]) &&
        (line[i + 1] == '-' || may_be_credential_option(line.substr(i))))
      return true;
  }
  return false;
}

void find_command_secrets(const Views& words, Views& secrets) {
  Words previous;
  bool is_piped = false;
  for (auto start = words.begin(); start != words.end();) {
    auto end = std::find_if(start, words.end(), [](std::string_view word) {
      return word == "|" || word == "&&" || word == "||" || word.ends_with(';');
    });
    const Words command(start, end != words.end() && end->ends_with(';') ? end + 1 : end);
    if (std::ranges::any_of(command, may_be_credential_option)) check_options(command, secrets);
    if (is_piped && reads_credential(command)) check_printed_text(previous, secrets);
    // `echo value > .vault_pass`
    if (command.size() > 3 && command[command.size() - 2] == ">" &&
        is_credential_file(command.back()))
      check_printed_text(command, secrets);
    const auto here_string = std::ranges::find(command, "<<<");
    if (command.end() - here_string > 1 && reads_credential(command))
      check_input(read_argument(command, here_string[1]), secrets);
    for (const std::string_view word : command) check_connection(word, secrets);
    previous = command;
    is_piped = end != words.end() && *end == "|";
    start = end == words.end() ? end : end + 1;
  }
}

}  // namespace belay
