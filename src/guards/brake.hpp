// Brakes a growing context into a written handoff.
#pragma once

#include "guards/guard.hpp"

namespace belay {

bool brake_watches(const Event& event);
Verdict judge_brake(const Situation& now, BrakeState& state);

}  // namespace belay
