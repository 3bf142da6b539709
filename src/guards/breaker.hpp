// Stops an agent from retrying one failing call forever.
#pragma once

#include "guards/guard.hpp"

namespace belay {

bool breaker_watches(const Event& event);
Verdict judge_breaker(const Situation& now, BreakerState& state);

}  // namespace belay
