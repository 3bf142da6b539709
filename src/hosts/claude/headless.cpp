#include "hosts/headless.hpp"

#include "hosts/claude/claude.hpp"
#include "hosts/wiring.hpp"
#include "util/files.hpp"

namespace belay::claude {
namespace {

void count_replies(const std::string& transcript, Ledger& ledger) {
  ledger.read_new_lines(transcript, [&](std::string_view line) {
    if (!contains(line, "\"usage\"")) return;
    const JsonObject row(line);
    if (!row["type"].is("assistant")) return;
    const JsonObject message = row["message"].object();
    const JsonObject usage = message["usage"].object();
    for (const char* kind : {"input_tokens", "cache_creation_input_tokens",
                             "cache_read_input_tokens", "output_tokens"}) {
      ledger.count(message["id"].text(), kind, usage[kind].integer().value_or(0));
    }
  });
}

void count_replies_below(const std::string& folder, int depth, Ledger& ledger) {
  for (const std::string& path : list_folder(folder)) {
    if (path.ends_with(".jsonl")) {
      count_replies(path, ledger);
    } else if (depth > 0) {
      count_replies_below(path, depth - 1, ledger);
    }
  }
}

void read_result(const JsonObject& result, RunReport& report, Ledger& ledger) {
  for (const JsonView denial : result["permission_denials"].items()) {
    const JsonObject input = denial["tool_input"].object();
    ledger.deny(denial["tool_use_id"].text(),
                fmt::format("{} {}{}", denial["tool_name"].text(), input["command"].text(),
                            input["file_path"].text()));
  }
  // The subtype is "success" even after an API error.
  if (!result["is_error"].is_true()) {
    report.failure = ApiFailure::none;
    report.is_server_error = false;
    report.last_reply = result["result"].text();
    return;
  }
  const std::int64_t status = result["api_error_status"].integer().value_or(0);
  if (status == 401 || status == 403) report.failure = ApiFailure::authentication;
  if (status == 429) report.failure = ApiFailure::rate_limit;
  if (status >= 500) report.is_server_error = true;
  report.error = result[result["result"].exists() ? "result" : "subtype"].text();
}

/// Claude Code lists a hook's denials with its own, and only the call's result tells them apart.
void note_belays_denials(const JsonObject& row, Ledger& ledger) {
  for (const JsonView part : row["message"]["content"].items()) {
    if (!part["is_error"].is_true()) continue;
    const std::string text = part["content"].text();
    if (text.starts_with("belay") || (text.starts_with("PreToolUse:") && contains(text, ": belay")))
      ledger.deny_as_belay(part["tool_use_id"].text());
  }
}

class ClaudeHeadless final : public Headless {
 public:
  [[nodiscard]] Result<> check_flags(const Flags& flags) const override {
    if (find_flag(flags, "--permission-mode --dangerously-skip-permissions") == nullptr) {
      return fail(
          "--unattended needs a permission mode, since nobody can answer a prompt. Add one, such "
          "as `--permission-mode acceptEdits`");
    }
    return refuse_unattended(flags,
                             "--bg --background --cloud -c --continue --fork-session --from-pr "
                             "--input-format --no-session-persistence --output-format -r --resume "
                             "--session-id --teleport --tmux",
                             "belay starts the sessions and reads their records itself");
  }

  [[nodiscard]] Result<> check_hooks(const std::string&, const Project& project,
                                     const Flags& flags) const override {
    const Flag* sources = find_flag(flags, "--setting-sources");
    if (sources != nullptr && !contains(sources->value(), "user"))
      return fail("--setting-sources leaves out `user`, where belay's hooks are. Add it");
    return refuse_unattended(flags, "--bare --safe-mode", "it switches the hooks off")
        .and_then([&] { return wiring().check(project); });
  }

  [[nodiscard]] Strings words(Flags flags, const std::string& session,
                              const std::string& task) const override {
    flags.insert(flags.end(), {{"-p"}, {"--output-format", {"stream-json"}}, {"--verbose"}});
    if (!session.empty()) flags.push_back({"--resume", {session}});
    return host_words(flags, task);
  }

  void read_output(std::string_view line, RunReport& report, Ledger& ledger) const override {
    const JsonObject row(line);
    if (row["subtype"].is("init")) report.session = row["session_id"].text();
    if (row["subtype"].is("permission_denied"))
      ledger.deny(row["tool_use_id"].text(), row["message"].text());
    // A missing login has no HTTP status.
    if (row["type"].is("assistant") && !row["parent_tool_use_id"].exists()) {
      report.failure = classify_api_error(row["error"]);
      report.is_server_error = is_listed(row["error"].text(), "server_error overloaded");
    }
    if (row["type"].is("user")) note_belays_denials(row, ledger);
    if (row["type"].is("result")) read_result(row, report, ledger);
  }

  void read_transcripts(RunReport& report, Ledger& ledger) const override {
    for (const std::string& project : list_folder(home_folder() + "/projects")) {
      const std::string session = project + "/" + report.session;
      if (!exists(session + ".jsonl")) continue;
      count_replies(session + ".jsonl", ledger);
      count_replies_below(session + "/subagents", 4, ledger);
    }
  }
};

}  // namespace

const Headless& headless() {
  static const ClaudeHeadless instance;
  return instance;
}

}  // namespace belay::claude
