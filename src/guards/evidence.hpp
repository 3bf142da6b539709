// Sends the model back to verify what it claims, at most once a turn.
#pragma once

#include "guards/guard.hpp"

namespace belay {

bool evidence_watches(const Event& event);
Verdict judge_evidence(const Situation& now, EvidenceState& state);

}  // namespace belay
