#include "engine/call_log.hpp"

#include "state/notices.hpp"

namespace belay {

void CallLog::error(std::string message) {
  counters_.front().failures = 1;
  counters_.front().last_message = message;
  errors_.push_back(std::move(message));
}

void CallLog::notice(std::string message) {
  notices_.push_back(std::move(message));
}

void CallLog::guard_ran(std::string_view guard, const Verdict& verdict, std::int64_t microseconds) {
  rule_hits_.insert(rule_hits_.end(), verdict.rules.begin(), verdict.rules.end());
  const bool intervened = !verdict.why.empty();
  counters_.push_back({.guard = std::string(guard),
                       .runs = 1,
                       .interventions = intervened ? 1 : 0,
                       .skips = verdict.skipped.empty() ? 0 : 1,
                       .last_message = intervened ? verdict.why : verdict.skipped,
                       .typical_us = microseconds});
  if (!intervened) return;
  counters_.front().interventions = 1;
  decisions_.push_back({.guard = std::string(guard),
                        .decision = std::string(decision_name(verdict.action)),
                        .reason = verdict.why,
                        .way_out = verdict.way_out});
}

void CallLog::guard_skipped(std::string_view guard, std::string_view why) {
  guard_ran(guard, {.skipped = std::string(why)}, 0);
}

void CallLog::guard_failed(std::string_view guard, std::string_view why) {
  counters_.push_back(
      {.guard = std::string(guard), .runs = 1, .failures = 1, .last_message = std::string(why)});
  counters_.front().failures = 1;
  decisions_.push_back(
      {.guard = std::string(guard), .decision = "error", .reason = std::string(why)});
}

void CallLog::skipped(std::string_view why) {
  counters_.front().skips = 1;
  counters_.front().last_message = why;
}

std::string CallLog::finish(const Event& event) {
  for (JournalEntry& decision : decisions_) journal(event, std::move(decision));
  for (Counter& counter : counters_) counter.last_time = event.time;
  counters_.front().typical_us = stopwatch_.microseconds();
  // An unknown name is the payload's text, and no name for a file.
  const std::string_view name =
      event.kind == EventKind::unknown ? "unreadable" : std::string_view(event.name);
  if (const auto counted = add_counters(event.host, name, counters_).and_then([&] {
        return add_rule_hits(rule_hits_);
      });
      !counted && errors_.empty()) {
    errors_.push_back(counted.error().message);
  }
  std::string news = first_reports(event, errors_, "error");
  append_part(news, first_reports(event, notices_, "noted"));
  return news;
}

std::string CallLog::first_reports(const Event& event, const Strings& messages,
                                   std::string_view decision) {
  constexpr std::size_t k_most_at_once = 5;
  // What belongs to no session is reported once a day.
  const std::string scope =
      event.session.empty() ? std::to_string(event.time / k_day) : event.session;
  std::string news;
  for (std::size_t i = 0; i < std::min(messages.size(), k_most_at_once); ++i) {
    const std::string& message = messages[i];
    // A full or read-only disk fails every file for the one cause that ends the message.
    const bool is_disk_fault =
        message.starts_with("cannot write") || message.starts_with("cannot create");
    const std::string key =
        scope + (is_disk_fault ? message.substr(message.rfind(':') + 1) : message);
    if (is_first_time("journal" + key).value_or(false)) {
      journal(event, {.decision = std::string(decision), .reason = message});
    }
    if (event.shows_messages() &&
        is_first_time("show" + key).value_or(event.kind == EventKind::session_start)) {
      append_part(news, "belay: " + shorten(one_line(message), 600));
    }
  }
  return news;
}

void CallLog::journal(const Event& event, JournalEntry entry) {
  entry.time = event.time;
  entry.project = project_;
  entry.session = event.session;
  entry.host = event.host;
  entry.event = event.name;
  const bool is_decision = !entry.guard.empty();
  const auto written = append_to_journal(std::move(entry));
  if (!written && is_decision) error(written.error().message);
}

}  // namespace belay
