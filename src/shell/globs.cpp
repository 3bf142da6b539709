#include "shell/globs.hpp"

#include <fmt/core.h>

#include "util/file_status.hpp"
#include "util/glob.hpp"

namespace belay::shell {
namespace {

constexpr std::size_t k_max_matches = 2000;
/// Bounds the depth of the matcher's recursion.
constexpr std::size_t k_max_pattern_bytes = 1024;

/// A pattern split at its first group: `prefix@(a|b)suffix`.
struct Group {
  std::string_view prefix;
  char operation = '@';
  Views alternatives;
  std::string_view suffix;
};

std::optional<Group> find_group(std::string_view pattern) {
  std::size_t open = pattern.find('(', 1);
  while (open != std::string_view::npos &&
         !contains(k_glob_group_operators, pattern.substr(open - 1, 1)))
    open = pattern.find('(', open + 1);
  if (open == std::string_view::npos) return std::nullopt;
  Group group{pattern.substr(0, open - 1), pattern[open - 1]};
  int depth = 0;
  for (std::size_t start = open + 1, index = start; index < pattern.size(); ++index) {
    if (pattern[index] == '(') ++depth;
    if (pattern[index] == ')') --depth;
    if (depth >= 0 && (depth > 0 || pattern[index] != '|')) continue;
    group.alternatives.push_back(pattern.substr(start, index - start));
    start = index + 1;
    group.suffix = pattern.substr(start);
    if (depth < 0) return group;
  }
  return std::nullopt;
}

bool matches_name(std::string_view pattern, std::string_view name, std::int64_t& steps_left);

bool matches_group(const Group& group, std::string_view text, std::int64_t& steps_left) {
  const auto matches_alternative = [&](std::string_view part) {
    return std::ranges::any_of(group.alternatives, [&](std::string_view alternative) {
      return matches_name(alternative, part, steps_left);
    });
  };
  if (group.operation == '!') return !matches_alternative(text);
  if (matches_alternative(text)) return true;
  if (text.empty()) return group.operation == '?' || group.operation == '*';
  if (group.operation != '*' && group.operation != '+') return false;
  for (std::size_t size = 1; size < text.size() && steps_left >= 0; ++size) {
    if (matches_alternative(text.substr(0, size)) &&
        matches_group(group, text.substr(size), steps_left))
      return true;
  }
  return false;
}

bool matches_name(std::string_view pattern, std::string_view name, std::int64_t& steps_left) {
  if (--steps_left < 0) return false;
  const auto group = find_group(pattern);
  if (!group) return matches_wildcard(std::string(pattern), std::string(name));
  const std::size_t last_start = group->prefix.empty() ? 0 : name.size();
  for (std::size_t start = 0; start <= last_start; ++start) {
    if (!matches_name(group->prefix, name.substr(0, start), steps_left)) continue;
    for (std::size_t end = group->suffix.empty() ? name.size() : start; end <= name.size(); ++end) {
      if (matches_name(group->suffix, name.substr(end), steps_left) &&
          matches_group(*group, name.substr(start, end - start), steps_left))
        return true;
    }
  }
  return false;
}

bool matches_entry(std::string_view pattern, const std::string& name, const GlobOptions& options,
                   std::int64_t& steps_left) {
  const bool has_literal_dot = pattern.starts_with('.') ||
                               (!pattern.starts_with('!') &&
                                (pattern.substr(1).starts_with("(.") || contains(pattern, "|.")));
  if (name.starts_with('.') && !options.matches_dotfiles && !has_literal_dot) return false;
  return options.ignores_case ? matches_name(lower_ascii(pattern), lower_ascii(name), steps_left)
                              : matches_name(pattern, name, steps_left);
}

/// Nothing if a bound is exceeded.
std::optional<Strings> list_matches(std::string_view pattern, const std::string& directory,
                                    const GlobOptions& options, std::int64_t& steps_left) {
  const std::string base = pattern.starts_with('/') ? "" : directory + "/";
  Strings matches = {pattern.starts_with('/') ? "/" : ""};
  for (const std::string_view component : split(pattern, "/")) {
    const std::string separator = component.end() == pattern.end() ? "" : "/";
    for (const std::string& prefix : std::exchange(matches, {})) {
      if (steps_left < 0) return std::nullopt;
      if (component.find_first_of("*?[(") == std::string_view::npos) {
        matches.push_back(prefix + std::string(component) + separator);
        continue;
      }
      for (const DirectoryEntry& entry : read_directory(base + prefix)) {
        if (matches_entry(component, entry.name, options, steps_left))
          matches.push_back(prefix + entry.name + separator);
      }
    }
    if (steps_left < 0 || matches.size() > k_max_matches) return std::nullopt;
    std::erase_if(matches, [&](const std::string& path) { return !get_file_status(base + path); });
  }
  return matches;
}

/// Rewrites `^a` as `!(a)`. An exclusion `~b` is dropped, which can only add matches.
std::string translate_zsh_operators(const Word& word) {
  std::string_view text = word.text;
  if (const std::size_t tilde = text.find('~', 1); word.has_glob && tilde < text.size() - 1)
    text = text.substr(0, tilde);
  std::string pattern;
  for (std::size_t caret = text.find('^'); caret != std::string_view::npos;
       caret = text.find('^')) {
    const std::size_t end = std::min(text.find('/', caret), text.size());
    const bool is_in_brackets = caret > 0 && text[caret - 1] == '[';
    pattern += is_in_brackets ? std::string(text.substr(0, end))
                              : fmt::format("{}!({})", text.substr(0, caret),
                                            text.substr(caret + 1, end - caret - 1));
    text.remove_prefix(end);
  }
  return pattern.append(text);
}

/// Replaces each group by `*`.
std::string widen_pattern(std::string_view pattern) {
  std::string widened;
  for (auto group = find_group(pattern); group; group = find_group(pattern)) {
    widened += group->prefix;
    if (!widened.ends_with('*')) widened += '*';
    pattern = group->suffix;
  }
  return widened.append(pattern);
}

}  // namespace

void GlobOptions::set_option(std::string_view name, bool is_enabled) {
  const std::string option = replace_all(lower_ascii(name), "_", "");
  if (is_listed(option, "dotglob globdots")) matches_dotfiles = is_enabled;
  if (option == "nocaseglob") ignores_case = is_enabled;
  if (option == "extendedglob") has_zsh_operators = is_enabled;
}

void GlobOptions::merge(const GlobOptions& other) {
  matches_dotfiles = matches_dotfiles || other.matches_dotfiles;
  ignores_case = ignores_case || other.ignores_case;
  has_zsh_operators = has_zsh_operators || other.has_zsh_operators;
}

void add_glob_matches(Word word, const std::string& directory, const GlobOptions& options,
                      std::int64_t& steps_left, Words& fields) {
  if (word.known && options.has_zsh_operators) {
    std::string pattern = translate_zsh_operators(word);
    word.has_glob = word.has_glob || pattern != word.text;
    word.text = std::move(pattern);
  }
  if (!word.known || !word.has_glob) return fields.push_back(std::move(word));
  const auto group = find_group(word.text);
  if (!group && !options.matches_dotfiles && !options.ignores_case)
    return fields.push_back(std::move(word));

  const bool can_list = (!directory.empty() || word.text.starts_with('/')) &&
                        !contains(word.text, "**") && word.text.size() <= k_max_pattern_bytes;
  auto matches = can_list ? list_matches(word.text, directory, options, steps_left) : std::nullopt;
  // In zsh, the parentheses of `*(.)` hold a qualifier for `*`.
  const bool may_be_qualifier =
      group && group->operation == '*' && group->suffix.empty() && group->alternatives.size() == 1;
  if (!matches || (matches->empty() && may_be_qualifier)) {
    std::string widened = widen_pattern(word.text);
    matches = {widened};
    if (const std::size_t name_offset = widened.rfind('/') + 1;
        options.matches_dotfiles && widened[name_offset] == '*')
      matches->push_back(widened.insert(name_offset, "."));
  }
  if (matches->empty()) return fields.push_back(std::move(word));
  for (std::string& match : *matches) {
    // A file name must not become an option.
    if (match.starts_with('-') && !word.text.starts_with('-')) match.insert(0, "./");
    fields.push_back({.text = std::move(match), .has_glob = true});
  }
}

}  // namespace belay::shell
