#include "hosts/claude/transcript.hpp"

#include <map>

#include "hosts/hook_json.hpp"
#include "util/line_scan.hpp"
#include "util/paths.hpp"

namespace belay::claude {
namespace {

std::optional<ContextReading> context_in(const JsonObject& row) {
  if (row.fault() != JsonFault::none || row["isSidechain"].is_true()) return std::nullopt;
  if (row["type"].is("system") && row["subtype"].is("compact_boundary")) {
    return ContextReading{.tokens = row["compactMetadata"]["postTokens"].integer().value_or(0)};
  }
  if (!row["type"].is("assistant")) return std::nullopt;
  const JsonObject message = row["message"].object();
  const std::int64_t tokens = tokens_in(message["usage"].object());
  if (tokens == 0 || message["model"].is("<synthetic>")) return std::nullopt;
  return ContextReading{.tokens = tokens};
}

class ClaudeReader final : public TranscriptReader {
 public:
  ClaudeReader() { base_.host = "claude"; }

 private:
  struct StartedCall {
    std::string name;
    std::string input;
  };

  bool read_line(std::string_view text) override {
    const JsonObject row(text);
    if (row.fault() != JsonFault::none) return false;
    const JsonView type = row["type"];
    if (row["isSidechain"].is_true() ||
        !(type.is("user") || type.is("assistant") || type.is("system")))
      return true;
    if (const auto reading = context_in(row)) context_tokens = reading->tokens;
    base_.time = parse_time(row["timestamp"].text()).value_or(base_.time);
    if (row["cwd"].exists()) base_.folder = row["cwd"].text();
    if (base_.session.empty()) base_.session = row["sessionId"].text();
    if (row["permissionMode"].exists()) base_.permission_mode = row["permissionMode"].text();
    if (row["subtype"].is("compact_boundary")) emit(EventKind::after_compaction, "PostCompact");
    if (type.is("assistant")) read_reply(row["message"].object());
    if (type.is("user") && !row["isMeta"].is_true() && !row["isCompactSummary"].is_true())
      read_user_row(row);
    return true;
  }

  void read_reply(const JsonObject& message) {
    constexpr std::size_t k_most_open_calls = 256;
    if (message["model"].is("<synthetic>")) return;
    if (std::string id = message["id"].text(); id != reply_id_ || id.empty()) {
      reply_id_ = std::move(id);
      reply_.clear();
    }
    for (const JsonView item : message["content"].items()) {
      const JsonObject block = item.object();
      append_part(reply_, block["text"].text());
      if (!block["type"].is("tool_use")) continue;
      reply_.clear();
      if (calls_.size() > k_most_open_calls) calls_.clear();
      calls_[block["id"].text()] = {block["name"].text(), std::string(block["input"].raw())};
    }
  }

  void read_user_row(const JsonObject& row) {
    const JsonView content = row["message"]["content"];
    std::string typed = content.text();
    for (const JsonView item : content.items()) {
      const JsonObject block = item.object();
      if (block["type"].is("tool_result")) read_result(block, row["toolUseResult"]);
      append_part(typed, block["text"].text());
    }
    if (typed.starts_with("[Request interrupted")) return emit(EventKind::interrupt, "Interrupt");
    // A custom command is the user's, though the host rewrites it.
    if (!typed.empty())
      emit_prompt(typed.starts_with("<command-message>") ? "/command" : std::move(typed));
  }

  void read_result(const JsonObject& block, JsonView details) {
    const auto started = calls_.extract(block["tool_use_id"].text());
    if (!started) return;
    ToolCall tool =
        tool_call(started.mapped().name, started.key(), JsonView(started.mapped().input));
    read_file_tool(tool, base_.folder);
    const bool is_error = block["is_error"].is_true();
    const std::string listed =
        is_error && block["content"].is_array() ? to_json(text_in(block["content"])) : "";
    tool.output = listed.empty() ? block["content"] : JsonView(listed);
    tool.outcome = is_error ? Outcome::failed : Outcome::passed;
    // Refused, or cancelled with a sibling: it never ran.
    const std::string_view start = head_of(tool.output.raw(), 80);
    if (is_error && (contains(start, "The user doesn") || contains(start, ">Sibling")))
      tool.outcome = Outcome::unknown;
    if (tool.kind == ToolKind::shell && details["backgroundTaskId"].exists())
      tool.outcome = Outcome::running;
    emit_tool(std::move(tool));
  }

  std::string reply_id_;
  std::map<std::string, StartedCall> calls_;
};

}  // namespace

JsonObject last_own_iteration(JsonObject usage) {
  // The top level adds up the iterations, and an advisor has its own. The context is our last.
  for (const JsonView iteration : usage["iterations"].items()) {
    const JsonView type = iteration["type"];
    if (!type.exists() || type.is("message")) usage = iteration.object();
  }
  return usage;
}

std::int64_t tokens_in(const JsonObject& whole) {
  const JsonObject usage = last_own_iteration(whole);
  std::int64_t tokens = 0;
  for (const char* part : {"input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens",
                           "output_tokens"}) {
    tokens += std::clamp<std::int64_t>(usage[part].integer().value_or(0), 0, INT32_MAX);
  }
  return tokens;
}

void read_file_tool(ToolCall& tool, std::string_view folder) {
  const bool edits = is_listed(tool.name, "Edit Write MultiEdit NotebookEdit");
  if (!edits && tool.name != "Read" && !(tool.name == "Grep" && tool.input["path"].exists()))
    return;
  tool.kind = edits ? ToolKind::edit : ToolKind::read;
  const JsonView path = tool.input[tool.name == "NotebookEdit" ? "notebook_path"
                                   : tool.name == "Grep"       ? "path"
                                                               : "file_path"];
  if (path.is_string()) tool.paths = {user_path_from(folder, path.text())};
}

std::optional<ContextReading> latest_context(const File& transcript, std::int64_t floor) {
  std::optional<ContextReading> reading;
  const auto read = [&](std::string_view line) {
    if (contains(line, "input_tokens\"") || contains(line, "\"compact_boundary\""))
      reading = context_in(JsonObject(line));
    return reading.has_value();
  };
  scan_lines_backward(transcript, read, floor);
  return reading;
}

std::unique_ptr<TranscriptReader> transcript_reader() {
  return std::make_unique<ClaudeReader>();
}

}  // namespace belay::claude
