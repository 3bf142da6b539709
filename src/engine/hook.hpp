#pragma once

#include "util/strings.hpp"

namespace belay {

/// `belay hook`: reads a payload from standard input and prints the host's answer, if any.
/// Nothing makes it fail, since a host takes some exit codes for a block.
void run_hook(const Strings& arguments) noexcept;

}  // namespace belay
