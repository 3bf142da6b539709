// Reads Codex's transcript, which holds what its payloads leave out.
#pragma once

#include "hosts/protocol.hpp"

namespace belay::codex {

/// Spares parsing the long rows. Codex names a row's type near its start, and a tool that sorts the
/// keys moves it to the end.
bool may_be_of_type(std::string_view row, const Views& types);

std::optional<ContextReading> latest_context(const File& rollout, std::int64_t floor);

/// Whether `codex exec` started the session.
bool is_exec_session(const File& rollout);

/// Whether the current turn runs in the read-only sandbox or in Plan mode.
bool is_read_only_turn(const File& rollout);

/// A shell call's payload looks the same whether it passed or failed.
Outcome command_outcome(const File& rollout, std::string_view call);

std::optional<CallEnding> find_call_ending(const File& rollout, const OpenCall& call);

/// The error, if any, of the last turn, if that ended at `since` or later.
ApiFailure last_turn_failure(const File& rollout, Time since);
bool last_turn_met_server_error(const File& rollout, Time since);

}  // namespace belay::codex
