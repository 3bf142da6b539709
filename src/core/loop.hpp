#pragma once

#include <cstdint>
#include <string>

#include "core/facts.hpp"

namespace belay {

constexpr Time k_longest_idle = 2 * k_hour;

enum class LoopStatus : std::uint8_t {
  /// Started by the launcher. The first session to arrive with its id takes it.
  unclaimed,
  active,
  /// Between two items of a plan.
  awaits_approval,
  /// Its session is too full to go on. The one that resumes the handoff takes it.
  handed_off,
  ended,
};

enum class LoopEnd : std::uint8_t {
  none,
  done,
  cancelled,
  authentication,
  rate_limit,
  idle,
  max_rounds,
  stalled,
  question,
  /// Its check could not be run or its plan read, or an unattended run reached a cap.
  other,
  /// The model reported that it cannot do the plan's current item.
  blocked,
};

/// Has its own file, since it outlives a session and is cancelled from outside one.
struct Loop {
  std::string id;
  std::string project;
  /// The owner. While it is unclaimed, the one that handed it off, if any.
  std::string session;
  std::string task;
  /// A shell command from the owner. Without one, the model's marker ends the loop.
  std::string until;
  /// Where `until` runs, relative to the top of the session's worktree.
  std::string folder;
  /// A checklist to work through, and the items that belay has yet to see pass, the current first.
  std::string plan;
  Strings items;
  bool unattended = false;
  /// `until` did not fail before the work began, so the model's marker is required too.
  bool needs_marker = false;

  std::int64_t max_rounds = 0;
  std::int64_t round = 0;
  /// Rounds in a row with no edit and no command, and the session's tick at the last round.
  std::int64_t empty_rounds = 0;
  Tick tick = 0;
  Time started = 0;
  Time active_at = 0;
  /// A turn or its background work is running, so a gap between events is no idle time.
  bool is_busy = false;

  LoopStatus status = LoopStatus::unclaimed;
  LoopEnd end = LoopEnd::none;
  /// Why it ended or was handed off.
  std::string reason;
  /// Whether the user has been told that reason in the session.
  bool told = false;
  /// Whether the model has been told the loop's terms in this context.
  bool briefed = false;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("id", id);
    visit("project", project);
    visit("session", session);
    visit("task", task);
    visit("until", until);
    visit("folder", folder);
    visit("plan", plan);
    visit("items", items);
    visit("unattended", unattended);
    visit("needs_marker", needs_marker);
    visit("max_rounds", max_rounds);
    visit("round", round);
    visit("empty_rounds", empty_rounds);
    visit("tick", tick);
    visit("started", started);
    visit("active_at", active_at);
    visit("is_busy", is_busy);
    visit("status", status);
    visit("end", end);
    visit("reason", reason);
    visit("told", told);
    visit("briefed", briefed);
  }

  void finish(LoopEnd how, std::string why) {
    status = LoopStatus::ended;
    end = how;
    reason = std::move(why);
    told = false;
  }
  void reach_its_limit() {
    finish(LoopEnd::max_rounds,
           "it reached its limit of " + std::to_string(max_rounds) + " rounds");
  }
  void end_if_idle(Time time) {
    const bool is_running = status == LoopStatus::active || status == LoopStatus::unclaimed;
    if (is_running && !is_busy && time - active_at > k_longest_idle)
      finish(LoopEnd::idle, "the session was idle for two hours");
  }
};

}  // namespace belay
