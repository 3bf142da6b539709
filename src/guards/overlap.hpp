// Warns, once for each file, before an edit to a file that another live session has changed.
#pragma once

#include "guards/guard.hpp"

namespace belay {

bool overlap_watches(const Event& event);
Verdict judge_overlap(const Situation& now, Strings& warned);

}  // namespace belay
