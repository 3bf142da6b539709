#include "state/sessions.hpp"

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "guards/ladder.hpp"
#include "hosts/host.hpp"
#include "hosts/protocol.hpp"
#include "state/handoffs.hpp"

namespace belay {
namespace {

/// The transcript may have grown since a hook last read it.
std::int64_t context_of(const Facts& facts) {
  const auto host = find_host(facts.host);
  const auto file = File::open_to_read(facts.transcript);
  const auto reading =
      host && file && *file ? (*host)->protocol().read_context(**file, 0) : std::nullopt;
  return reading ? reading->tokens : facts.context.tokens;
}

std::string size_cell(std::int64_t tokens) {
  return tokens > 0 ? describe_tokens(tokens) : "unknown";
}

Result<> sessions(const Arguments& arguments) {
  Listing live({"session", "host", "profile", "context", "active", "folder"});
  for (const auto& [id, active_at, state] : recent_sessions(k_longest_idle)) {
    if (state.ended) continue;
    const std::int64_t tokens = context_of(state.facts);
    live.add({id, state.facts.host, state.purpose.profile, size_cell(tokens),
              describe_age(active_at), state.facts.root})
        .add("session", id)
        .add("host", state.facts.host)
        .add("profile", state.purpose.profile)
        .add("context", tokens)
        .add("active_at", active_at)
        .add("folder", state.facts.root);
  }
  Listing open({"handoff", "profile", "context", "written", "goal"});
  for (const Handoff& handoff : all_open_handoffs()) {
    open.add({handoff.note, handoff.profile, size_cell(handoff.context),
              describe_age(handoff.written), shorten(handoff.goal, 60)})
        .add("note", handoff.note)
        .add("profile", handoff.profile)
        .add("context", handoff.context)
        .add("written", handoff.written)
        .add("goal", handoff.goal)
        .add("folder", handoff.worktree);
  }
  if (arguments.json()) {
    print_json(JsonWriter().add("sessions", live.objects()).add("handoffs", open.objects()));
    return {};
  }
  live.objects().empty() ? print_line("No session is live.") : live.print(false);
  if (!open.objects().empty()) {
    print_line("");
    open.print(false);
  }
  return {};
}

}  // namespace

Command sessions_command() {
  return {.name = "sessions",
          .summary = "List the live sessions and open handoffs of all projects",
          .example = "belay sessions",
          .options = {k_json_option},
          .run = sessions};
}

}  // namespace belay
