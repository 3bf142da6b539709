// What the evidence gate and the loop both ask: does the reply stand up to the facts?
#pragma once

#include "guards/guard.hpp"

namespace belay {

/// A block with the objection, a request to list the files, a line for the user, or nothing.
/// `marker`, if any, counts as a claim that the work is done.
Verdict weigh_reply(const Situation& now, std::string_view marker = {});

/// Whether the session has handed off in this turn, or is too full to be sent back to work.
bool is_winding_up(const Situation& now);

}  // namespace belay
