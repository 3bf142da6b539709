#pragma once

#include <functional>
#include <span>

#include "shell/scope.hpp"

namespace belay::shell {

/// Resolves words as a shell does before it runs a command.
class Expander {
 public:
  /// Is given each substitution, and returns its output if that can be told.
  using Substitute = std::function<std::optional<Word>(const Block&)>;

  Expander(const Scope& scope, Reading& reading, Substitute substitute)
      : scope_(scope), reading_(reading), substitute_(std::move(substitute)) {}

  /// With braces expanded and unquoted values split.
  void add_fields(const RawWord& word, Words& fields);
  /// As one word, like an assignment or a here-document.
  Word whole(const RawWord& word);

  /// The words are the operands of `test`, which checks each variable that they hold.
  bool checks_variables = false;
  /// What each `${name:=default}` so far has assigned, on a single execution path.
  std::vector<Assignment> assigned_defaults;

 private:
  struct Piece {
    /// `bare` is unquoted text, `value` an unquoted expansion, `gap` the end of a field in "$@".
    enum class Kind : std::uint8_t { bare, value, fixed, gap };
    Kind kind;
    Word word;
  };
  using Pieces = std::vector<Piece>;

  Pieces resolve(const std::vector<Part>& parts);
  /// The value of a variable or `${...}` part on a single execution path. `inner` is the resolved
  /// text between the braces.
  std::optional<Word> expand_parameter(const Part& part, const Pieces& inner);
  /// Appends the parenthesized `group` of an extended glob, whose operator ends `pieces`.
  static void add_glob_group(const Part& group, const Pieces& inner, Pieces& pieces);
  void add_bare(std::string_view text, bool starts_word, bool ends_word, Pieces& pieces);
  void expand_braces(const Pieces& pieces, Words& fields);
  void split_fields(const Pieces& pieces, Words& fields);

  const Scope& scope_;
  Reading& reading_;
  Substitute substitute_;
};

Word unknown_word(std::string_view source);
/// With spaces between them.
Word joined(std::span<const Word> words);

}  // namespace belay::shell
