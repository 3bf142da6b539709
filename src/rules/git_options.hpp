#pragma once

#include "shell/options.hpp"

namespace belay {

/// Nothing unless the command is that subcommand of git, and would really run.
inline std::optional<shell::Options> git_options(const shell::Command& command,
                                                 std::string_view subcommand,
                                                 const shell::OptionSyntax& syntax = {}) {
  const shell::Words& words = command.arguments;
  if (command.program != "git" || words.empty() || words[0].text != subcommand) return std::nullopt;
  shell::Options options(std::span<const shell::Word>(words).subspan(1), syntax);
  return options.has("-h --help") ? std::nullopt : std::optional(std::move(options));
}

inline bool are_all_known(std::span<const shell::Word> words) {
  return std::all_of(words.begin(), words.end(),
                     [](const shell::Word& word) { return word.known; });
}

inline Strings get_texts(std::span<const shell::Word> words) {
  Strings texts;
  for (const shell::Word& word : words) texts.push_back(word.text);
  return texts;
}

/// The text of the operand at `index`, or `fallback` if there are fewer operands.
inline std::string get_operand(const shell::Options& options, std::size_t index,
                               std::string_view fallback = "") {
  return index < options.operands().size() ? options.operands()[index].text : std::string(fallback);
}

}  // namespace belay
