#include <set>

#include "hosts/headless.hpp"
#include "hosts/hook_entries.hpp"
#include "hosts/host.hpp"
#include "hosts/launcher.hpp"
#include "insight/doctor.hpp"
#include "util/files.hpp"
#include "util/json_writer.hpp"

namespace belay {
namespace {

constexpr std::string_view k_scratch_config =
    "[profiles.one]\nkeywords = [\"apple\"]\n[profiles.two]\nkeywords = [\"river\", "
    "\"bridge\"]\n[topic]\nheadless = true\n";

class Bench {
 public:
  explicit Bench(std::string folder) : folder_(std::move(folder)) {}

  Result<std::string> feed(const Strings& argv, std::string_view input) const {
    const RunOptions options{.time_limit = 10 * k_second, .input_file = folder_ + "/input"};
    const Process process{
        argv,
        folder_,
        {{"BELAY_HOME", folder_}, {"BELAY_PROFILE", "one"}, {"BELAY_OFF", ""}, {"BELAY_LOOP", ""}}};
    const auto finished = write_atomically(folder_ + "/config/config.toml", k_scratch_config)
                              .and_then([&] { return write_atomically(options.input_file, input); })
                              .and_then([&] { return run(process, options); });
    if (!finished) return pass_on(finished);
    if (finished->succeeded()) return finished->output;
    return fail("`{}` {}: {}. Run `belay init`", argv.back(),
                finished->timed_out ? "hangs" : fmt::format("exits with {}", finished->status),
                shorten(one_line(finished->output), 200));
  }

  /// The text is the prompt, or the command that a tool call would run. Nothing runs it.
  Result<std::string> send(const HookEntry& hook, std::string_view text) {
    JsonWriter payload;
    payload.add("session_id", fmt::format("doctor-{}", ++calls_))
        .add("transcript_path", folder_ + "/none")
        .add("cwd", folder_)
        .add("hook_event_name", hook.event)
        .add("prompt", text)
        .add("tool_name", "Bash")
        .add("tool_input", JsonWriter().add("command", text));
    return feed(hook.argv, payload.text());
  }

  [[nodiscard]] bool has_seen_last_call() const {
    return exists(fmt::format("{}/state/sessions/doctor-{}.json", folder_, calls_));
  }

 private:
  std::string folder_;
  int calls_ = 0;
};

Result<> try_hook(const HookEntry& hook, Bench& bench) {
  const auto passed = bench.send(hook, "git status");
  if (!passed) return pass_on(passed);
  if (!passed->empty() || !bench.has_seen_last_call()) {
    return fail("the {} hook {}. Run `belay init`", hook.event,
                passed->empty()
                    ? "never reaches belay"
                    : "answers harmless input with: " + shorten(one_line(*passed), 200));
  }
  if (!is_listed(hook.event, "PreToolUse UserPromptSubmit")) return {};
  const auto blocked = bench.send(
      hook, hook.event == "PreToolUse" ? "git push --force" : "Build a bridge over the river");
  if (!blocked) return pass_on(blocked);
  const JsonObject answer(*blocked);
  if (answer["decision"].is("block") ||
      answer["hookSpecificOutput"]["permissionDecision"].is("deny"))
    return {};
  return fail("the {} hook lets through what it must block. Run `belay init`", hook.event);
}

Result<std::string> try_hooks(const Host& host, const Project& project, Bench& bench) {
  const auto file = read_file(host.wiring().files().front().path).and_then(open_hook_file);
  if (!file) return fail("{}. Fix it, then run `belay init`", file.error().message);
  std::vector<HookEntry> hooks = find_our_hooks(*file, {.program = stable_program()});
  if (hooks.empty() && host.wiring().has_plugin(project))
    hooks = plugin_hooks(host.wiring().events());
  std::set<std::string> events;
  for (const HookEntry& hook : hooks) {
    if (!events.insert(hook.event).second || !hook.sees_every_call) {
      return fail("the {} hook {}. Run `belay init`", hook.event,
                  hook.sees_every_call ? "is wired twice" : "does not see every call");
    }
    if (auto tried = try_hook(hook, bench); !tried) return pass_on(tried);
  }
  if (events.empty()) return fail("there is none to run. Run `belay init`");
  return fmt::format("all {} ran: harmless input passes, and drift and a force push are blocked",
                     events.size());
}

Result<std::string> try_server(const Host& host, const Project& project, const Bench& bench) {
  Strings argv = host.launcher().own_mcp_command(project);
  if (argv.empty() && host.wiring().has_plugin(project)) argv = {"belay", "mcp", "--plugin"};
  if (argv.empty()) return fail("it is not registered. Run `belay init`");
  auto output = bench.feed(
      argv,
      R"({"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"doctor","version":"1"}}})"
      "\n"
      R"({"jsonrpc":"2.0","method":"notifications/initialized"})"
      "\n"
      R"({"jsonrpc":"2.0","id":2,"method":"tools/list"})"
      "\n");
  if (!output) return output;
  const Views replies = split_lines(*output);
  const std::size_t tools =
      replies.size() == 2 ? JsonObject(replies[1])["result"]["tools"].items().size() : 0;
  if (tools == 0 || !JsonObject(replies[0])["result"]["protocolVersion"].exists()) {
    return fail("`{}` does not complete the handshake. Run `belay init`", shell_line(argv));
  }
  return fmt::format("the handshake works, with {} tools", tools);
}

