// What `belay status` shows: one small record for each host and event.
#pragma once

#include <string>
#include <vector>

#include "util/clock.hpp"
#include "util/result.hpp"

namespace belay {

struct Counter {
  /// A guard, or empty for the hook call as a whole.
  std::string guard;
  std::int64_t runs = 0;
  std::int64_t interventions = 0;
  std::int64_t skips = 0;
  std::int64_t failures = 0;
  Time last_time = 0;
  /// Whether the last run failed.
  bool is_failing = false;
  std::string last_message;
  std::int64_t typical_us = 0;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("guard", guard);
    visit("runs", runs);
    visit("interventions", interventions);
    visit("skips", skips);
    visit("failures", failures);
    visit("last_time", last_time);
    visit("is_failing", is_failing);
    visit("last_message", last_message);
    visit("typical_us", typical_us);
  }
};

/// Adds the counters of one hook call to the totals.
Result<> add_counters(std::string_view host, std::string_view event,
                      const std::vector<Counter>& call);

std::vector<Counter> read_counters(std::string_view host, std::string_view event);

/// A rule's id stands in `guard`, and its hits in `runs`.
Result<> add_rule_hits(const std::vector<std::string>& rules);
std::vector<Counter> read_rule_hits();

/// The events that have been counted for a host.
std::vector<std::string> counted_events(std::string_view host);

}  // namespace belay
