// What belay remembers of one session between hook calls. See util/json_record.hpp for `fields`.
#pragma once

#include <cstdint>
#include <string>

#include "core/event.hpp"
#include "core/facts.hpp"
#include "core/fixes.hpp"

namespace belay {

struct Purpose {
  std::string profile;
  /// Taken from a prompt's words, where otherwise the user declared it.
  bool guessed = false;
  /// Other profiles whose topics the user has forced or been warned of. They pass from then on.
  Strings accepted;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("profile", profile);
    visit("guessed", guessed);
    visit("accepted", accepted);
  }
};

struct BrakeState {
  /// The size of the highest step that has fired since `compactions` was last different.
  std::int64_t fired = 0;
  std::int64_t compactions = 0;

  bool awaits_note = false;
  /// The user asked with `handoff:`, so interrupting the turn withdraws it.
  bool user_asked = false;
  Time asked = 0;
  std::int64_t sent_back = 0;
  /// At the time of asking: the newest change in the notes folder, and the session's edit count.
  std::int64_t notes_changed_ns = 0;
  std::int64_t edits_when_asked = 0;

  std::string note;
  std::int64_t edits_at_note = 0;
  /// An earlier session's note, offered after `/clear`.
  std::string offered_note;
  /// A checkpoint was requested as a reply, and has not been saved yet.
  bool awaits_checkpoint = false;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("fired", fired);
    visit("compactions", compactions);
    visit("awaits_note", awaits_note);
    visit("user_asked", user_asked);
    visit("asked", asked);
    visit("sent_back", sent_back);
    visit("notes_changed_ns", notes_changed_ns);
    visit("edits_when_asked", edits_when_asked);
    visit("note", note);
    visit("edits_at_note", edits_at_note);
    visit("offered_note", offered_note);
    visit("awaits_checkpoint", awaits_checkpoint);
  }
};

struct FailingCall {
  std::string key;
  /// Failures since anything changed, and attempts in a row that ended in one and the same error.
  std::int64_t count = 0;
  std::int64_t same_errors = 0;
  /// The rest is of the latest failure.
  std::string error;
  std::string last_call;
  Time time = 0;
  Tick progress = 0;
  std::int64_t edits = 0;
  bool is_never_denied = false;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("key", key);
    visit("count", count);
    visit("same_errors", same_errors);
    visit("error", error);
    visit("last_call", last_call);
    visit("time", time);
    visit("progress", progress);
    visit("edits", edits);
    visit("is_never_denied", is_never_denied);
  }
};

struct BreakerState {
  std::vector<FailingCall> calls;
  std::vector<OpenCall> open_calls;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("calls", calls);
    visit("open_calls", open_calls);
  }
};

/// Turns are counted from 1 here, so that 0 is never.
struct EvidenceState {
  std::int64_t objected_in = 0;
  std::int64_t warned_in = 0;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("objected_in", objected_in);
    visit("warned_in", warned_in);
  }
};

struct RulesState {
  /// The latest call that was denied since the user's last prompt, if `force:` can lift that.
  std::string denied;
  std::string denied_label;
  /// The call that may run once.
  std::string forced;
  Strings reminded;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("denied", denied);
    visit("denied_label", denied_label);
    visit("forced", forced);
    visit("reminded", reminded);
  }
};

/// A procedure that was shown, and whose commands would tell whether it works.
struct WatchedProcedure {
  std::string slug;
  /// The tool call that brought it up.
  std::string cue_call;
  /// Those that have yet to pass, and how many of them must. With none marked, its steps as prose.
  Strings commands;
  std::int64_t needed = 0;
  std::string prose;
  bool has_failed = false;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("slug", slug);
    visit("cue_call", cue_call);
    visit("commands", commands);
    visit("needed", needed);
    visit("prose", prose);
    visit("has_failed", has_failed);
  }
};

struct RecallState {
  /// A key for each record, agent and context.
  Strings shown;
  std::vector<WatchedProcedure> watched;
  /// Slugs that have had their success in this session.
  Strings judged;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("shown", shown);
    visit("watched", watched);
    visit("judged", judged);
  }
};

struct RecapState {
  Time time = 0;
  std::int64_t progress = 0;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("time", time);
    visit("progress", progress);
  }
};

struct Session {
  Facts facts;
  Purpose purpose;
  BrakeState brake;
  BreakerState breaker;
  EvidenceState evidence;
  RulesState rules;
  RecallState recall;
  FixesState fixes;
  RecapState recap;
  /// A key for each file and other session that the user has been warned of.
  Strings overlaps;
  /// The id of the loop that it owns.
  std::string loop;
  /// Its host has closed it, and no event has come since.
  bool ended = false;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("facts", facts);
    visit("purpose", purpose);
    visit("brake", brake);
    visit("breaker", breaker);
    visit("evidence", evidence);
    visit("rules", rules);
    visit("recall", recall);
    visit("fixes", fixes);
    visit("recap", recap);
    visit("overlaps", overlaps);
    visit("loop", loop);
    visit("ended", ended);
  }
};

}  // namespace belay
