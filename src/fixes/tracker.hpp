// Follows a session's failures to their fixes. Hooks and the import of transcripts both use it.
#pragma once

#include "core/event.hpp"
#include "core/fixes.hpp"
#include "shell/script.hpp"

namespace belay::fixes {

struct Observed {
  /// What the call failed with, if that could have a fix worth keeping.
  std::optional<ErrorSign> error;
  std::vector<FixAttempt> attempts;
};

/// Takes in a tool call that has ended. `root` is the project's top.
Observed observe(std::vector<OpenFailure>& open, const Event& event, const shell::Script& script,
                 const std::string& root);

}  // namespace belay::fixes
