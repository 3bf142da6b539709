// Keeps the session's recap current.
#pragma once

#include "guards/guard.hpp"

namespace belay {

bool recap_watches(const Event& event);
Verdict judge_recap(const Situation& now, const Session& session, RecapState& state);

}  // namespace belay
