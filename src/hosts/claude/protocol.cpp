#include "hosts/protocol.hpp"

#include "hosts/claude/claude.hpp"
#include "hosts/claude/mcp_servers.hpp"
#include "hosts/claude/transcript.hpp"
#include "hosts/hook_json.hpp"
#include "util/environment.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay::claude {
namespace {

void read_outcome(Event& event, const JsonObject& payload) {
  ToolCall& tool = event.tool;
  if (event.name == "PostToolUseFailure") {
    tool.outcome = payload["is_interrupt"].is_true() ? Outcome::unknown : Outcome::failed;
    tool.output = payload["error"];
    return;
  }
  tool.outcome = Outcome::passed;
  if (tool.kind == ToolKind::edit) tool.output = payload["tool_response"];
  if (tool.kind != ToolKind::shell) return;
  const JsonObject response = payload["tool_response"].object();
  tool.output = response["stdout"];
  if (response["backgroundTaskId"].exists() || response["taskId"].exists() ||
      response["interrupted"].is_true())
    tool.outcome = Outcome::running;
  // `grep`, `diff` and `test` exit with 1 and still come here.
  if (response["exitMeaning"].exists()) tool.outcome = Outcome::failed;
}

void read_rejected_edits(Event& event, const JsonObject& payload) {
  if (!contains(payload["tool_calls"].raw(), "<tool_use_error>")) return;
  for (const JsonView item : payload["tool_calls"].items()) {
    const JsonObject call = item.object();
    if (!call["tool_response"].raw().starts_with("\"<tool_use_error>")) continue;
    ToolCall tool = read_tool_call(call);
    read_file_tool(tool, event.folder);
    tool.outcome = Outcome::failed;
    tool.output = call["tool_response"];
    if (tool.kind == ToolKind::edit) event.rejected_tools.push_back(std::move(tool));
  }
}

void read_notification(Event& event) {
  constexpr std::string_view k_tag = "<tool-use-id>";
  const std::size_t tag = event.prompt.find(k_tag);
  // A monitor also reports its output, with no status, while it runs.
  if (tag == std::string::npos || !contains(event.prompt, "<status>")) return;
  const std::size_t id = tag + k_tag.size();
  event.tool.id = event.prompt.substr(id, event.prompt.find('<', id) - id);
  event.tool.outcome =
      contains(event.prompt, "<status>completed</status>") ? Outcome::passed : Outcome::failed;
}

void read_scheduled_prompts(Event& event, const JsonObject& payload) {
  if (event.kind == EventKind::before_tool &&
      is_listed(event.tool.name, "CronCreate ScheduleWakeup")) {
    event.scheduled_prompts.push_back(event.tool.input["prompt"].text());
  }
  for (const JsonView cron : payload["session_crons"].items())
    event.scheduled_prompts.push_back(cron["prompt"].text());
}

/// Presents a forced removal of the session's worktree as the equivalent git command.
void read_worktree_removal(Event& event) {
  ToolCall& tool = event.tool;
  if (event.kind != EventKind::before_tool || tool.name != "ExitWorktree" ||
      !tool.input["action"].is("remove") || !tool.input["discard_changes"].is_true()) {
    return;
  }
  const std::string& directory = event.session_root.empty() ? event.folder : event.session_root;
  tool.kind = ToolKind::shell;
  tool.command =
      shell_line({"git", "worktree", "remove", "--force", find_worktree(directory).root});
}

void read_park_command(Event& event) {
  const auto idea = after_prefix(trim(event.prompt), "/park");
  if (!idea || split(head_of(trim(event.prompt), 6)).front() != "/park") return;
  // A `/park` of the user's own is theirs.
  const std::string command = read_or_empty(park_command_file());
  if (!command.empty() && !is_our_park_command(command)) return;
  if (exists(event.folder + "/.claude/commands/park.md")) return;
  event.prompt = std::string(*idea);
  event.prompt_kind = PromptKind::park_command;
}

std::optional<std::string> undo_edit(const ToolCall& tool, std::string_view text_now) {
  const JsonObject response = tool.output.object();
  if (response["type"].is("create")) return "";
  for (const char* key : {"originalFile", "original_file"}) {
    if (response[key].is_string()) return response[key].text();
  }
  std::string text(text_now);
  std::vector<JsonView> edits = tool.input["edits"].items();
  if (edits.empty()) edits = {tool.input};
  std::reverse(edits.begin(), edits.end());
  for (const JsonView edit : edits) {
    const std::string written = edit["new_string"].text();
    const std::size_t at = text.find(written);
    const bool is_ambiguous = at != text.rfind(written) && !edit["replace_all"].is_true();
    if (written.empty() || at == std::string::npos || is_ambiguous) return std::nullopt;
    text = replace_all(text, written, edit["old_string"].text());
  }
  return text;
}

class ClaudeProtocol final : public Protocol {
 public:
  [[nodiscard]] bool recognises(const JsonObject& payload) const override {
    return payload["prompt_id"].exists();
  }

