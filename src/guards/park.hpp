// `park:` and `/park`: a side idea goes to the inbox instead of into the session.
#pragma once

#include "guards/guard.hpp"

namespace belay {

bool park_watches(const Event& event);
Verdict judge_park(const Situation& now);

}  // namespace belay
