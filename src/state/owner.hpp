// Keeps an agent from doing the owner's acts by accident. docs/trust.md states the limits.
#pragma once

#include <string_view>

#include "util/result.hpp"

namespace belay {

bool is_agent_shell();

/// `act` is the command as the user would type it, for the error message.
Result<> require_no_agent(std::string_view act);
/// Also needs a terminal.
Result<> require_owner(std::string_view act);

}  // namespace belay
