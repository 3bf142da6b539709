#include "launch/unattended.hpp"

#include "hosts/headless.hpp"
#include "launch/resume.hpp"
#include "launch/test_files.hpp"
#include "state/handoffs.hpp"
#include "state/journal.hpp"
#include "state/loops.hpp"
#include "state/project_identity.hpp"
#include "state/redact.hpp"
#include "state/sessions.hpp"
#include "util/child.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

constexpr Time k_first_wait = 2 * k_second;
constexpr Time k_longest_wait = 15 * k_minute;
/// Outlasts the five-hour window of a subscription.
constexpr Time k_patience_without_cap = 6 * k_hour;

class UnattendedRun {
 public:
  UnattendedRun(LaunchRequest request, Loop loop, const Config& config, Caps caps,
                const Narrator& narrate)
      : request_(std::move(request)),
        first_task_(request_.task),
        loop_(std::move(loop)),
        config_(config),
        caps_(caps),
        narrate_(narrate),
        host_(request_.host->headless()) {}

  RunSummary run() && {
    const TestFiles tests(request_.project);
    catch_interrupts();
    while (!must_stop()) {
      const auto status = run_session();
      status ? follow_up(*status) : finish(LoopEnd::other, status.error().message);
    }
    return {.loop = loop_,
            .sessions = sessions_,
            .worktree = request_.project.root,
            .last_reply = report_.last_reply,
            .tokens = ledger_.tokens(),
            .denied = denials(),
            .changed_tests = tests.changes(request_.project)};
  }

 private:
  /// Reads the loop afresh, and changes it unless it has ended meanwhile.
  void update(const std::function<void(Loop&)>& change) {
    auto changed = update_loop(loop_.id, change);
    if (changed) loop_ = std::move(*changed);
    if (!changed) loop_.finish(LoopEnd::other, changed.error().message);
  }

  void finish(LoopEnd how, const std::string& why) {
    update([&](Loop& loop) { loop.finish(how, why); });
  }

  [[nodiscard]] std::string cap_reached() const {
    if (caps_.tokens > 0 && ledger_.tokens() >= caps_.tokens) return "it reached its token cap";
    return caps_.time > 0 && elapsed_.milliseconds() >= caps_.time ? "it reached its time cap" : "";
  }

  bool must_stop() {
    if (loop_.status == LoopStatus::ended) return true;
    const std::int64_t round = loop_.round;
    update([](Loop&) {});
    if (loop_.round > round) narrate_(fmt::format("round {} of {}", loop_.round, loop_.max_rounds));
    if (was_interrupted()) finish(LoopEnd::cancelled, "it was interrupted");
    if (const std::string cap = cap_reached(); !cap.empty()) finish(LoopEnd::other, cap);
    return loop_.status == LoopStatus::ended;
  }

  Result<int> run_session() {
    auto launch = prepare_launch(request_, config_);
    if (!launch) return pass_on(launch);
    report_ = {.started = now()};
    tokens_before_ = ledger_.tokens();
    std::optional<Stopwatch> since_the_end;
    const auto has_had_enough = [&] {
      read_transcripts();
      // A model that is answering has been through the hooks that claim the loop.
      if (!must_stop()) return loop_.status == LoopStatus::unclaimed && has_answered();
      // A loop that its own hook has ended leaves a host that is about to exit.
      if (!since_the_end) since_the_end.emplace();
      return !loop_.told || since_the_end->milliseconds() > 10 * k_second;
    };
    auto status = follow(
        launch->process,
        {.on_line = [&](std::string_view line) { host_.read_output(line, report_, ledger_); },
         .has_had_enough = has_had_enough});
    read_transcripts();
    enter_sessions_worktree();
    return status;
  }

  void read_transcripts() {
    if (report_.session.empty()) return;
    if (!is_in(report_.session, sessions_)) {
      sessions_.push_back(report_.session);
      narrate_(fmt::format("session {}: {}", sessions_.size(), report_.session));
    }
    host_.read_transcripts(report_, ledger_);
  }

  [[nodiscard]] bool has_answered() const { return ledger_.tokens() > tokens_before_; }

  void enter_sessions_worktree() {
    request_.stays_in_folder = true;
    const auto session = load_record<Session>(session_file(report_.session));
    if (!session || session->facts.root.empty()) return;
    const Project worktree = open_project(session->facts.root);
    if (worktree.root == request_.project.root || worktree.id != request_.project.id) return;
    request_.project = worktree;
    request_.folder = worktree.root;
  }

