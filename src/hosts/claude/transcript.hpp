// Reads Claude Code's transcript.
#pragma once

#include <memory>

#include "hosts/protocol.hpp"

namespace belay::claude {

/// Knows the tools that edit or read a file.
void read_file_tool(ToolCall& tool, std::string_view folder);

/// The context size that a reply's `usage` amounts to.
std::int64_t tokens_in(const JsonObject& whole);
JsonObject last_own_iteration(JsonObject usage);

std::optional<ContextReading> latest_context(const File& transcript, std::int64_t floor);

std::unique_ptr<TranscriptReader> transcript_reader();

}  // namespace belay::claude
