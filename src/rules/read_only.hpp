#pragma once

#include "rules/call.hpp"
#include "rules/scope.hpp"

namespace belay {

/// Whether the session's profile is read-only and the call would change something other than a
/// plan, the inbox, a handoff note or a temporary file.
bool breaks_read_only(const Call& call, const Scope& scope);

}  // namespace belay
