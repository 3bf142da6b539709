// Tells the model what its edits have broken, and nothing of what was broken before.
#pragma once

#include "guards/guard.hpp"

namespace belay {

bool lint_watches(const Event& event);
Verdict judge_lint(const Situation& now);

}  // namespace belay
