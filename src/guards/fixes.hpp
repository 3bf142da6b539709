// Drafts a procedure from a real fix, and shows it when its error comes again.
#pragma once

#include "guards/guard.hpp"

namespace belay {

bool fixes_watches(const Event& event);
Verdict judge_fixes(const Situation& now, FixesState& state);

}  // namespace belay
