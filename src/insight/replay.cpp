#include "insight/replay.hpp"

#include "engine/facts.hpp"
#include "engine/panel.hpp"
#include "hosts/protocol.hpp"
#include "state/redact.hpp"
#include "state/session_project.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

constexpr std::string_view k_rules_that_ask_git =
    "reset-hard clean discard-paths force-switch stash-drop branch-delete worktree-remove "
    "delete-work history-purge";

/// The host as the transcript shows it, not as today's environment does.
class PastHost final : public HostProbe {
 public:
  explicit PastHost(const Protocol& host) : host_(host) {}

  [[nodiscard]] bool is_headless(const Event&) const override { return false; }
  [[nodiscard]] bool can_write(const Event& event) const override {
    return event.permission_mode != "plan";
  }
  [[nodiscard]] bool can_ask() const override { return host_.can_ask(); }
  [[nodiscard]] EventKind allows_at() const override { return EventKind::before_tool; }
  [[nodiscard]] std::string loaded_instructions(const Project&) const override { return {}; }
  [[nodiscard]] Strings missing_mcp_servers(const Project&, const Strings&) const override {
    return {};
  }
  [[nodiscard]] std::optional<std::string> text_before(const Event&, const std::string&,
                                                       std::string_view) const override {
    return {};
  }

 private:
  const Protocol& host_;
};

class Replayer {
 public:
  Replayer(const Protocol& host, const Config& config, const std::string& profile)
      : host_(host), config_(config), session_{.purpose = {profile}} {
    for (const std::string_view guard : split(k_guards_not_replayed)) left_out_.emplace_back(guard);
  }

  Replayed run(const File& file) {
    reader_->read(file, 0, file.size(), [&](const Event& event) { see(event); });
    replayed_.skipped_lines = reader_->skipped;
    return std::move(replayed_);
  }

 private:
  void see(const Event& event) {
    if (project_.root.empty() || !is_within(event.folder, project_.root))
      follow_past_directory(project_, event.folder.starts_with('/') ? event.folder : "/unknown");
    take_past_context(session_.facts.context, event,
                      {reader_->context_tokens, reader_->context_window}, project_, host_);
    if (event.kind == EventKind::after_tool) {
      Event before = event;
      before.kind = EventKind::before_tool;
      before.name = "PreToolUse";
      judge(before);
    }
    judge(event);
  }

  void judge(const Event& event) {
    CallLog unwritten;
    const Setting setting{probe_, project_, config_, no_memory_, left_out_};
    Panel panel(event, setting, unwritten);
    // A rule's question gets no answer. Anything else is taken to have gone well, with no output.
    while (auto request = panel.ask(session_, nullptr))
      panel.answer(*request, {.status = request->binding ? 127 : 0});
    // The model of that day was never asked for a note, and cannot be blamed for writing none.
    session_.brake.awaits_note = false;
    ++replayed_.events;
    for (const Ruling& ruling : panel.rulings) {
      const Verdict& verdict = ruling.verdict;
      if (verdict.why.empty()) continue;
      const std::string about = event.kind == EventKind::prompt && ruling.guard == "topic"
                                    ? ": " + redacted_excerpt(event.prompt, 100)
                                    : "";
      replayed_.interventions.push_back(
          {reader_->line, event.time, event.name, std::string(ruling.guard), verdict.action,
           redacted_excerpt(verdict.why, 500) + about,
           !verdict.rules.empty() && is_listed(verdict.rules[0], k_rules_that_ask_git)});
    }
  }

  const Protocol& host_;
  const Config& config_;
  Session session_;
  PastHost probe_{host_};
  std::unique_ptr<TranscriptReader> reader_ = host_.transcript_reader();
  Project project_;
  memory::Digest no_memory_;
  Strings left_out_;
  Replayed replayed_;
};

}  // namespace

Result<Replayed> replay(const TranscriptFile& file, const Config& config,
                        const std::string& profile) {
  const auto opened = File::open_to_read(file.path);
  if (!opened) return pass_on(opened);
  if (!*opened) return Replayed();
  return Replayer(file.host->protocol(), config, profile).run(**opened);
}

}  // namespace belay
