// A command line as it is written, before anything is resolved.
#pragma once

#include <cstdint>
#include <forward_list>
#include <memory>

#include "shell/script.hpp"

namespace belay::shell {

struct Statement;
/// Flat: each statement says how the next is joined to it.
using Block = std::vector<Statement>;

struct Part {
  /// `opaque` has a value that is never worked out, like `${x%y}` or `$((1 + 2))`.
  enum class Kind : std::uint8_t { text, variable, substitution, opaque };

  Kind kind = Kind::text;
  bool quoted = false;
  /// The text without its quotes, or the variable's name.
  std::string text;
  std::string_view source;
  /// What runs when it is expanded.
  Block body;
  /// The parts within braces or parentheses, which may run something too.
  std::vector<Part> inner;
};

struct RawWord {
  std::string_view source;
  std::vector<Part> parts;
};

struct RawRedirect {
  Redirect::Kind kind = Redirect::Kind::read;
  int descriptor = 0;
  /// Shared with the lexer, which meets a here-document's body only after the end of the line.
  std::shared_ptr<RawWord> target;
};

enum class Join : std::uint8_t { sequence, background, on_success, on_failure, pipe };

struct Statement {
  /// `branches` is `if` or `case`, with a child for each condition and body. `uncertain` holds what
  /// was recovered from broken syntax.
  enum class Kind : std::uint8_t {
    simple,
    group,
    subshell,
    branches,
    loop,
    for_each,
    function,
    uncertain
  };

  Kind kind = Kind::simple;
  Join next = Join::sequence;
  bool negated = false;
  /// Of `for_each`: the variable, `in` and the values. Of `function`: the name.
  std::vector<RawWord> words;
  std::vector<RawRedirect> redirects;
  Block body;
};

/// The bounds and the leftovers of one parse, shared by all text that is nested in it.
struct Reading {
  static constexpr int k_max_depth = 512;

  Strings unknown;
  /// Owns the nested texts that views point into.
  std::forward_list<std::string> texts;
  int depth = 0;
  /// Counted, not timed, so that a busy machine gives the same answer.
  std::int64_t steps_left = 200'000;
  /// A separate bound for matching patterns against file names.
  std::int64_t glob_steps_left = 500'000;
  /// Lets tests hold the short route against the grammar.
  bool always_use_grammar = false;
  ExecutionPath path = ExecutionPath::merged;
  /// The unset variables that the line has tested so far.
  Strings checked_variables;

  /// False once a bound has been passed, and from then on.
  bool spend(std::size_t steps = 1) {
    steps_left = depth > k_max_depth ? -1 : steps_left - static_cast<std::int64_t>(steps);
    return steps_left >= 0;
  }
  bool spend_bytes(std::size_t bytes) { return spend(1 + bytes / 512); }
  std::string_view keep(std::string text) { return texts.emplace_front(std::move(text)); }
};

/// One level of nesting, for as long as it lives.
class Nested {
 public:
  explicit Nested(Reading& reading) : reading_(reading) { ++reading_.depth; }
  Nested(const Nested&) = delete;
  ~Nested() { --reading_.depth; }

 private:
  Reading& reading_;
};

/// Where the `=` of `NAME=`, `NAME+=` or `NAME[i]=` stands, or 0 if the text is no assignment.
std::size_t assignment_sign(std::string_view text);
/// The variable name that the text starts with.
std::string_view leading_name(std::string_view text);

}  // namespace belay::shell
