#pragma once

#include "core/session.hpp"
#include "engine/call_log.hpp"
#include "hosts/protocol.hpp"

namespace belay {

/// Brings the session's facts up to date with the event, before any guard is asked.
void update_facts(Session& session, const Event& event, const Project& project,
                  const Protocol& host, CallLog& log);

/// The same for the context alone, from a reading that was taken elsewhere.
void take_past_context(ContextFacts& context, const Event& event, const ContextReading& reading,
                       const Project& project, const Protocol& host);

}  // namespace belay
