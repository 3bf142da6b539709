#include "cli/command.hpp"
#include "cli/output.hpp"
#include "hosts/host.hpp"
#include "hosts/wiring.hpp"
#include "state/config_loader.hpp"
#include "state/counters.hpp"
#include "state/pauses.hpp"

namespace belay {
namespace {

void add_row(Listing& listing, std::string_view event, const Counter& counter) {
  const bool has_run = counter.runs > 0;
  listing
      .add({counter.guard.empty() ? std::string(event) : "  " + counter.guard,
            std::to_string(counter.runs), std::to_string(counter.interventions),
            std::to_string(counter.skips), std::to_string(counter.failures),
            has_run ? describe_age(counter.last_time) : "never",
            has_run ? fmt::format("{:.2f} ms", static_cast<double>(counter.typical_us) / 1000) : "",
            shorten(counter.last_message, 80)})
      .add("event", event)
      .add("guard", counter.guard)
      .add("runs", counter.runs)
      .add("interventions", counter.interventions)
      .add("skips", counter.skips)
      .add("failures", counter.failures)
      .add("last_time", counter.last_time)
      .add("last_message", counter.last_message)
      .add("typical_us", counter.typical_us);
}

/// Every wired event has a row, so that one which never ran stands out.
Listing counters_of(const Host& host, const Strings& counted) {
  Views events = host.wiring().events();
  for (const std::string& event : counted) {
    if (!is_in(event, events)) events.emplace_back(event);
  }
  Listing listing({"event, guard", "runs", "interventions", "skips", "failures", "last", "typical",
                   "last message"});
  for (const std::string_view event : events) {
    std::vector<Counter> counters = read_counters(host.name, event);
    if (counters.empty()) counters.emplace_back();
    for (const Counter& counter : counters) add_row(listing, event, counter);
  }
  return listing;
}

Result<> status(const Arguments& arguments) {
  const Project project = project_here();
  const ConfigLayers layers = load_config(project);
  const Strings paused = paused_guards(project);
  Strings notices = layers.errors;
  notices.insert(notices.end(), layers.notices.begin(), layers.notices.end());
  if (!layers.config.enabled) notices.push_back("switched off by " + layers.origin_of("enabled"));
  if (!paused.empty())
    notices.push_back("paused here: " + join(paused, ", ") + ". `belay unpause` ends that");

  std::vector<JsonWriter> hosts;
  for (const Host& host : all_hosts()) {
    const Result<> wired = host.wiring().check(project);
    const Strings counted = counted_events(host.name);
    const Listing listing = counters_of(host, counted);
    hosts.emplace_back()
        .add("host", host.name)
        .add("wired", wired.has_value())
        .add_if_any("problem", wired ? "" : wired.error().message)
        .add("counters", listing.objects());
    if (arguments.json()) continue;
    const bool is_used = wired || !counted.empty();
    print_line("{}: {}", styled(Style::bold, host.title),
               wired                            ? styled(Style::green, "wired")
               : is_used || host.is_installed() ? styled(Style::red, wired.error().message)
                                                : "not installed");
    if (is_used) listing.print(false);
    print_line("");
  }
  if (arguments.json()) {
    print_json(JsonWriter().add("hosts", hosts).add("paused", paused).add("notices", notices));
  } else {
    for (const std::string& notice : notices)
      print_line("{}", styled(Style::yellow, made_visible(notice)));
  }
  return {};
}

}  // namespace

Command status_command() {
  return {.name = "status",
          .summary = "Show what each hook and guard has done, so that a dead one stands out",
          .example = "belay status",
          .options = {k_json_option},
          .run = status};
}

}  // namespace belay
