// Tracks which files the agent's own tool calls created, so that it may delete them again.
#pragma once

#include "core/event.hpp"
#include "core/facts.hpp"
#include "shell/script.hpp"

namespace belay {

/// Updates `creations` at the start and at the end of a tool call. `script` is its command line.
void record_creations(CreationFacts& creations, const Event& event, const shell::Script& script);

/// Whether one of the agent's calls created the resolved `path`, and no one else has modified it.
/// For a directory, the contents are not considered.
bool is_created_by_agent(const CreationFacts& creations, const std::string& path);

}  // namespace belay
