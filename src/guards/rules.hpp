// Applies the permission policy to tool calls, and lets the user's `force:` lift a denial once.
#pragma once

#include "guards/guard.hpp"

namespace belay {

bool rules_watches(const Event& event);
Verdict judge_rules(const Situation& now, RulesState& state);

}  // namespace belay
