#include "hosts/hook_json.hpp"

#include <array>

#include "util/paths.hpp"

namespace belay {
namespace {

constexpr std::array<std::pair<std::string_view, EventKind>, 15> k_event_kinds = {{
    {"PreToolUse", EventKind::before_tool},
    {"PostToolUse", EventKind::after_tool},
    {"PostToolUseFailure", EventKind::after_tool},
    {"PostToolBatch", EventKind::tool_batch},
    {"UserPromptSubmit", EventKind::prompt},
    {"PermissionRequest", EventKind::permission_request},
    {"Stop", EventKind::stop},
    {"StopFailure", EventKind::api_failure},
    {"SessionStart", EventKind::session_start},
    {"SessionEnd", EventKind::session_end},
    {"SubagentStart", EventKind::subagent_start},
    {"SubagentStop", EventKind::subagent_stop},
    {"PreCompact", EventKind::before_compaction},
    {"PostCompact", EventKind::after_compaction},
    {"Interrupt", EventKind::interrupt},
}};

EventKind kind_of_event(std::string_view name) {
  for (const auto& [known, kind] : k_event_kinds) {
    if (known == name) return kind;
  }
  return EventKind::unknown;
}

StartKind kind_of_start(JsonView source) {
  if (source.is("clear")) return StartKind::cleared;
  if (source.is("compact")) return StartKind::compacted;
  return source.is("resume") || source.is("fork") ? StartKind::resumed : StartKind::fresh;
}

bool takes_context(EventKind kind) {
  return kind == EventKind::session_start || kind == EventKind::prompt ||
         kind == EventKind::before_tool || kind == EventKind::after_tool ||
         kind == EventKind::tool_batch || kind == EventKind::subagent_start;
}

std::string capped(std::string_view text) {
  return shorten(text, k_max_text_bytes);
}

}  // namespace

PromptKind kind_of_prompt(std::string_view prompt) {
  prompt = trim(prompt);
  const std::string_view word = prompt.substr(0, prompt.find_first_of(" \t\r\n"));
  // "/etc/hosts is wrong" starts with a path, not a command.
  if (word.starts_with('/') && word.find_first_of("/.", 1) == std::string_view::npos) {
    return PromptKind::slash_command;
  }
  if (word.starts_with('<') &&
      is_listed(word.substr(1, word.find('>') - 1),
                "task-notification system-reminder command-name command-message bash-input "
                "bash-stdout local-command-stdout teammate-message channel hook_prompt "
                "subagent_notification turn_aborted agent-message cross-session-message wake relay "
                "system-note")) {
    return PromptKind::host_made;
  }
  return PromptKind::typed;
}

bool is_from_unsupported_host(const JsonObject& payload) {
  return payload["cursor_version"].exists();
}

std::string text_in(JsonView output) {
  std::string text = output.text();
  for (const JsonView part : output.items()) append_part(text, part["text"].text());
  return text;
}

ToolCall read_tool_call(const JsonObject& call) {
  return tool_call(call["tool_name"].text(), call["tool_use_id"].text(), call["tool_input"]);
}

ToolCall tool_call(std::string name, std::string id, JsonView input) {
  ToolCall tool{.name = std::move(name), .id = std::move(id), .input = input};
  if (tool.name == "Bash" ||
      (is_listed(tool.name, "Monitor PowerShell") && tool.input["command"].is_string())) {
    tool.kind = ToolKind::shell;
    tool.command = tool.input["command"].text();
  } else if (tool.name.starts_with("mcp__")) {
    tool.kind = ToolKind::mcp;
  }
  return tool;
}

Event read_shared_fields(const JsonObject& payload, std::string_view host) {
  Event event{.name = payload["hook_event_name"].text(),
              .host = host,
              .time = now(),
              .session = payload["session_id"].text(),
              .agent = payload["agent_id"].text(),
              .folder = payload["cwd"].text(),
              .session_root = payload["session_root_dir"].text(),
              .transcript = payload["transcript_path"].text(),
              .permission_mode = payload["permission_mode"].text()};
  event.kind = kind_of_event(event.name);
  if (!event.folder.starts_with('/')) event.folder = current_folder();
  if (event.kind == EventKind::session_start) event.start = kind_of_start(payload["source"]);
  if (event.kind == EventKind::stop) {
    event.reply = payload["last_assistant_message"].text();
    event.was_sent_back = payload["stop_hook_active"].is_true();
  }
  if (event.kind == EventKind::prompt) {
    event.prompt = payload["prompt"].text();
    event.prompt_kind =
        event.is_main_agent() ? kind_of_prompt(event.prompt) : PromptKind::host_made;
  }
  event.tool = read_tool_call(payload);
  return event;
}

std::string write_shared_output(const Event& event, const Verdict& verdict, JsonWriter specific) {
  JsonWriter output;
  const bool blocks = verdict.action == Action::block;
  if (blocks && event.kind == EventKind::before_tool) {
    specific.add("permissionDecision", "deny")
        .add("permissionDecisionReason", capped(verdict.reason));
  } else if (blocks && (event.kind == EventKind::prompt || event.kind == EventKind::stop)) {
    output.add("decision", "block").add("reason", capped(verdict.reason));
  }
  if (takes_context(event.kind) && (!blocks || event.kind != EventKind::prompt)) {
    specific.add_if_any("additionalContext", capped(verdict.to_model));
  }
  if (event.shows_messages()) output.add_if_any("systemMessage", capped(verdict.to_user));
  if (!specific.empty())
    output.add("hookSpecificOutput", specific.add("hookEventName", event.name));
  return output.empty() ? "" : output.text() + "\n";
}

}  // namespace belay
