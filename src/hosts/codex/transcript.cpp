#include "hosts/codex/transcript.hpp"

#include <map>

#include "hosts/hook_json.hpp"
#include "util/paths.hpp"

namespace belay::codex {
namespace {

class RolloutReader final : public TranscriptReader {
 public:
  RolloutReader() { base_.host = "codex"; }

 private:
  bool read_line(std::string_view text) override {
    const JsonObject row(text);
    if (row.fault() != JsonFault::none) return false;
    const JsonObject payload = row["payload"].object();
    const std::string type = (payload["type"].exists() ? payload["type"] : row["type"]).text();
    base_.time = parse_time(row["timestamp"].text()).value_or(base_.time);
    if (type == "session_meta" || type == "turn_context") {
      base_.folder = payload["cwd"].text();
      if (base_.session.empty()) base_.session = payload["id"].text();
    } else if (type == "token_count" || type == "token_usage_record") {
      const JsonObject info = type == "token_count" ? payload["info"].object() : payload;
      context_tokens = info[type == "token_count" ? "last_token_usage" : "usage"]["total_tokens"]
                           .integer()
                           .value_or(context_tokens);
      context_window = info["model_context_window"].integer().value_or(context_window);
    } else if (type == "compacted") {
      context_tokens = 0;
      emit(EventKind::after_compaction, "PostCompact");
    } else if (type == "turn_aborted") {
      emit(EventKind::interrupt, "Interrupt");
    } else if (type == "task_complete") {
      reply_ = payload["last_agent_message"].text();
      end_turn();
    } else if (type == "item_completed") {
      has_items_ = true;
      read_item(payload["item"].object());
    } else if (!has_items_) {
      read_older_row(type, payload);
    }
    return true;
  }

  void read_item(const JsonObject& item) {
    const JsonView type = item["type"];
    if (type.is("UserMessage")) {
      emit_prompt(text_in(item["content"]));
    } else if (type.is("AgentMessage")) {
      reply_ = text_in(item["content"]);
    } else if (type.is("CommandExecution") && !item["command"].items().empty()) {
      emit_command(item["id"].text(), item["command"].items().back().text(),
                   item["exit_code"].integer(), item["aggregated_output"]);
    } else if (type.is("FileChange")) {
      emit_changes(item["id"].text(), item["changes"], item["status"].is("completed"));
    } else if (type.is("McpToolCall")) {
      const std::string error = to_json(text_in(item["result"]["content"]));
      emit_tool({.kind = ToolKind::mcp,
                 .name = "mcp__" + item["server"].text() + "__" + item["tool"].text(),
                 .id = item["id"].text(),
                 .input = item["arguments"],
                 .outcome = item["status"].is("failed") ? Outcome::failed : Outcome::passed,
                 .output = JsonView(error)});
    }
  }

  void read_older_row(std::string_view type, const JsonObject& payload) {
    constexpr std::size_t k_most_open_calls = 256;
    const std::string id = payload["call_id"].text();
    if (type == "user_message") emit_prompt(payload["message"].text());
    if (type == "agent_message") reply_ = payload["message"].text();
    if (type == "patch_apply_end")
      emit_changes(id, payload["changes"], payload["success"].is_true());
    if (type == "function_call") {
      const std::string text = payload["arguments"].text();
      const JsonObject arguments(text);
      const JsonView command = arguments["cmd"].exists() ? arguments["cmd"] : arguments["command"];
      if (commands_.size() > k_most_open_calls) commands_.clear();
      if (command.exists())
        commands_[id] = (command.items().empty() ? command : command.items().back()).text();
    }
    if (const auto call = commands_.find(id);
        type == "function_call_output" && call != commands_.end()) {
      emit_command(id, std::move(call->second), status_in(head_of(payload["output"].raw(), 200)),
                   payload["output"]);
      commands_.erase(call);
    }
  }

  static std::optional<std::int64_t> status_in(std::string_view output) {
    for (const std::string_view label : {"exited with code ", "Exit code: "}) {
      const std::size_t at = output.find(label);
      if (at == std::string_view::npos) continue;
      const std::string_view rest = output.substr(at + label.size());
      return to_integer(rest.substr(0, rest.find_first_not_of("-0123456789")));
    }
    return std::nullopt;
  }

  void emit_command(std::string id, std::string command, std::optional<std::int64_t> status,
                    JsonView output) {
    emit_tool({.kind = ToolKind::shell,
               .name = "Bash",
               .id = std::move(id),
               .command = std::move(command),
               .outcome = !status        ? Outcome::unknown
                          : *status == 0 ? Outcome::passed
                                         : Outcome::failed,
               .output = output});
  }

  void emit_changes(std::string id, JsonView changes, bool was_applied) {
    ToolCall tool{.kind = ToolKind::edit,
                  .name = "apply_patch",
                  .id = std::move(id),
                  .input = changes,
                  .outcome = was_applied ? Outcome::passed : Outcome::failed};
    const JsonObject files = changes.object();
    for (const auto& [path, change] : files.members()) {
      const JsonView moved = change["move_path"];
      tool.paths.push_back(path_from(base_.folder, (moved.exists() ? moved : path).text()));
    }
    emit_tool(std::move(tool));
  }

  bool has_items_ = false;
  std::map<std::string, std::string> commands_;
};

}  // namespace

std::unique_ptr<TranscriptReader> transcript_reader() {
  return std::make_unique<RolloutReader>();
}

}  // namespace belay::codex
