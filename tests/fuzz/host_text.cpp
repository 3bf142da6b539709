// What comes from a host: commands, replies, payloads and transcripts.
#include "evidence/checks.hpp"
#include "evidence/claims.hpp"
#include "hosts/host.hpp"
#include "hosts/protocol.hpp"
#include "hosts/usage.hpp"
#include "readers.hpp"
#include "rules/policy.hpp"
#include "state/redact.hpp"
#include "text/analyser.hpp"
#include "text/prose.hpp"
#include "util/line_scan.hpp"

namespace belay::fuzz {
namespace {

void judge(const ToolCall& tool) {
  static const Project project{"/nowhere/repo", "/nowhere/repo", "/nowhere/repo/.git",
                               "/nowhere/repo/.git", "id"};
  static const Config config{.rules = {.custom = {{.match = "Bash(rm -rf *)", .action = "ask"},
                                                  {.match = "Edit(src/**)", .action = "ask"},
                                                  {.match = "Bash(make *)", .action = "allow"}}}};
  const belay::shell::Script script = belay::shell::parse(tool.command, project.root);
  const Scope scope{config, project, "", false,
                    [](const Process&) { return Finished{.status = 1}; }};
  std::ignore = Policy(tool, script, project.root, scope).decide();
  for (const belay::shell::Command& command : script.commands) check_kinds(command);
}

void check_line_scans(const File& file) {
  Strings forward;
  scan_lines_forward(file, 0, file.size(), [&](std::optional<std::string_view> line) {
    if (line && !line->empty()) forward.emplace_back(*line);
  });
  scan_lines_backward(file, [&](std::string_view line) {
    require(!forward.empty() && forward.back() == line);
    forward.pop_back();
    return false;
  });
  require(forward.empty());
}

}  // namespace

void shell(std::string_view input) {
  judge({.kind = ToolKind::shell, .name = "Bash", .command = std::string(input)});
}

void reply(std::string_view input) {
  read_claims(input);
  closing_question(input);
  analyse(own_words(input, 2000));
  require(redacted_excerpt(input, 100).size() <= 100);
}

void payload(std::string_view input) {
  for (const Host& host : all_hosts()) {
    const Event event = host.protocol().read_event(JsonObject(input));
    judge(event.tool);
    const std::string output = host.protocol().write_verdict(
        event, {.action = Action::block, .reason = event.prompt, .to_user = event.reply});
    require(output.empty() || JsonObject(output).fault() == JsonFault::none);
  }
}

void transcript(std::string_view input) {
  const std::string path = save("transcript.jsonl", input);
  const File file = File::open_to_read(path).value().value();
  check_line_scans(file);
  for (const Host& host : all_hosts()) {
    std::ignore = host.protocol().read_context(file, 0);
    host.protocol().transcript_reader()->read(
        file, 0, file.size(), [](const Event& event) { std::ignore = event.tool.output.text(); });
    for (const CallUsage& call : host.usage_reader().read({path, file, 0, file.size()}).calls)
      require(call.tokens.all_input() >= 0 && call.tokens.output >= 0);
  }
}

}  // namespace belay::fuzz