  void follow_up(int status) {
    if (must_stop()) return;
    if (has_answered()) waited_ = 0;
    if (report_.failure == ApiFailure::authentication)
      return finish(LoopEnd::authentication, "the host could not authenticate");
    if (loop_.status == LoopStatus::handed_off) return hand_over();
    std::string exit = fmt::format("{} exited with {}", request_.host->title, status);
    append_part(exit, one_line(redacted_excerpt(report_.error, 300)), ": ");
    if (loop_.status == LoopStatus::unclaimed) {
      return finish(LoopEnd::other,
                    fmt::format("belay's hooks did not run ({}). See `belay status`", exit));
    }
    if (report_.failure == ApiFailure::rate_limit)
      return wait_out("rate limit", LoopEnd::rate_limit);
    if (report_.is_server_error) return wait_out("server error", LoopEnd::other);
    finish(LoopEnd::other, exit);
  }

  void hand_over() {
    update([](Loop& loop) {
      if (loop.round >= loop.max_rounds) return loop.reach_its_limit();
      // Or sessions that fill up at once could follow one another for ever.
      ++loop.round;
      loop.status = LoopStatus::unclaimed;
      loop.is_busy = false;
      loop.active_at = now();
    });
    if (loop_.status == LoopStatus::ended) return;
    request_.resumed_session.clear();
    for (Handoff& handoff : open_handoffs(request_.project)) {
      if (handoff.session != loop_.session) continue;
      handoff.resumed = true;
      if (const auto marked = record_handoff(request_.project, handoff); !marked)
        narrate_(marked.error().message);
      request_.task = resume_task(request_.project, handoff);
      request_.folder = request_.project.root;
      request_.handoff_note = handoff.note;
      return narrate_("handed off in " + relative_to(handoff.note, request_.project.root));
    }
    request_.task = first_task_;
    narrate_("the context is full and no note was written, so the task starts afresh");
  }

  void wait_out(std::string_view trouble, LoopEnd end) {
    if (caps_.time == 0 && waited_ >= k_patience_without_cap)
      return finish(end, fmt::format("the {} lasted for six hours", trouble));
    const Time wait = std::clamp(waited_, k_first_wait, k_longest_wait);
    waited_ += wait;
    narrate_(fmt::format("{}: waiting {} s", trouble, wait / k_second));
    for (const Stopwatch spent; spent.milliseconds() < wait && !must_stop();) sleep_for(100);
    update([](Loop& loop) {
      loop.active_at = now();
      loop.briefed = false;
    });
    request_.resumed_session = loop_.session;
    request_.task = fmt::format("A {} interrupted you. Go on where you left off.", trouble);
  }

  [[nodiscard]] Strings denials() const {
    Strings denied;
    for (const JournalEntry& entry : latest_journal_entries(request_.project.id, SIZE_MAX)) {
      if (is_in(entry.session, sessions_) && is_listed(entry.event, k_denying_events) &&
          is_listed(entry.decision, "blocked asked")) {
        denied.insert(denied.begin(), fmt::format("belay ({}): {}", entry.guard, entry.reason));
      }
    }
    for (const std::string& denial : ledger_.denials())
      denied.push_back(fmt::format("{}: {}", request_.host->title, denial));
    return denied;
  }

  LaunchRequest request_;
  std::string first_task_;
  Loop loop_;
  const Config& config_;
  Caps caps_;
  const Narrator& narrate_;
  const Headless& host_;
  Stopwatch elapsed_;
  Ledger ledger_{now()};
  Strings sessions_;
  RunReport report_;
  std::int64_t tokens_before_ = 0;
  /// For the API, since the model last answered.
  Time waited_ = 0;
};

}  // namespace

Result<> check_unattended(const LaunchRequest& request, const Config& config,
                          const std::string& program) {
  const Headless& host = request.host->headless();
  const Flags& flags = request.line.host_flags;
  if (auto stated = host.check_flags(flags); !stated || request.line.has("--dry-run"))
    return stated;
  if (auto live = check_loop_guard(config, request.project); !live) return live;
  return host.check_hooks(program, request.project, flags);
}

RunSummary run_unattended(LaunchRequest request, const Loop& loop, const Config& config, Caps caps,
                          const Narrator& narrate) {
  return UnattendedRun(std::move(request), loop, config, caps, narrate).run();
}

}  // namespace belay
