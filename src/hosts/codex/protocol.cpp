#include "hosts/protocol.hpp"

#include "hosts/codex/codex.hpp"
#include "hosts/codex/mcp_servers.hpp"
#include "hosts/codex/patch.hpp"
#include "hosts/codex/rollout.hpp"
#include "hosts/codex/transcript.hpp"
#include "hosts/hook_json.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"
#include "util/toml.hpp"

namespace belay::codex {
namespace {

/// As Codex reports it: 95% of the default model's window.
constexpr std::int64_t k_default_window = 258'400;

Strings patched_paths(std::string_view patch, std::string_view folder) {
  Strings paths;
  for (auto at = patch.find("*** "); at != std::string_view::npos;
       at = patch.find("*** ", at + 1)) {
    if (at > 0 && patch[at - 1] != '\n') continue;
    const std::string_view line = patch.substr(at, patch.find('\n', at) - at);
    for (const char* header :
         {"*** Add File:", "*** Update File:", "*** Move to:", "*** Delete File:"}) {
      if (const auto path = after_prefix(line, header)) paths.push_back(path_from(folder, *path));
    }
  }
  return paths;
}

std::int64_t configured_limit(const Project& project) {
  if (const auto limit = to_integer(env(k_limit_variable))) return *limit;
  for (const std::string& path : {project.root + "/.codex/config.toml", config_file()}) {
    const std::string text = read_or_empty(path);
    if (!contains(text, k_limit_setting)) continue;
    const toml::parse_result config = parse_toml(text);
    if (const auto limit = config[k_limit_setting].value<std::int64_t>()) return *limit;
  }
  return 0;
}

/// What `read` finds in the session's rollout, or the zero value if there is none.
template <typename Read>
auto from_rollout(const Event& event, Read read) {
  const auto rollout = File::open_to_read(event.transcript);
  return rollout && *rollout ? read(**rollout) : decltype(read(**rollout))();
}

void read_outcome(Event& event, const JsonObject& payload) {
  ToolCall& tool = event.tool;
  tool.output = payload["tool_response"];
  tool.outcome = tool.kind != ToolKind::shell ? Outcome::passed
                                              : from_rollout(event, [&](const File& rollout) {
                                                  return command_outcome(rollout, tool.id);
                                                });
}

class CodexProtocol final : public Protocol {
 public:
  [[nodiscard]] bool recognises(const JsonObject& payload) const override {
    const JsonView transcript = payload["transcript_path"];
    return payload["turn_id"].exists() || transcript.raw() == "null" ||
           name_of(transcript.text()).starts_with("rollout-");
  }

  [[nodiscard]] Event read_event(const JsonObject& payload) const override {
    Event event = read_shared_fields(payload, "codex");
    if (event.tool.name == "apply_patch") {
      event.tool.kind = ToolKind::edit;
      event.tool.paths = patched_paths(event.tool.input["command"].text(), event.folder);
    }
    event.tool.may_fail_silently =
        event.tool.kind == ToolKind::edit || event.tool.kind == ToolKind::mcp;
    event.tool.accepts_unchecked_input = event.tool.kind == ToolKind::shell;
    if (event.kind == EventKind::after_tool) read_outcome(event, payload);
    return event;
  }

  [[nodiscard]] std::optional<std::string> text_before(const Event& event, const std::string& path,
                                                       std::string_view text_now) const override {
    return undo_patch(event.tool.input["command"].text(), event.folder, path, text_now);
  }

  [[nodiscard]] std::string write_verdict(const Event& event,
                                          const Verdict& verdict) const override {
    JsonWriter specific;
    if (event.kind == allows_at() && verdict.action == Action::allow)
      specific.add("decision", JsonWriter().add("behavior", "allow"));
    return write_shared_output(event, verdict, specific);
  }

  [[nodiscard]] std::optional<ContextReading> read_context(const File& transcript,
                                                           std::int64_t floor) const override {
    return latest_context(transcript, floor);
  }

  [[nodiscard]] std::int64_t compaction_point(const Project& project,
                                              std::int64_t window) const override {
    const std::int64_t limit = configured_limit(project);
    return std::min(limit > 0 ? limit : INT64_MAX, latest_compaction_point(window));
  }

  [[nodiscard]] std::int64_t latest_compaction_point(std::int64_t window) const override {
    // Codex reports 95% of the model's window and compacts at 90% of it.
    return (window > 0 ? window : k_default_window) / 95 * 90;
  }

  [[nodiscard]] bool is_headless(const Event& event) const override {
    // Only `exec --ephemeral` has no rollout.
    return event.transcript.empty() || from_rollout(event, is_exec_session);
  }

  [[nodiscard]] Strings transcript_folders() const override {
    return {home_folder() + "/sessions", home_folder() + "/archived_sessions"};
  }

  [[nodiscard]] bool wrote_transcript(std::string_view name,
                                      std::string_view start) const override {
    return name.starts_with("rollout-") || contains(start, "\"payload\"");
  }

  [[nodiscard]] std::unique_ptr<TranscriptReader> transcript_reader() const override {
    return codex::transcript_reader();
  }

  [[nodiscard]] std::string loaded_instructions(const Project& project) const override {
    std::string text;
    for (const std::string& path : instruction_files(project)) text += read_or_empty(path);
    return text;
  }

  [[nodiscard]] Strings missing_mcp_servers(const Project& project,
                                            const Strings& wanted) const override {
    Strings missing = wanted;
    for (const std::string& path : {config_file(), project.root + "/.codex/config.toml"}) {
      for (const std::string& name : servers_in(path)) std::erase(missing, name);
    }
    return missing;
  }

  [[nodiscard]] bool can_ask() const override { return false; }
  [[nodiscard]] EventKind allows_at() const override { return EventKind::permission_request; }

  [[nodiscard]] bool can_write(const Event& event) const override {
    return !from_rollout(event, is_read_only_turn);
  }

  [[nodiscard]] ApiFailure api_failure(const Event& event, Time since) const override {
    // A failed turn has no event of its own, so the next one between turns has to look.
    if (!event.tool.name.empty() || event.kind == EventKind::stop) return ApiFailure::none;
    return from_rollout(event,
                        [&](const File& rollout) { return last_turn_failure(rollout, since); });
  }

  [[nodiscard]] std::optional<CallEnding> find_ending(const Event& event,
                                                      const OpenCall& call) const override {
    return from_rollout(event,
                        [&](const File& rollout) { return find_call_ending(rollout, call); });
  }
};

}  // namespace

const Protocol& protocol() {
  static const CodexProtocol instance;
  return instance;
}

}  // namespace belay::codex
