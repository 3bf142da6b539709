#include "hosts/headless.hpp"

#include "hosts/codex/codex.hpp"
#include "hosts/codex/rollout.hpp"
#include "hosts/hook_entries.hpp"
#include "hosts/hook_json.hpp"
#include "util/child.hpp"
#include "util/files.hpp"
#include "util/json_writer.hpp"

namespace belay::codex {
namespace {

/// Only Codex can tell whether a recorded trust is for a hook's present text.
Result<> ask_whether_trusted(const std::string& program, const Project& project) {
  const std::string requests =
      R"({"id":1,"method":"initialize","params":{"clientInfo":{"name":"belay","version":"1"}}})"
      "\n{\"method\":\"initialized\"}\n" +
      fmt::format(R"({{"id":2,"method":"hooks/list","params":{{"cwds":[{}]}}}})",
                  to_json(project.root)) +
      "\n";
  std::string answer;
  const Stopwatch waited;
  const auto status = follow(
      {{program, "app-server"}, project.root},
      {.input = requests,
       .shows_errors = false,
       .on_line =
           [&](std::string_view line) {
             if (JsonView(line)["id"].integer() == 2) answer = line;
           },
       .has_had_enough = [&] { return !answer.empty() || waited.milliseconds() > 30 * k_second; }});
  if (!status) return pass_on(status);

  const std::string_view ours =
      has_own_hooks(wiring()) ? " hook --host codex" : "belay hook --plugin";
  bool has_ours = false;
  for (const JsonView folder : JsonView(answer)["result"]["data"].items()) {
    for (const JsonView hook : folder["hooks"].items()) {
      if (!hook["command"].text().ends_with(ours)) continue;
      has_ours = true;
      if (hook["trustStatus"].is("trusted") || hook["isManaged"].is_true()) continue;
      return fail("Codex skips belay's {} hook, which is {}. Review it in /hooks",
                  hook["eventName"].text(), hook["trustStatus"].text());
    }
  }
  if (has_ours) return {};
  return fail("`codex app-server` lists no hook of belay's. Run `belay init`, then see /hooks");
}

/// Codex has no record of a refusal but the words in the call's output.
void note_refusal(const JsonObject& call, Ledger& ledger) {
  // A script prints a command's result as JSON, which has to come apart into lines.
  const std::string output = replace_all(text_in(call["output"]), "\\n", "\n");
  for (const std::string_view line : split(output, "\n\"")) {
    for (const char* sign : {": Read-only file system", "patch rejected", "rejected by user",
                             "approval request failed"}) {
      if (contains(line, sign)) ledger.deny(call["call_id"].text(), line);
    }
  }
}

void read_rollout(const std::string& path, const std::string& session, Ledger& ledger) {
  ledger.read_new_lines(path, [&](std::string_view line) {
    const JsonObject row(line);
    const JsonObject payload = row["payload"].object();
    if (row["type"].is("token_usage_record") && payload["session_id"].is(session)) {
      ledger.count(payload["response_id"].text(), "total",
                   payload["usage"]["total_tokens"].integer().value_or(0));
    } else if (path.ends_with(session + ".jsonl") && payload["output"].exists()) {
      note_refusal(payload, ledger);
    }
  });
}

class CodexHeadless final : public Headless {
 public:
  [[nodiscard]] Result<> check_flags(const Flags& flags) const override {
    if (!chooses_sandbox(flags)) {
      return fail(
          "--unattended needs a permission mode, since nobody can answer a prompt. Add one, such "
          "as `-s workspace-write`");
    }
    return refuse_unattended(flags, "-C --cd --cloud --ephemeral --remote",
                             "belay starts the sessions here and reads their records itself");
  }

  [[nodiscard]] Result<> check_hooks(const std::string& program, const Project& project,
                                     const Flags& flags) const override {
    if (is_in(Flag{"--disable", {"hooks"}}, flags) ||
        is_in(Flag{"--disable", {"hooks"}, true}, flags))
      return fail("`--disable hooks` keeps belay's hooks from running. Drop it");
    if (find_flag(flags, "--dangerously-bypass-hook-trust") != nullptr)
      return check_wired(project, false);
    return check_wired(project, true).and_then([&] {
      return ask_whether_trusted(program, project);
    });
  }

  [[nodiscard]] Strings words(Flags flags, const std::string& session,
                              const std::string& task) const override {
    const auto own = std::stable_partition(flags.begin(), flags.end(), [](const Flag& flag) {
      return is_listed(flag.name, "-a --ask-for-approval --no-alt-screen --no-daemon --search");
    });
    flags.insert(own, {"exec"});
    // After the user's flags, so that a variadic one cannot swallow `resume`.
    flags.push_back({"--json"});
    if (!session.empty()) flags.push_back({"resume", {session}});
    return host_words(flags, task);
  }

  void read_output(std::string_view line, RunReport& report, Ledger&) const override {
    const JsonObject row(line);
    if (row["type"].is("thread.started")) report.session = row["thread_id"].text();
    if (row["item"]["type"].is("agent_message")) report.last_reply = row["item"]["text"].text();
    if (row["type"].is("turn.failed")) report.error = row["error"]["message"].text();
  }

  void read_transcripts(RunReport& report, Ledger& ledger) const override {
    // A subagent's rollout has a name of its own, so every recent one is a candidate.
    for (Time day = ledger.opened() - k_day; day < now() + k_day; day += k_day) {
      for (const std::string& path :
           list_folder(home_folder() + format_time(day, "/sessions/%Y/%m/%d"))) {
        const auto info = file_info(path);
        if (!info || info->modified() + k_second < report.started) continue;
        const auto rollout = File::open_to_read(path);
        if (!rollout || !*rollout) continue;
        const std::string header = first_line(**rollout);
        if (!contains(header, report.session)) continue;
        read_rollout(path, report.session, ledger);
        if (report.error.empty() || !path.ends_with(report.session + ".jsonl")) continue;
        report.failure = last_turn_failure(**rollout, report.started);
        report.is_server_error = last_turn_met_server_error(**rollout, report.started);
      }
    }
  }

  [[nodiscard]] ApiFailure unreported_failure(const std::string& session,
                                              Time since) const override {
    // A rollout is filed under the day on which its session began.
    for (Time day = now() + k_day; day > now() - 30 * k_day; day -= k_day) {
      for (const std::string& path :
           list_folder(home_folder() + format_time(day, "/sessions/%Y/%m/%d"))) {
        if (!path.ends_with("-" + session + ".jsonl")) continue;
        const auto rollout = File::open_to_read(path);
        return rollout && *rollout ? last_turn_failure(**rollout, since) : ApiFailure::none;
      }
    }
    return ApiFailure::none;
  }
};

}  // namespace

const Headless& headless() {
  static const CodexHeadless instance;
  return instance;
}

}  // namespace belay::codex
