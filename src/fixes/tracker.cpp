#include "fixes/tracker.hpp"

#include "evidence/checks.hpp"
#include "fixes/causes.hpp"
#include "fixes/invocation.hpp"
#include "fixes/signature.hpp"
#include "fixes/steps.hpp"
#include "util/paths.hpp"

namespace belay::fixes {
namespace {

using shell::Command;

constexpr std::size_t k_failures_tracked = 6;
/// Past either, nobody can tell which change was the fix.
constexpr std::size_t k_most_steps = 12;
constexpr std::int64_t k_oldest = 40;

/// The command that a line is run for: the one that its error names, or else the last at work.
const Command* subject_of(const shell::Script& script, const std::optional<ErrorSign>& error) {
  const Command* subject = nullptr;
  for (const Command& command : script.commands) {
    if (command.program.empty()) continue;
    if (error && error->cause == k_missing_command &&
        is_in(command.program, split(error->line, " :/")) && !is_listed(command.program, "sh bash"))
      return &command;
    const bool asks_outside = is_listed(command.program, "git gh curl");
    if (!only_looks(command) || (subject == nullptr && asks_outside)) subject = &command;
  }
  return subject;
}

class Tracker {
 public:
  Tracker(std::vector<OpenFailure>& open, const Event& event, const shell::Script& script,
          const std::string& root)
      : open_(open), event_(event), script_(script), root_(root) {}

  Observed run() {
    if (event_.tool.kind == ToolKind::shell) see_line();
    if (event_.tool.kind == ToolKind::edit && event_.tool.outcome == Outcome::passed) {
      for (const std::string& path : open_.empty() ? Strings() : event_.tool.paths)
        add_step(step_of_edit(is_within(path, root_) ? path : resolve_links(path), root_));
    }
    std::erase_if(open_, [&](OpenFailure& failure) {
      if (has_changed_) ++failure.age;
      return failure.steps.size() > k_most_steps || failure.age > k_oldest;
    });
    return std::move(observed_);
  }

 private:
  void see_line() {
    const Outcome outcome = event_.tool.outcome;
    if (outcome == Outcome::unknown ||
        (outcome == Outcome::failed && was_not_run(event_.tool.output.raw())))
      return;
    const Command* subject = subject_of(script_, std::nullopt);
    const bool has_failed = judge_output(subject);
    if (has_failed) subject = subject_of(script_, observed_.error);
    if (subject == nullptr) observed_.error.reset();
    if (open_.empty() && !observed_.error) return;

    for (const Command& command : script_.commands) {
      if (has_failed && &command == subject) return see_failure(command);
      const bool is_swallowed = !command.decides_status && &command != &script_.commands.back() &&
                                is_listed((&command + 1)->program, "true :");
      if (!has_failed && outcome == Outcome::passed && !is_swallowed) see_pass(command);
      if (!open_.empty()) add_step(step_of_command(command, script_, root_));
    }
  }

  /// Whether the line has failed, be its status hidden or not.
  bool judge_output(const Command* subject) {
    if (event_.tool.outcome == Outcome::failed) {
      observed_.error = read_error(event_.tool.output.text());
      // A search that finds nothing is an answer.
      if (observed_.error && (subject == nullptr || only_looks(*subject)) &&
          (is_doubtful(observed_.error->cause) || observed_.error->cause == k_missing_file))
        observed_.error.reset();
      return true;
    }
    if (subject == nullptr || subject->decides_status || only_looks(*subject) ||
        event_.tool.outcome != Outcome::passed ||
        (open_.empty() && !may_hold_error(event_.tool.output.raw())) || only_asks(*subject))
      return false;
    const std::string whole = event_.tool.output.text();
    const std::string_view end = tail_of(whole, 4000);
    const bool shows_failure = output_shows_failure(end);
    if (!shows_failure && output_shows_success(end)) return false;
    auto error = read_error(end);
    const std::string line = error ? lower_ascii(error->line) : "";
    if (!shows_failure && !contains(line, "error:") && (!error || is_doubtful(error->cause)))
      return false;
    observed_.error = std::move(error);
    return true;
  }

  [[nodiscard]] bool is_about(const OpenFailure& failure, const Command& command,
                              const std::string& key) const {
    const std::string& folder = command.folder;
    return failure.key == key &&
           (folder.empty() || failure.folder.empty() || is_within(folder, failure.folder) ||
            is_within(failure.folder, folder));
  }