Finding check_version(const Host& host) {
  const std::string subject = fmt::format("{} version", host.title);
  const auto answer = run({{host.program(), "--version"}}, {.with_errors = false});
  if (!answer || !answer->succeeded()) {
    return {Health::failed, subject,
            fmt::format("`{} --version` fails. Install {} again", host.program(), host.title)};
  }
  if (is_in(host.tested_version, split(answer->output)))
    return {Health::ok, subject, fmt::format("{}, as tested", host.tested_version)};
  return {Health::note, subject,
          fmt::format("{}; belay was tested with {}. After a session, `belay status` shows whether "
                      "the hooks ran",
                      shorten(one_line(answer->output), 60), host.tested_version)};
}

/// Whether any part of an installation is there, so that a damaged one still counts as a failure.
bool has_installation(const Host& host, const Project& project) {
  if (is_set_up(host.wiring(), project) || !host.launcher().own_mcp_command(project).empty())
    return true;
  return contains(read_or_empty(host.wiring().files().front().path), "hook --host");
}

}  // namespace

Findings examine_hosts(const Project& project, const std::string& scratch) {
  Findings findings;
  Bench bench(scratch);
  const bool is_any_host_set_up = std::ranges::any_of(
      all_hosts(), [&](const Host& host) { return is_set_up(host.wiring(), project); });
  for (const Host& host : all_hosts()) {
    if (!host.is_installed() && !exists(host.wiring().files().front().path)) continue;
    const auto about = [&](std::string_view part) {
      return fmt::format("{} {}", host.title, part);
    };
    if (is_any_host_set_up && !has_installation(host, project)) {
      findings.push_back({Health::note, about("wiring"),
                          fmt::format("not set up. `belay init --host {}` adds it", host.name)});
      continue;
    }
    findings.push_back(host.is_installed() ? check_version(host)
                                           : Finding{Health::note, about("version"),
                                                     fmt::format("not on PATH; {} names it",
                                                                 host.program_variable)});
    const Result<> wired = host.is_installed()
                               ? host.headless().check_hooks(host.program(), project, {})
                               : host.wiring().check(project);
    findings.push_back(finding_of(
        about("wiring"), wired.map([] { return std::string("the host will run the hooks"); })));
    findings.push_back(finding_of(about("hooks"), try_hooks(host, project, bench)));
    findings.push_back(finding_of(about("MCP server"), try_server(host, project, bench)));
  }
  if (findings.empty())
    findings.push_back({Health::failed, "hosts",
                        "found neither Claude Code nor Codex. Install one, then run `belay init`"});
  return findings;
}

}  // namespace belay
