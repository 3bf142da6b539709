#include "state/counters.hpp"

#include "state/locations.hpp"
#include "state/redact.hpp"
#include "state/stored_record.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

struct Totals {
  std::vector<Counter> counters;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("counters", counters);
  }
};

std::string counters_folder(std::string_view host) {
  return fmt::format("{}/counters/{}", state_folder(), host);
}

void add(Counter& total, const Counter& call) {
  // Moving at most a quarter toward each sample follows the median, which one slow call would not.
  const std::int64_t reach = total.typical_us / 4 + 1;
  total.typical_us += total.runs == 0
                          ? call.typical_us
                          : std::clamp((call.typical_us - total.typical_us) / 2, -reach, reach);
  total.runs += call.runs;
  total.interventions += call.interventions;
  total.skips += call.skips;
  total.failures += call.failures;
  total.last_time = call.last_time;
  total.is_failing = call.failures > 0;
  if (!call.last_message.empty()) total.last_message = redacted_excerpt(call.last_message, 200);
}

}  // namespace

Result<> add_counters(std::string_view host, std::string_view event,
                      const std::vector<Counter>& call) {
  auto totals = LockedRecord<Totals>::open(fmt::format("{}/{}", counters_folder(host), event));
  if (!totals) return pass_on(totals);
  std::vector<Counter>& counters = (*totals)->counters;
  for (const Counter& counter : call) {
    const auto found = std::find_if(counters.begin(), counters.end(),
                                    [&](const Counter& c) { return c.guard == counter.guard; });
    add(found != counters.end() ? *found : counters.emplace_back(Counter{counter.guard}), counter);
  }
  return totals->save();
}

std::vector<Counter> read_counters(std::string_view host, std::string_view event) {
  const std::string path = fmt::format("{}/{}", counters_folder(host), event);
  return load_record<Totals>(path).value_or(Totals()).counters;
}

Result<> add_rule_hits(const Strings& rules) {
  std::vector<Counter> hits;
  for (const std::string& rule : rules) hits.push_back({.guard = rule, .runs = 1});
  return hits.empty() ? Result<>() : add_counters("rules", "hits", hits);
}

std::vector<Counter> read_rule_hits() {
  return read_counters("rules", "hits");
}

Strings counted_events(std::string_view host) {
  Strings events;
  for (const std::string& path : list_folder(counters_folder(host))) {
    events.emplace_back(name_of(path));
  }
  return events;
}

}  // namespace belay
