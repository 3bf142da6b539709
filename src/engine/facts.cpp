#include "engine/facts.hpp"

#include "guards/directive.hpp"
#include "util/environment.hpp"

namespace belay {
namespace {

/// BELAY_PROFILE outlives the session that it was set for: `/clear` starts another in the same
/// process.
void take_launched_purpose(Session& session, const Event& event) {
  const bool is_new = session.facts.started == 0 && event.start != StartKind::cleared;
  if ((is_new || is_launched_task(event)) && !env("BELAY_PROFILE").empty()) {
    session.purpose = {.profile = shorten(env("BELAY_PROFILE"), 200)};
  }
}

void note_compaction(ContextFacts& context) {
  ++context.compactions;
  context.tokens = 0;
}

void take_reading(ContextFacts& context, const ContextReading& reading) {
  // Nothing but a compaction or a rewind takes this much away.
  if (reading.tokens < context.tokens * 3 / 4) note_compaction(context);
  context.tokens = reading.tokens;
  if (reading.window > 0) context.window = reading.window;
}

void place_compaction(ContextFacts& context, bool may_have_moved, const Project& project,
                      const Protocol& host) {
  if (context.compacts_at == 0 || may_have_moved)
    context.compacts_at = host.compaction_point(project, context.window);
  // A context far past the expected point shows that the user has moved it where no hook can see.
  if (context.tokens > context.compacts_at * 11 / 10) {
    context.compacts_at =
        std::max(context.compacts_at, host.latest_compaction_point(context.window));
  }
}

void report_missing_transcript(const Facts& facts, const Event& event, CallLog& log) {
  // A host creates the file a moment after the first prompt, and `--ephemeral` has none.
  const bool is_overdue = facts.finished_turns > 0 || facts.context.read_to > 0 ||
                          (event.follows_tools() && event.time - facts.started > 30 * k_second);
  if (event.transcript.empty() || !is_overdue) return;
  log.notice(fmt::format("the transcript {} is missing, so the context brake cannot work",
                         event.transcript));
}

void read_context(Facts& facts, const Event& event, const Protocol& host, CallLog& log) {
  ContextFacts& context = facts.context;
  const auto file = File::open_to_read(event.transcript);
  if (!file) return log.notice(file.error().message + ", so the context brake cannot work");
  if (!*file) return report_missing_transcript(facts, event, log);

  // What lies far back and was read before need not be read again.
  constexpr std::int64_t k_always_read = std::int64_t{64} * 1024;
  const std::int64_t size = (*file)->size();
  const std::int64_t floor =
      size < context.read_to ? 0 : std::min(context.read_to - 1, size - k_always_read);
  const auto reading = host.read_context(**file, floor);
  context.read_to = size;
  if (reading) take_reading(context, *reading);
}

void update_context(Facts& facts, const Event& event, const Project& project, const Protocol& host,
                    bool has_loop, CallLog& log) {
  ContextFacts& context = facts.context;
  if (event.kind == EventKind::after_compaction || event.start == StartKind::compacted) {
    note_compaction(context);
  }
  const std::int64_t old_window = context.window;
  if (event.window > 0) context.window = event.window;
  // A loop has no prompts, and must not send a full session back to work.
  const bool is_looping = event.kind == EventKind::stop && has_loop;
  if (event.kind == EventKind::prompt || event.follows_tools() || is_looping)
    read_context(facts, event, host, log);
  place_compaction(context, context.window != old_window || event.kind == EventKind::prompt,
                   project, host);
}

}  // namespace

void update_facts(Session& session, const Event& event, const Project& project,
                  const Protocol& host, CallLog& log) {
  Facts& facts = session.facts;
  take_launched_purpose(session, event);
  if (facts.started == 0) facts.started = event.time;
  facts.host = event.host;
  session.ended = event.kind == EventKind::session_end;
  if (event.is_main_agent()) {
    facts.root = project.root;
    facts.transcript = event.transcript;
    update_context(facts, event, project, host, !session.loop.empty(), log);
  }
  if (event.kind == EventKind::stop) ++facts.finished_turns;
}

void take_past_context(ContextFacts& context, const Event& event, const ContextReading& reading,
                       const Project& project, const Protocol& host) {
  const std::int64_t old_window = context.window;
  if (event.kind == EventKind::after_compaction) note_compaction(context);
  if (event.kind != EventKind::stop) take_reading(context, reading);
  place_compaction(context, context.window != old_window, project, host);
}

}  // namespace belay
