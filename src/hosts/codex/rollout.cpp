#include "hosts/codex/rollout.hpp"

#include "hosts/hook_json.hpp"
#include "util/line_scan.hpp"

namespace belay::codex {
namespace {

struct Row {
  /// The payload's type for an event or a response item, otherwise the row's own.
  std::string type;
  JsonObject payload;
};

/// Visits the rows of the wanted types, newest first.
void scan_rows(const File& rollout, std::string_view types, std::int64_t floor,
               const std::function<bool(const Row&)>& visit) {
  const Views wanted = split(types);
  const auto visit_line = [&](std::string_view line) {
    if (!may_be_of_type(line, wanted)) return false;
    const JsonObject whole(line);
    Row row{whole["type"].text(), whole["payload"].object()};
    if (row.type == "event_msg" || row.type == "response_item")
      row.type = row.payload["type"].text();
    return whole.fault() == JsonFault::none && is_in(row.type, wanted) && visit(row);
  };
  scan_lines_backward(rollout, visit_line, floor);
}

/// The raw JSON that classifies the error, if the last turn ended with one after `since`.
std::string last_turn_error(const File& rollout, Time since) {
  std::string error;
  scan_rows(rollout, "task_complete", 0, [&](const Row& row) {
    if (row.payload["completed_at"].integer().value_or(INT32_MAX) >= since / k_second)
      error = row.payload["error"]["codex_error_info"].raw();
    return true;
  });
  return error;
}

bool names_any(std::string_view error, std::string_view signs) {
  const Views all = split(signs);
  return std::any_of(all.begin(), all.end(),
                     [&](std::string_view sign) { return contains(error, sign); });
}

}  // namespace

bool may_be_of_type(std::string_view row, const Views& types) {
  constexpr std::size_t k_near_bytes = 256;
  return std::any_of(types.begin(), types.end(), [&](std::string_view type) {
    return contains(row.substr(0, k_near_bytes), type) ||
           contains(tail_of(row, k_near_bytes), type);
  });
}

std::optional<ContextReading> latest_context(const File& rollout, std::int64_t floor) {
  std::optional<std::int64_t> tokens;
  std::int64_t window = 0;
  scan_rows(
      rollout, "token_usage_record token_count task_started compacted", floor, [&](const Row& row) {
        const JsonObject info =
            row.type == "token_count" ? row.payload["info"].object() : row.payload;
        if (!tokens) {
          const JsonView usage = info[row.type == "token_count" ? "last_token_usage" : "usage"];
          tokens = row.type == "compacted" ? 0 : usage["total_tokens"].integer();
        }
        if (window == 0) window = info["model_context_window"].integer().value_or(0);
        return tokens && window > 0;
      });
  if (!tokens) return std::nullopt;
  return ContextReading{.tokens = *tokens, .window = window};
}

bool is_exec_session(const File& rollout) {
  const std::string line = first_line(rollout);
  return JsonObject(line)["payload"]["source"].is("exec");
}

bool is_read_only_turn(const File& rollout) {
  bool read_only = false;
  scan_rows(rollout, "turn_context task_started", 0, [&](const Row& row) {
    read_only = row.payload["sandbox_policy"]["type"].is("read-only") ||
                row.payload["collaboration_mode_kind"].is("plan");
    return read_only || row.type == "task_started";
  });
  return read_only;
}

Outcome command_outcome(const File& rollout, std::string_view call) {
  // The row is written just before the hook runs, so only parallel calls can follow it.
  constexpr int k_most_rows = 200;
  Outcome outcome = Outcome::unknown;
  int rows = 0;
  scan_lines_backward(rollout, [&](std::string_view line) {
    if (call.empty() || ++rows > k_most_rows) return true;
    if (!contains(line, call)) return false;
    const JsonObject item = JsonObject(line)["payload"]["item"].object();
    const auto status = item["exit_code"].integer();
    if (status && item["id"].is(call)) outcome = *status == 0 ? Outcome::passed : Outcome::failed;
    return outcome != Outcome::unknown;
  });
  return outcome;
}

std::optional<CallEnding> find_call_ending(const File& rollout, const OpenCall& call) {
  if (rollout.size() <= call.offset) return std::nullopt;
  // Backward, so the last assignment is the first row after the call began.
  std::optional<CallEnding> ending;
  scan_rows(
      rollout, "item_completed custom_tool_call_output function_call_output", call.offset,
      [&](const Row& row) {
        if (row.type != "item_completed") {
          // A failed patch has no item, only the output of the script that applied it.
          const std::string text = text_in(row.payload["output"]);
          const std::size_t error =
              call.is_edit ? text.find("apply_patch verification failed") : std::string::npos;
          ending = error == std::string::npos ? CallEnding() : CallEnding{true, text.substr(error)};
          return false;
        }
        const JsonObject item = row.payload["item"].object();
        if (!item["id"].is(call.id)) return false;
        const std::string error = text_in(item["result"]["content"]) +
                                  item["error"]["message"].text() + item["stderr"].text();
        ending =
            CallEnding{item["status"].is("failed") || item["result"]["isError"].is_true(), error};
        return true;
      });
  return ending;
}

ApiFailure last_turn_failure(const File& rollout, Time since) {
  const std::string error = last_turn_error(rollout, since);
  if (error.empty()) return ApiFailure::none;
  if (names_any(error, "401 403 unauthorized")) return ApiFailure::authentication;
  return names_any(error, "429 usage_limit rate_limit") ? ApiFailure::rate_limit
                                                        : ApiFailure::other;
}

bool last_turn_met_server_error(const File& rollout, Time since) {
  return names_any(last_turn_error(rollout, since),
                   "server_error overloaded stream_disconnected \"http_status_code\":5");
}

}  // namespace belay::codex
