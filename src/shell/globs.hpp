// Patterns that a POSIX glob cannot express: extended globs, and globs under a shell option.
#pragma once

#include "shell/script.hpp"

namespace belay::shell {

/// The characters that start an extended glob when `(` follows.
constexpr std::string_view k_glob_group_operators = "@!+*?";

struct GlobOptions {
  bool matches_dotfiles = false;
  bool ignores_case = false;
  /// zsh's `^pattern` and `pattern~exclusion`.
  bool has_zsh_operators = false;

  /// `name` is an option of bash's `shopt` or zsh's `setopt`.
  void set_option(std::string_view name, bool is_enabled);
  /// Enables each option that `other` enables.
  void merge(const GlobOptions& other);
};

/// Appends `word` to `fields`. If it is such a pattern, appends its matches in `directory` instead,
/// each with `has_glob` set. If `directory` is empty or `steps_left` runs out, appends POSIX globs
/// that match at least the same files.
void add_glob_matches(Word word, const std::string& directory, const GlobOptions& options,
                      std::int64_t& steps_left, Words& fields);

}  // namespace belay::shell
