#pragma once

#include <optional>

#include "core/event.hpp"
#include "core/session.hpp"
#include "state/loops.hpp"

namespace belay {

/// Locks the loop that this session owns, if any. A loop that the launcher has just started, or
/// whose handoff the session takes up, becomes the session's first.
Result<std::optional<LockedLoop>> lock_owned_loop(Session& session, const Event& event);

/// The loop of a handed-off session goes to the one that takes up its note.
Result<> pass_loop_on(std::string_view id, const Event& event, Session& session);

}  // namespace belay