  [[nodiscard]] Event read_event(const JsonObject& payload) const override {
    Event event = read_shared_fields(payload, "claude");
    if (event.kind == EventKind::unknown && is_listed(event.name, k_unused_events)) {
      event.kind = EventKind::unused;
    }
    event.window = payload["context_window"]["context_window_size"].integer().value_or(0);
    if (event.kind == EventKind::tool_batch) read_rejected_edits(event, payload);
    if (event.prompt_kind == PromptKind::host_made) read_notification(event);
    if (event.kind == EventKind::api_failure)
      event.api_failure = classify_api_error(payload["error"]);
    event.context_tokens = tokens_in(payload["context_window"]["current_usage"].object());
    event.has_background_work = !payload["background_tasks"].items().empty();
    read_file_tool(event.tool, event.folder);
    read_scheduled_prompts(event, payload);
    read_worktree_removal(event);
    if (event.kind == EventKind::after_tool) read_outcome(event, payload);
    if (event.prompt_kind == PromptKind::slash_command) read_park_command(event);
    return event;
  }

  [[nodiscard]] std::optional<std::string> text_before(const Event& event, const std::string&,
                                                       std::string_view text_now) const override {
    return undo_edit(event.tool, text_now);
  }

  [[nodiscard]] std::string write_verdict(const Event& event,
                                          const Verdict& verdict) const override {
    JsonWriter specific;
    // The input box gets a blocked prompt back, so the message need not repeat it.
    if (event.kind == EventKind::prompt && verdict.action == Action::block) {
      specific.add("suppressOriginalPrompt", true);
    }
    if (event.kind == EventKind::before_tool &&
        (verdict.action == Action::ask || verdict.action == Action::allow)) {
      specific.add("permissionDecision", verdict.action == Action::ask ? "ask" : "allow")
          .add("permissionDecisionReason", shorten(verdict.reason, k_max_text_bytes));
    }
    return write_shared_output(event, verdict, specific);
  }

  [[nodiscard]] std::optional<ContextReading> read_context(const File& transcript,
                                                           std::int64_t floor) const override {
    return latest_context(transcript, floor);
  }

  [[nodiscard]] Strings transcript_folders() const override {
    return {home_folder() + "/projects"};
  }

  [[nodiscard]] bool wrote_transcript(std::string_view, std::string_view start) const override {
    return contains(start, "\"parentUuid\"");
  }

  [[nodiscard]] std::unique_ptr<TranscriptReader> transcript_reader() const override {
    return claude::transcript_reader();
  }

  [[nodiscard]] std::string loaded_instructions(const Project& project) const override {
    std::string text;
    for (const std::string& path : instruction_files(project)) text += read_or_empty(path);
    return text + read_or_empty(memory_folder(project) + "/MEMORY.md");
  }

  [[nodiscard]] Strings missing_mcp_servers(const Project& project,
                                            const Strings& wanted) const override {
    return claude::missing_mcp_servers(project, wanted);
  }

  [[nodiscard]] std::int64_t compaction_point(const Project& project,
                                              std::int64_t window) const override {
    return claude::compaction_point(configured_window(project), window);
  }

  [[nodiscard]] std::int64_t latest_compaction_point(std::int64_t window) const override {
    return claude::compaction_point(INT32_MAX, window);
  }

  [[nodiscard]] bool is_headless(const Event&) const override {
    const std::string_view attended = env("CLAUDE_CODE_SESSION_ATTENDED");
    return attended.empty() ? env("CLAUDE_CODE_ENTRYPOINT").starts_with("sdk") : attended == "0";
  }

  [[nodiscard]] bool can_ask() const override { return true; }
  [[nodiscard]] EventKind allows_at() const override { return EventKind::before_tool; }

  [[nodiscard]] bool can_write(const Event& event) const override {
    return event.permission_mode != "plan";
  }
};

}  // namespace

ApiFailure classify_api_error(JsonView error) {
  if (!error.is_string()) return ApiFailure::none;
  if (is_listed(error.text(),
                "authentication_failed billing_error oauth_org_not_allowed account_on_hold "
                "verification_required cloud_credential_error")) {
    return ApiFailure::authentication;
  }
  return error.is("rate_limit") ? ApiFailure::rate_limit : ApiFailure::other;
}

const Protocol& protocol() {
  static const ClaudeProtocol instance;
  return instance;
}

}  // namespace belay::claude
