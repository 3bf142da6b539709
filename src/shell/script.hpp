// What a command line would run. Nothing is run.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "util/strings.hpp"

namespace belay::shell {

/// The position of a command in `Script::commands`.
using CommandIndex = std::size_t;

/// A word as the program would get it, except that a glob stays a pattern.
struct Word {
  /// What could not be resolved stands here as it was written: `/tmp/$name`.
  std::string text;
  bool known = true;
  bool has_glob = false;
  /// Of an unknown word, how many bytes at the start are certain.
  std::size_t known_bytes = 0;
  /// Of an unknown word, how many bytes at the end are certain.
  std::size_t known_suffix_bytes = 0;
  /// The command whose output fills the part between the known prefix and the known suffix.
  std::optional<CommandIndex> producer;
  /// The unknown part is a variable that the line tests before use, as `${name:?}` does.
  bool is_checked = false;

  [[nodiscard]] std::string_view known_suffix() const {
    return std::string_view(text).substr(text.size() - std::min(known_suffix_bytes, text.size()));
  }
  [[nodiscard]] std::string_view known_prefix() const {
    return std::string_view(text).substr(0, known ? text.size() : known_bytes);
  }
  /// The word without its first bytes.
  [[nodiscard]] Word from(std::size_t offset) const;
  void append(const Word& more);

  bool operator==(const Word&) const = default;
};

using Words = std::vector<Word>;

struct Redirect {
  /// `duplicate` is `2>&1` or `>&-`. `text` is a here-document or here-string, held in `target`.
  enum class Kind : std::uint8_t { read, write, append, duplicate, text };

  Kind kind = Kind::read;
  int descriptor = 0;
  Word target;
  /// The file, absolute. Empty if it is unknown or no file.
  std::string path;

  [[nodiscard]] bool writes() const { return kind == Kind::write || kind == Kind::append; }
  bool operator==(const Redirect&) const = default;
};

struct Assignment {
  std::string name;
  Word value;

  bool operator==(const Assignment&) const = default;
};

struct Command {
  /// The base name, with wrappers looked through. Empty for a lone redirection, and for a name that
  /// could not be resolved.
  std::string program;
  /// The program as it was written.
  std::string path;
  /// For git these start with the subcommand.
  Words arguments;
  /// Those of enclosing groups and wrappers come first.
  std::vector<Redirect> redirects;
  /// Where it runs. Empty if that is unknown.
  std::string folder;
  /// If the whole line exits 0, this command ran and exited 0.
  bool decides_status = false;
  /// What it was reached through, outermost first: `sudo`, `xargs`, `bash`.
  Strings wrappers;
  /// The variables that were set in front of it or of its wrappers.
  std::vector<Assignment> assignments;
  /// What stood between `git` and the subcommand.
  Words global_options;
  /// Whether standard input is a pipe.
  bool is_piped = false;
  /// The simple command that writes to that pipe.
  std::optional<CommandIndex> input_producer;
  /// The latest earlier commands that must have exited 0 for this one to run.
  std::vector<CommandIndex> prerequisites;

  bool operator==(const Command&) const = default;
};

struct Script {
  /// In order of execution. A loop over known words gives its commands once for each.
  std::vector<Command> commands;
  /// Text that could not be parsed or resolved, and may run more than `commands` shows. An
  /// unresolved argument is not listed here: see `Word::known`.
  Strings unknown;

  bool operator==(const Script&) const = default;
};

/// Which execution paths a parse follows. `taken` and `skipped` each follow one path, so values
/// stay known. Both read the variables that the line does not set from this process's environment,
/// and expand a missing one to the empty string.
enum class ExecutionPath : std::uint8_t {
  /// All paths: a value that differs between them is unknown. An unchecked `cd` succeeds.
  merged,
  /// Every conditional step runs, and every `cd` succeeds.
  taken,
  /// No conditional step has an effect, and a `cd` to a missing directory fails.
  skipped,
};

/// `folder` is absolute, or empty if unknown.
Script parse(std::string_view line, std::string_view folder,
             ExecutionPath path = ExecutionPath::merged);

/// The absolute path that a word names, glob and all. Empty if it is unknown.
std::string path_of(const Word& word, std::string_view folder);

/// The program and its arguments, quoted where they need it.
std::string to_line(const Command& command);

}  // namespace belay::shell
