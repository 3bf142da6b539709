#pragma once

#include "guards/guard.hpp"
#include "memory/store.hpp"

namespace belay {

/// What a new context is told: the titles of the approved rules and, in a new session, the latest
/// recaps that share its profile or branch.
Result<Verdict> brief_from_memory(const Situation& now, memory::Store& store);

}  // namespace belay
