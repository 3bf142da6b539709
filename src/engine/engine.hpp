#pragma once

#include "core/verdict.hpp"
#include "engine/call_log.hpp"
#include "hosts/protocol.hpp"

namespace belay {

/// Updates the session's facts, asks the guards, applies their effects and merges their verdicts.
/// Once anything has gone wrong, only a binding verdict can block.
Verdict judge_event(Event& event, const Protocol& host, CallLog& log);

/// False if belay or its rules are switched off, paused or in warn mode for the event's project.
bool are_rules_enforced(const Event& event);

}  // namespace belay
