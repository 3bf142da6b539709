#include "guards/call_key.hpp"

#include <fmt/core.h>

#include <utility>

#include "state/redact.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

/// Spacing inside quotes and here-documents is data, and stays.
std::string evenly_spaced(std::string_view command) {
  const auto is_operator = [](char c) {
    return std::string_view("|&;<>()\n").find(c) != std::string_view::npos;
  };
  std::string even;
  char quote = 0;
  bool has_gap = false;
  bool has_document = false;
  for (command = trim(command); !command.empty(); command.remove_prefix(1)) {
    const char c = command.front();
    if (quote == 0 && c == '\n' && has_document) return even.append(command);
    if (quote == 0 && (c == ' ' || c == '\t' || command.starts_with("\\\n"))) {
      if (c == '\\') command.remove_prefix(1);
      has_gap = true;
      continue;
    }
    if (std::exchange(has_gap, false) && !is_operator(c) && !even.empty() &&
        !is_operator(even.back()))
      even += ' ';
    has_document = has_document || (quote == 0 && command.starts_with("<<"));
    even += c;
    if (c == '\\' && quote != '\'' && command.size() > 1) {
      command.remove_prefix(1);
      even += command.front();
    } else if (c == '"' || c == '\'') {
      quote = quote == 0 ? c : quote == c ? '\0' : quote;
    }
  }
  return even;
}

std::string canonical(JsonView value, std::string_view left_out = {}) {
  Strings parts;
  for (const JsonView item : value.items()) parts.push_back(canonical(item));
  if (value.is_object()) {
    const JsonObject object = value.object();
    for (const auto& [key, member] : object.members()) {
      if (!is_listed(key.text(), left_out)) parts.push_back(key.text() + ":" + canonical(member));
    }
    std::sort(parts.begin(), parts.end());
  }
  if (value.is_object() || value.is_array()) return fingerprint(join(parts, ","));
  return value.is_string() ? fingerprint(value.text()) : std::string(value.raw());
}

}  // namespace

std::string call_key(const Event& event, const ToolCall& tool) {
  // An MCP tool's `description` is an argument like any other.
  const std::string_view left_out = tool.kind == ToolKind::shell ? "command description"
                                    : tool.kind == ToolKind::mcp ? ""
                                                                 : "description";
  return fingerprint(join(Strings{event.agent, tool.name, event.folder, evenly_spaced(tool.command),
                                  canonical(tool.input, left_out)},
                          "\n"));
}

std::string forcing_key(const Event& event) {
  if (event.tool.kind != ToolKind::shell) return call_key({.folder = event.folder}, event.tool);
  return fingerprint(event.folder + "\n" + evenly_spaced(event.tool.command));
}

std::string call_label(const ToolCall& tool, const Project& project) {
  if (tool.kind == ToolKind::shell) return "`" + redacted_excerpt(tool.command, 160) + "`";
  const std::string file =
      tool.paths.empty() ? "" : " on " + relative_to(tool.paths.front(), project.root);
  return fmt::format("the {} call{}", shorten(tool.name, 80), shorten(file, 160));
}

}  // namespace belay
