#include "rules/command_pattern.hpp"

#include <fnmatch.h>

#include <array>

#include "util/paths.hpp"

namespace belay {
namespace {

bool wildcard_matches(std::string_view pattern, const std::string& text) {
  if (!contains(pattern, "*")) return pattern == text;
  std::string escaped;
  for (const char c : pattern)
    escaped += c == '?' || c == '[' || c == '\\' ? std::string{'\\', c} : std::string{c};
  return fnmatch(escaped.c_str(), text.c_str(), 0) == 0;
}

/// The pattern's words without their quotes. `git push:*` is `git push *`.
Strings words_of(std::string_view pattern) {
  const bool is_prefix = pattern.ends_with(":*");
  Strings words(1);
  char quote = 0;
  for (const char c : pattern.substr(0, pattern.size() - (is_prefix ? 2 : 0))) {
    if (c == quote || (quote == 0 && (c == '"' || c == '\''))) {
      quote = quote == 0 ? c : '\0';
    } else if (quote == 0 && is_space(c)) {
      words.emplace_back();
    } else {
      words.back() += c;
    }
  }
  std::erase(words, "");
  if (is_prefix) words.emplace_back("*");
  return words;
}

bool line_matches(Strings pattern, std::string line, const shell::Command& command) {
  // Beyond this, only a wildcard could match.
  constexpr std::size_t k_longest_word = 4096;
  for (const shell::Word& word : command.arguments)
    line.append(" ").append(head_of(word.text, k_longest_word));
  if (wildcard_matches(join(pattern, " "), line)) return true;
  if (pattern.size() < 2 || pattern.back() != "*") return false;
  pattern.pop_back();
  return wildcard_matches(join(pattern, " "), line);
}

bool is_flag(std::string_view word) {
  return word.size() > 1 && word[0] == '-' && word != "--";
}

bool is_bundle(std::string_view word) {
  return word.size() > 2 && word.size() < 7 && word[0] == '-' &&
         std::all_of(word.begin() + 1, word.end(), is_letter);
}

/// The other names of a flag, where the programs that have both agree on its meaning.
Views names_of(std::string_view flag, std::string_view program) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 12> k_synonyms = {{
      {"git rm cp mv ln npm podman docker", "-f --force"},
      {"rm cp", "-r -R --recursive"},
      {"chmod chown", "-R --recursive"},
      {"git", "-d --delete"},
      {"git docker podman", "-a --all"},
      {"git", "-n --no-verify"},
      {"npm pnpm yarn bun", "-g --global"},
      {"kubectl helm", "-n --namespace"},
      {"kubectl helm", "-A --all-namespaces"},
      {"docker podman docker-compose", "-v --volumes"},
      {"curl", "-X --request"},
      {"apt apt-get dnf yum", "-y --yes"},
  }};
  for (const auto& [programs, names] : k_synonyms) {
    if (is_listed(program, programs) && is_listed(flag, names)) return split(names);
  }
  return {flag};
}

bool gives_flag(std::string_view word, std::string_view flag) {
  if (wildcard_matches(flag, std::string(head_of(word, 200)))) return true;
  const std::string_view name = word.substr(0, word.find('='));
  if (flag.starts_with("--"))
    return name.size() > 3 && name.starts_with("--") && flag.starts_with(name) &&
           (name == flag || flag[name.size()] != '-') && !contains(flag, "=");
  return name == flag || (flag.size() == 2 && is_bundle(word) && contains(word, flag.substr(1)));
}

bool has_flag(const shell::Command& command, std::string_view flag) {
  const Views names = names_of(flag, command.program);
  for (const shell::Word& word : command.arguments) {
    if (word.text == "--") break;
    if (std::any_of(names.begin(), names.end(),
                    [&](auto name) { return gives_flag(word.text, name); }))
      return true;
  }
  return is_bundle(flag) && std::all_of(flag.begin() + 1, flag.end(), [&](char c) {
           return has_flag(command, std::string{'-', c});
         });
}

/// Whether the operands begin with these. A word just after a flag may be that flag's value.
bool has_operands(const Strings& wanted, const shell::Command& command) {
  std::size_t found = 0;
  bool may_skip = false;
  bool follows_flag = false;
  for (const shell::Word& word : command.arguments) {
    for (; found < wanted.size() && wanted[found] == "*"; ++found) may_skip = true;
    const std::size_t equals = word.text.find('=');
    const bool is_option = is_flag(word.text) || word.text == "--";
    if (is_option && equals == std::string::npos) {
      follows_flag = true;
      continue;
    }
    if (found < wanted.size() &&
        wildcard_matches(wanted[found], is_option ? word.text.substr(equals + 1) : word.text)) {
      ++found;
      may_skip = false;
    } else if (!is_option && !follows_flag && !may_skip && found < wanted.size()) {
      return false;
    }
    follows_flag = false;
  }
  return std::all_of(wanted.begin() + static_cast<std::ptrdiff_t>(found), wanted.end(),
                     [](auto& word) { return word == "*"; });
}

}  // namespace

bool matches_exactly(std::string_view pattern, const shell::Command& command) {
  return line_matches(words_of(pattern), command.path, command);
}

bool matches_in_effect(std::string_view pattern, const shell::Command& command) {
  Strings words = words_of(pattern);
  if (words.empty()) return false;
  // `sudo *` means whatever runs through sudo; `sudo rm *`, an rm that does.
  if (is_in(words[0], command.wrappers)) {
    return words.size() > 1 &&
           matches_in_effect(join(Strings(words.begin() + 1, words.end()), " "), command);
  }
  words[0] = std::string(name_of(words[0]));
  if (line_matches(words, command.program, command)) return true;
  if (!wildcard_matches(words[0], command.program)) return false;

  const bool has_flags = std::any_of(words.begin(), words.end(), is_flag);
  if (!has_flags && !is_in("*", words)) return false;
  Strings operands;
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (!is_flag(words[i])) {
      // A flag's value stands wherever the flag does.
      const bool may_be_value = is_flag(words[i - 1]) && words[i] != "*";
      const auto is_it = [&](const shell::Word& word) {
        return wildcard_matches(words[i], word.text.substr(word.text.find('=') + 1));
      };
      if (may_be_value && std::none_of(command.arguments.begin(), command.arguments.end(), is_it))
        return false;
      if (!may_be_value) operands.push_back(words[i]);
    } else if (!has_flag(command, words[i])) {
      return false;
    }
  }
  return has_operands(operands, command);
}

}  // namespace belay
