// Blocks a prompt that clearly belongs to another profile than the session's, and learns from
// those that stand. Where the session's profile was inferred, it only warns.
#pragma once

#include "guards/guard.hpp"

namespace belay {

bool topic_watches(const Event& event);
Verdict judge_topic(const Situation& now, Purpose& purpose);

}  // namespace belay
