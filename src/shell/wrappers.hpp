// Programs that run another command.
#pragma once

#include "shell/script.hpp"

namespace belay::shell {

struct Wrapped {
  /// Never empty.
  Words words;
  /// Empty if unknown.
  std::string folder;
  std::vector<Assignment> assignments;
  /// Whether the wrapper succeeds only if the command ran and succeeded.
  bool passes_status = true;
  /// The words are joined and read as a command line.
  bool is_script = false;
};

/// None if the command is no wrapper, or wraps nothing. `index` is the position that `command`
/// gets in the script.
std::vector<Wrapped> commands_within(const Command& command, const std::optional<Word>& input,
                                     CommandIndex index);

/// Moves git's own options out of the arguments, and follows `-C`.
void take_git_options(Command& command);

}  // namespace belay::shell
