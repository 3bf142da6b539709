// A tool call as the rules see it.
#pragma once

#include "core/event.hpp"
#include "shell/script.hpp"

namespace belay {

/// Among a suspect's wrappers: its program is a guess.
constexpr std::string_view k_guessed = "?";

struct Call {
  const ToolCall& tool;
  const shell::Script& script;
  /// Where the call starts.
  std::string directory;
  /// The script's commands and then, for text that could not be parsed or a program that could not
  /// be resolved, the commands that its words could hold.
  std::vector<shell::Command> suspects;
  /// The suspects of the line's single execution paths. Empty unless the line may delete something
  /// and depends on a variable or a directory change.
  std::vector<std::vector<shell::Command>> resolved_suspects;
  /// By an editing tool or through the shell. Absolute.
  Strings written;
  Strings read;
  /// Of `written`, what `rm` or `mv` takes away.
  Strings removed;
};

/// `programs` are those that some rule is about.
Call describe_call(const ToolCall& tool, const shell::Script& script, std::string_view folder,
                   const Views& programs);

}  // namespace belay
