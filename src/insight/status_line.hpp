#pragma once

#include <string>
#include <string_view>

namespace belay {

/// The line for the host's status payload: profile, context against the next brake step, loop
/// round, open inbox items, and a mark if a hook is failing. It changes nothing.
std::string status_line(std::string_view payload);

}  // namespace belay
