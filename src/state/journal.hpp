// The record of decisions and errors that `belay why` reads.
#pragma once

#include <string>
#include <vector>

#include "util/clock.hpp"
#include "util/result.hpp"

namespace belay {

struct JournalEntry {
  Time time = 0;
  /// Empty where the payload was too broken to tell.
  std::string project;
  std::string session;
  std::string host;
  std::string event;
  std::string guard;
  /// blocked, asked, allowed, noted or error.
  std::string decision;
  std::string reason;
  std::string way_out;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("time", time);
    visit("project", project);
    visit("session", session);
    visit("host", host);
    visit("event", event);
    visit("guard", guard);
    visit("decision", decision);
    visit("reason", reason);
    visit("way_out", way_out);
  }
};

/// Redacts secrets. When the journal reaches 2 MiB, its older half goes.
Result<> append_to_journal(JournalEntry entry);

/// Newest first, with the entries that belong to no project.
std::vector<JournalEntry> latest_journal_entries(std::string_view project, std::size_t limit);

}  // namespace belay
