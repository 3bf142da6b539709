// The part of the hook protocol that the hosts have in common.
#pragma once

#include "core/event.hpp"
#include "core/verdict.hpp"
#include "util/json_writer.hpp"

namespace belay {

/// Both hosts spill text past 10,000 characters into a file. No character is shorter than a byte.
constexpr std::size_t k_max_text_bytes = 9'000;

/// From an object with `tool_name` and `tool_input`. Knows shell and MCP calls.
ToolCall read_tool_call(const JsonObject& call);
ToolCall tool_call(std::string name, std::string id, JsonView input);

PromptKind kind_of_prompt(std::string_view prompt);

/// Whether the payload is from another program that loads a supported host's hook settings.
bool is_from_unsupported_host(const JsonObject& payload);

/// Content is a string, or a list of objects with a `text` each.
std::string text_in(JsonView output);

/// Everything but the tool's kind and paths, which each host names in its own way.
Event read_shared_fields(const JsonObject& payload, std::string_view host);

/// Uses only fields that both hosts accept for the event: Codex drops an answer with any other.
/// `specific` is what the host wants in `hookSpecificOutput` besides.
std::string write_shared_output(const Event& event, const Verdict& verdict,
                                JsonWriter specific = {});

}  // namespace belay
