// The brake's dealings with the handoff note: asking for it, checking it, offering it.
#pragma once

#include <optional>

#include "guards/guard.hpp"

namespace belay {

/// The rule against duplicate notes, as a line to append. Empty if the note comes as a reply.
std::string format_duplicates_rule(const Situation& now);

/// Returns the instruction for a checkpoint, and records in `state` whether a reply will hold it.
std::string request_checkpoint(const Situation& now, BrakeState& state);
/// At a stop: saves a reply that holds the requested checkpoint. It never sends the model back.
Verdict save_checkpoint(const Situation& now, BrakeState& state);
/// After a compaction: names the note that belay saved for this session, if any.
Verdict point_to_saved_note(const Situation& now);

std::string where_the_note_goes(const Situation& now);
/// Where it goes, whether to commit it, and how to end the reply.
std::string handoff_instructions(const Situation& now);

/// From now on, a stop needs a note written after this moment.
void await_note(const Situation& now, BrakeState& state);

/// At a stop: records the note and gives the resume command, or sends the model back.
Verdict check_note(const Situation& now, BrakeState& state);

/// After `/clear`: offers the note that was just written, once.
Verdict offer_last_note(const Situation& now, BrakeState& state);
/// Closes the offered handoff once the model has read it.
std::optional<Verdict> notice_note_taken_up(const Situation& now, BrakeState& state);

}  // namespace belay
