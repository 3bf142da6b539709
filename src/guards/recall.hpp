// Shows the model the few records that really match, and otherwise nothing.
#pragma once

#include "guards/guard.hpp"

namespace belay {

bool recall_watches(const Event& event);
Verdict judge_recall(const Situation& now, RecallState& state);

}  // namespace belay
