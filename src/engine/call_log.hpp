#pragma once

#include <string>
#include <vector>

#include "core/event.hpp"
#include "core/verdict.hpp"
#include "state/counters.hpp"
#include "state/journal.hpp"

namespace belay {

/// What one hook call did and what went wrong in it, for the user, the journal and the counters.
class CallLog {
 public:
  void set_project(std::string id) { project_ = std::move(id); }

  /// A fault of ours, the host's or the config's. It is shown once in a session.
  void error(std::string message);
  /// The same for something that is no fault.
  void notice(std::string message);
  [[nodiscard]] bool has_errors() const { return !errors_.empty(); }

  void guard_ran(std::string_view guard, const Verdict& verdict, std::int64_t microseconds);
  void guard_skipped(std::string_view guard, std::string_view why);
  void guard_failed(std::string_view guard, std::string_view why);
  /// No guard was asked.
  void skipped(std::string_view why);

  /// Writes the journal and the counters. Returns what the user has not been told yet.
  std::string finish(const Event& event);

 private:
  std::string first_reports(const Event& event, const Strings& messages, std::string_view decision);
  void journal(const Event& event, JournalEntry entry);

  Stopwatch stopwatch_;
  std::string project_;
  Strings errors_;
  Strings notices_;
  Strings rule_hits_;
  std::vector<JournalEntry> decisions_;
  /// The first is the call as a whole.
  std::vector<Counter> counters_{Counter{.runs = 1}};
};

}  // namespace belay