  /// A failure remembers what its own line did first, so that repeating the line is a mere retry.
  void add_step(const std::optional<FixStep>& step) {
    if (!step) return;
    has_changed_ = true;
    for (OpenFailure& failure : open_) {
      if (failure.is_overcome || is_in(fingerprint(step->text), failure.manner)) continue;
      const auto same = std::ranges::find(failure.steps, step->text, &FixStep::text);
      if (same == failure.steps.end())
        failure.steps.push_back(*step);
      else
        same->was_in_vain = false;
    }
  }

  /// The steps that count, with the way the command was run if that is new.
  [[nodiscard]] std::vector<FixStep> steps_of(const OpenFailure& failure,
                                              const Command& command) const {
    std::vector<FixStep> steps = failure.steps;
    const bool is_run_anew = std::ranges::any_of(
        manner_of(command), [&](const std::string& part) { return !is_in(part, failure.manner); });
    const bool has_moved =
        command.folder != failure.folder && steps.empty() &&
        (failure.error.cause == k_missing_file || failure.error.cause == k_missing_module);
    if (!failure.is_overcome && (is_run_anew || has_moved)) {
      const bool is_sure = !command.assignments.empty();
      if (is_sure || !is_doubtful(failure.error.cause))
        steps.push_back({"Run it as " + quoted_command(written_out(command), command.folder, root_),
                         is_sure ? FixStep::Kind::setup : FixStep::Kind::other});
    }
    // With nothing after them, they only needed time: a service that was still starting.
    if (!std::ranges::all_of(steps, &FixStep::was_in_vain))
      std::erase_if(steps, [](const FixStep& step) { return step.was_in_vain; });
    return steps;
  }

  void report(const OpenFailure& failure, std::vector<FixStep> steps, std::string proof) {
    if (steps.empty()) return;
    std::string id = fingerprint(failure.call + (proof.empty() ? "failed" : "passed"));
    observed_.attempts.push_back(
        {failure.error, std::move(steps), std::move(proof), std::move(id), event_.session});
  }

  void see_pass(const Command& command) {
    const std::string key = command_key(command);
    std::erase_if(open_, [&](const OpenFailure& failure) {
      if (!is_about(failure, command, key)) return false;
      std::vector<FixStep> steps = steps_of(failure, command);
      if (steps.empty() && command.folder != failure.folder) return false;
      report(failure, std::move(steps),
             quoted_command(written_out(command), command.folder, root_));
      return true;
    });
  }

  void see_failure(const Command& command) {
    const std::string key = command_key(command);
    const auto& error = observed_.error;
    bool is_known = false;
    for (OpenFailure& failure : open_) {
      if (!is_about(failure, command, key)) continue;
      const bool is_same = error && error->slug == failure.error.slug;
      std::vector<FixStep> steps = steps_of(failure, command);
      if (is_same) {
        is_known = true;
        if (!std::ranges::all_of(steps, &FixStep::was_in_vain)) report(failure, steps, "");
        for (FixStep& step : failure.steps) step.was_in_vain = true;
      } else {
        failure.steps = std::move(steps);
      }
      failure.is_overcome = !is_same;
    }
    if (!error || is_known) return;
    OpenFailure failure{.error = *error,
                        .call = fingerprint(event_.session + event_.tool.id),
                        .key = key,
                        .manner = manner_of(command),
                        .folder = command.folder};
    for (const Command* before = script_.commands.data(); before != &command; ++before) {
      const auto step = step_of_command(*before, script_, root_);
      if (step && failure.manner.size() < 40) failure.manner.push_back(fingerprint(step->text));
    }
    if (open_.size() >= k_failures_tracked) open_.erase(open_.begin());
    open_.push_back(std::move(failure));
  }

  std::vector<OpenFailure>& open_;
  const Event& event_;
  const shell::Script& script_;
  const std::string& root_;
  Observed observed_;
  bool has_changed_ = false;
};

}  // namespace

Observed observe(std::vector<OpenFailure>& open, const Event& event, const shell::Script& script,
                 const std::string& root) {
  return Tracker(open, event, script, root).run();
}

}  // namespace belay::fixes
