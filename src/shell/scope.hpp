#pragma once

#include <map>
#include <memory>

#include "shell/globs.hpp"
#include "shell/syntax.hpp"

namespace belay::shell {

/// What a shell remembers from one command to the next. Copied wherever paths part.
struct Scope {
  struct Variable {
    /// Null if it is unknown.
    std::shared_ptr<const Word> value;
    bool exported = false;
    /// The elements of an array. Only a single execution path tracks them.
    std::shared_ptr<const Words> elements;
  };

  /// Empty if unknown, like `previous_folder` and each of `pushed_folders`.
  std::string folder;
  std::string previous_folder;
  Strings pushed_folders;
  std::map<std::string, Variable, std::less<>> variables;
  std::map<std::string, const Statement*, std::less<>> functions;
  /// `$1` and on. Null if they are unknown.
  std::shared_ptr<const Words> parameters;
  bool exits_on_error = false;
  bool pipefail = false;
  /// `set -u`.
  bool rejects_unset = false;
  GlobOptions glob_options;
  /// The shell may have ended with status 0 by now.
  bool may_have_left = false;
  /// The commands that have exited 0, provided that the latest status is 0.
  std::vector<CommandIndex> succeeded;
  /// The working directory if the current list stops at a `cd` that may fail.
  std::optional<std::string> directory_on_failure;

  [[nodiscard]] std::optional<Word> value_of(std::string_view name) const;
  /// The words of a `$@` or `${name[@]}` part. Null for another part, or if they are unknown.
  [[nodiscard]] const Words* find_list(const Part& part) const;
  void set(std::string_view name, Word value);
  void forget(std::string_view name);
  /// Keeps what holds whichever of the two paths was taken.
  void merge(const Scope& other);
  /// Follows a builtin that changes the shell itself, such as `cd` or `set`.
  void apply(std::string_view program, const Words& arguments);
  /// Follows flags like `-eu -o pipefail`, and returns the index of the first other word.
  std::size_t apply_flags(const Words& arguments);
  /// What a new shell starts with. Any function may have been exported.
  [[nodiscard]] Scope child() const;
  [[nodiscard]] std::size_t size() const {
    return variables.size() + functions.size() + pushed_folders.size();
  }

 private:
  void change_folder(std::string_view program, const Words& arguments);
  void declare(std::string_view program, const Words& arguments);
};

std::string temporary_folder(const Scope& scope);

}  // namespace belay::shell
