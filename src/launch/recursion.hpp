#pragma once

#include "util/result.hpp"

namespace belay {

/// Counts this launch in the environment that child processes inherit. Fails if launches have led
/// back to belay with no host session in between, as they do when a host's name on PATH is a shim.
Result<> guard_against_recursion(std::string_view program, std::string_view program_variable);

}  // namespace belay
