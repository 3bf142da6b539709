#include "lint/worker.hpp"

#include "lint/cargo.hpp"
#include "lint/checker.hpp"

namespace belay::lint {
namespace {

/// Text that something keeps rewriting would otherwise keep a worker alive.
constexpr int k_max_repeats = 3;

class Worker {
 public:
  Worker(const Check& check, const LintConfig& config)
      : check_(check),
        job_(check.job),
        config_(config),
        time_limit_(config.time_limit * k_second) {}

  /// `duty` is given up under the record's lock, so no request falls between two workers.
  void work(std::optional<File> duty) {
    for (;;) {
      CheckState state;
      {
        auto locked = LockedCheck::open(check_.record);
        if (!locked || !(*locked)->is_due()) return duty.reset();
        state = **locked;
      }
      if (!answer(state)) return;
    }
  }

 private:
  Result<Findings> timed_run(const std::string& text) {
    const Stopwatch stopwatch;
    auto found = run_checker(job_, text, time_limit_);
    if (stopwatch.milliseconds() >= config_.wait * k_second) {
      std::ignore = create_marker(check_.slow_marker());
    } else {
      std::ignore = remove_path(check_.slow_marker());
    }
    return found;
  }

  /// The findings of the text before the edits, unless they are known or cannot be had.
  std::optional<Findings> check_former_text(const CheckState& state) {
    if (job_.reach != Reach::text || state.edits.empty() ||
        !state.edits.front().former_digest.empty())
      return std::nullopt;
    const std::string& text = state.edits.front().former_text;
    // A compiler's findings also depend on headers, which may have changed since.
    const bool is_known = state.stamp == fingerprint(text) &&
                          (job_.tool->kind != Kind::compiler || has_checked_former_);
    if (is_known) return std::nullopt;
    has_checked_former_ = true;
    auto found = text.empty() ? Findings() : timed_run(text);
    return found ? std::optional(std::move(*found)) : std::nullopt;
  }

  Result<> answer(const CheckState& asked) {
    const auto slot = File::lock(job_.home + "/slot", 0600, 4 * time_limit_);
    if (!slot) return pass_on(slot);
    auto former = check_former_text(asked);
    const std::string stamp = job_.stamp();
    const bool is_too_late = asked.edits.empty() && stamp != asked.baseline_stamp;
    auto found = is_too_late ? Findings() : timed_run(read_or_empty(job_.file));

    auto locked = LockedCheck::open(check_.record);
    if (!locked) return pass_on(locked);
    CheckState& state = **locked;
    if (former) {
      state.known = compare(state.known, true, std::move(*former), {});
      state.stamp = fingerprint(asked.edits.front().former_text);
      state.is_exact = true;
    }
    const bool is_current = !is_too_late && stamp == job_.stamp();
    if (!found) {
      state.failure = found.error().message;
      give_up(state, asked);
    } else if (is_current && state.edits.size() == asked.edits.size()) {
      state.known = compare(state.known, state.is_exact, std::move(*found), state.edits);
      state.stamp = stamp;
      state.is_exact = true;
      state.edits.clear();
      state.answered = state.asked;
    } else if (asked.edits.empty() || (state.asked == asked.asked && ++repeats_ == k_max_repeats)) {
      give_up(state, asked);
    }
    return locked->save();
  }

  static void give_up(CheckState& state, const CheckState& asked) {
    state.answered = asked.asked;
    state.is_exact = false;
    if (!state.is_due()) state.edits.clear();
    for (Finding& finding : state.known) finding.is_untold = finding.is_untold && state.is_due();
  }

  const Check& check_;
  const Job& job_;
  const LintConfig& config_;
  Time time_limit_;
  int repeats_ = 0;
  bool has_checked_former_ = false;
};

}  // namespace

void start_worker(const Check& check, const LintConfig& config) {
  const auto work = [&] {
    auto duty = File::lock(check.record + ".worker", 0600, 0);
    if (!duty) return;
    Worker(check, config).work(std::move(*duty));
    if (check.job.tool->kind == Kind::cargo) prune_cargo_targets(check.job);
  };
  if (check.job.tool->kind == Kind::syntax) {
    work();
  } else {
    run_detached(work);
  }
}

}  // namespace belay::lint
