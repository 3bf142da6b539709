// The loop's decision at a stop.
#pragma once

#include "guards/guard.hpp"

namespace belay {

constexpr std::string_view k_done_marker = "LOOP_DONE";

/// The task and what ends the loop, for the model.
std::string loop_terms(const Loop& loop);

/// Sends the model back, or changes the loop's status.
Verdict judge_round(const Situation& now, Loop& loop);

/// Leaves the loop for the session that resumes the handoff.
void hand_off(const Situation& now, Loop& loop);

/// After a compaction: a loop that let go only for want of room goes on in its own session.
void take_back(const Situation& now, Loop& loop);

}  // namespace belay
