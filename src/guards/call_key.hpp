#pragma once

#include <string>

#include "core/event.hpp"
#include "core/project.hpp"

namespace belay {

/// Equal for two calls that do the same: one agent, tool, folder and whole input, apart from the
/// description, the order of the arguments, and a shell command's spacing.
std::string call_key(const Event& event, const ToolCall& tool);

/// What the user approves with `force:`: a command in a folder, whoever repeats it and with
/// whatever time limit, or else the very same call.
std::string forcing_key(const Event& event);

/// The call in a few words, without secrets.
std::string call_label(const ToolCall& tool, const Project& project);

}  // namespace belay
