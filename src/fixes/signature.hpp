// Telling one error from another, wherever and whenever it occurs.
#pragma once

#include <optional>

#include "core/fixes.hpp"

namespace belay::fixes {

/// Nothing for a failed assertion, a compiler's or a linter's finding, or output that names no
/// error.
std::optional<ErrorSign> read_error(std::string_view output);

/// A quick look at the output of a command whose status is hidden, as behind a pipe.
bool may_hold_error(std::string_view output);

/// The host or the user stopped the call, so it says nothing of the command.
bool was_not_run(std::string_view output);

}  // namespace belay::fixes
