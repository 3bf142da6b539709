#include "insight/status_line.hpp"

#include "engine/facts.hpp"
#include "guards/ladder.hpp"
#include "hosts/host.hpp"
#include "state/config_loader.hpp"
#include "state/locations.hpp"
#include "state/loops.hpp"
#include "state/pauses.hpp"
#include "state/session_project.hpp"
#include "state/sessions.hpp"
#include "topics/inbox.hpp"
#include "util/environment.hpp"

namespace belay {
namespace {

std::string context_part(const BrakeConfig& brake, const ContextFacts& context) {
  constexpr std::int64_t k_cells = 8;
  if (context.tokens == 0) return {};
  std::string size = describe_tokens(context.tokens);
  const std::vector<Step> ladder = brake_ladder(brake, context);
  if (brake.mode == Mode::off || ladder.empty()) return size;
  const auto next = std::find_if(ladder.begin(), ladder.end(),
                                 [&](const Step& step) { return step.tokens > context.tokens; });
  const Step& step = next != ladder.end() ? *next : ladder.back();
  std::string bar;
  for (std::int64_t cell = 1; cell <= k_cells; ++cell)
    bar += context.tokens * k_cells >= cell * step.tokens ? "▰" : "▱";
  return fmt::format("{} {}, {} at {}", bar, size, name_of(step.level),
                     describe_tokens(step.tokens));
}

std::string loop_part(const Session& session, std::string_view id) {
  const auto loop =
      session.loop.empty() ? std::nullopt : load_record<Loop>(loop_file(session.loop));
  if (!loop || loop->session != id || loop->status == LoopStatus::ended) return {};
  return fmt::format("loop {}/{}", loop->round, loop->max_rounds);
}

std::string inbox_part(const Config& config, const Project& project) {
  const auto items =
      inbox_file(config, project).and_then(read_inbox).value_or(std::vector<InboxItem>());
  const auto open =
      std::count_if(items.begin(), items.end(), [](const InboxItem& item) { return !item.done; });
  return open > 0 ? fmt::format("inbox {}", open) : "";
}

bool has_failing_hook(std::string_view host) {
  const Strings events = counted_events(host);
  return std::any_of(events.begin(), events.end(), [&](const std::string& event) {
    const std::vector<Counter> counters = read_counters(host, event);
    return !counters.empty() && counters[0].is_failing && now() - counters[0].last_time < k_hour;
  });
}

}  // namespace

std::string status_line(std::string_view payload) {
  const JsonObject fields(payload);
  const Host& host = host_that_sent(fields);
  const Event event = host.protocol().read_event(fields);
  const Project project = open_session_project(event);
  const ConfigLayers layers = load_config(project);
  const Config& config = layers.config;
  if (!config.enabled) return "belay off";

  const auto stored = load_record<Session>(session_file(event.session));
  const Session session = stored.value_or(Session{.purpose = {std::string(env("BELAY_PROFILE"))}});
  ContextFacts context = session.facts.context;
  if (event.context_tokens > 0)
    take_past_context(context, event, {event.context_tokens, event.window}, project,
                      host.protocol());
  // A session that has had a reply, and that no hook has seen, has dead hooks.
  const bool is_failing = !layers.errors.empty() || has_failing_hook(host.name) ||
                          (!stored && event.context_tokens > 0);

  std::string line = session.purpose.profile.empty() ? "belay" : one_line(session.purpose.profile);
  for (const std::string& part :
       {context_part(config.brake, context), loop_part(session, event.session),
        inbox_part(config, project), std::string(paused_guards(project).empty() ? "" : "paused"),
        std::string(is_failing ? "⚠ belay status" : "")}) {
    append_part(line, part, " · ");
  }
  return line;
}

}  // namespace belay
