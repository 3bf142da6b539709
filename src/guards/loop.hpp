// Keeps the agent going until the work is proven done, and always lets go in the end.
#pragma once

#include "guards/guard.hpp"

namespace belay {

/// Ends the loop if this is a failure that it cannot outlast.
void end_on_failure(Loop& loop, ApiFailure failure);

bool loop_watches(const Event& event);
/// `loop` is null unless the session owns one.
Verdict judge_loop(const Situation& now, Loop* loop);

}  // namespace belay
