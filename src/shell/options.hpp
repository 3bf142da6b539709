#pragma once

#include <span>

#include "shell/script.hpp"

namespace belay::shell {

/// Names are given with their dashes, and separated by spaces: "-o --output".
struct OptionSyntax {
  std::string_view with_value;
  /// Flags whose value, if any, is in the same word: the `-i.bak` of sed.
  std::string_view with_attached_value;
  /// Other long flags. An abbreviation counts for the one listed flag that it could mean.
  std::string_view without_value;
  /// For programs whose first operand starts another command.
  bool ends_at_operand = false;
};

/// Reads flags as getopt does: bundled, abbreviated, in any place, and none after `--`.
class Options {
 public:
  explicit Options(std::span<const Word> arguments, const OptionSyntax& syntax = {});

  /// Whether any of the space-separated flags was given.
  [[nodiscard]] bool has(std::string_view names) const;
  [[nodiscard]] std::size_t count(std::string_view names) const;
  /// Whether every given flag is one of the space-separated `names`.
  [[nodiscard]] bool has_only(std::string_view names) const;
  [[nodiscard]] Words values(std::string_view names) const;
  /// The last one given.
  [[nodiscard]] std::optional<Word> value(std::string_view names) const;
  [[nodiscard]] const Words& operands() const { return operands_; }
  /// How many operands stand before `--`, if there is one.
  [[nodiscard]] std::optional<std::size_t> separator() const { return separator_; }

 private:
  struct Flag {
    std::string name;
    std::optional<Word> value;
  };

  /// Both return whether the next word is the flag's value.
  bool add_long(const Word& word, const OptionSyntax& syntax);
  bool add_bundle(const Word& word, const OptionSyntax& syntax);

  std::vector<Flag> flags_;
  Words operands_;
  std::optional<std::size_t> separator_;
};

}  // namespace belay::shell
