#include "guards/loop.hpp"

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "hosts/headless.hpp"
#include "hosts/host.hpp"
#include "launch/loop_request.hpp"
#include "state/loops.hpp"
#include "state/owner.hpp"
#include "state/redact.hpp"
#include "state/sessions.hpp"

namespace belay {
namespace {

/// A script's unset variable must not stand for a session.
Result<std::string> checked_id(std::string_view id) {
  if (trim(id).empty() || is_listed(id, "null undefined"))
    return fail("\"{}\" is not a session's id. Give a real one with --session ID", id);
  return std::string(id);
}

Result<std::string> session_to_bind(const Arguments& arguments, const Project& project) {
  if (arguments.has("--session")) return checked_id(arguments.value("--session"));
  if (const auto own = session_of_this_shell(); !own.empty()) return checked_id(own);
  const std::vector<StoredSession> live = live_sessions(project, k_longest_idle);
  if (live.size() == 1) return live.front().id;
  if (live.empty()) {
    return fail(
        "no session is live in this project. Name one with --session ID, or start one with "
        "`belay start --until CMD TASK`");
  }
  std::string choices;
  for (const StoredSession& session : live) {
    choices += fmt::format("\n  --session {}  # {}, {}", session.id, session.state.facts.host,
                           describe_age(session.active_at));
  }
  return fail("several sessions are live in this project. Add one of:{}", choices);
}

/// Only the owner can give a loop a command, so only the owner may end such a loop.
Result<> check_may_end(const Loop& loop) {
  if (!is_agent_shell() || loop.status == LoopStatus::ended) return {};
  if (loop.until.empty() && loop.session == session_of_this_shell()) return {};
  return fail(
      "that loop is the owner's, and an agent cannot end or replace it. The owner can run "
      "`belay loop cancel` in a terminal of their own");
}

/// As the next hook would find them: one that has been idle for too long has ended.
std::vector<Loop> current_loops() {
  std::vector<Loop> loops = all_loops();
  for (Loop& loop : loops) loop.end_if_idle(now());
  return loops;
}

Result<> start(const Arguments& arguments) {
  const Project project = project_here();
  const auto config = checked_config(project);
  if (!config) return pass_on(config);
  Loop loop = new_loop(project, *config, trim(join(arguments.words, " ")));
  if (loop.task.empty()) return fail("a loop needs a task. Write it after the flags");
  const auto rounds = arguments.count("--max", loop.max_rounds);
  if (!rounds) return pass_on(rounds);
  loop.max_rounds = *rounds;
  if (arguments.has("--until")) {
    if (auto set = set_check(loop, arguments.value("--until"), project); !set) return set;
  }
  const auto id = session_to_bind(arguments, project);
  if (!id) return pass_on(id);
  if (const auto live = check_loop_guard(*config, project); !live) warn(live.error().message);

  if (!loop.until.empty()) {
    // The session's own worktree is where the check will run.
    const auto stored = load_record<Session>(session_file(*id));
    const Project worktree =
        stored && is_folder(stored->facts.root) ? find_project(stored->facts.root) : project;
    if (auto ran = run_initial_check(loop, worktree, *config, warn); !ran) return ran;
  }

  auto session = LockedSession::open(session_file(*id));
  if (!session) return pass_on(session);
  for (const Loop& old : current_loops()) {
    if (old.id != (*session)->loop || old.session != *id) continue;
    if (auto allowed = check_may_end(old); !allowed) return allowed;
  }
  loop.tick = (*session)->facts.tick;
  return give_loop(loop, *id, (*session)->loop).and_then([&] { return session->save(); }).map([&] {
    print_line("Session {} loops for {} rounds at most. `belay loop cancel` ends it.",
               made_visible(*id), loop.max_rounds);
  });
}

Result<std::vector<Loop>> loops_to_cancel(const Arguments& arguments) {
  const bool is_named = arguments.has("--session");
  const bool is_own = is_agent_shell();
  std::string session(session_of_this_shell());
  if (is_own && (arguments.has("--all") || (is_named && arguments.value("--session") != session))) {
    return fail("an agent can cancel only its own session's loop. Use a terminal of your own");
  }
  if (is_named || is_own) {
    const auto id = checked_id(is_named ? arguments.value("--session") : session);
    if (!id) return pass_on(id);
    session = *id;
  }
  const Project project = project_here();
  std::vector<Loop> live = current_loops();
  std::erase_if(live, [&](const Loop& loop) {
    return loop.status == LoopStatus::ended ||
           (session.empty() ? loop.project != project.id : loop.session != session);
  });
  if (live.empty()) {
    return fail("no loop is live in this {}. `belay loop status` lists the loops",
                session.empty() ? "project" : "session");
  }
  if (live.size() == 1 || !session.empty() || arguments.has("--all")) return live;
  std::string choices = "\n  --all";
  for (const Loop& loop : live) {
    if (loop.session.empty()) continue;
    choices += fmt::format("\n  --session {}  # {}", loop.session,
                           shorten(one_line(opening_prompt(loop)), 60));
  }
  return fail("several loops are live in this project. Add one of:{}", choices);
}

Result<> cancel(const Arguments& arguments) {
  const auto loops = loops_to_cancel(arguments);
  if (!loops) return pass_on(loops);
  std::string reason = "it was cancelled";
  const std::string given = one_line(redacted_excerpt(join(arguments.words, " "), 300));
  if (!given.empty()) reason += " (" + given + ")";
  for (const Loop& chosen : *loops) {
    if (auto allowed = check_may_end(chosen); !allowed) return allowed;
    const auto loop =
        update_loop(chosen.id, [&](Loop& live) { live.finish(LoopEnd::cancelled, reason); });
    if (!loop) return pass_on(loop);
    print_line("Ended at round {}: {}", loop->round,
               made_visible(shorten(one_line(opening_prompt(*loop)), 80)));
  }
  return {};
}

std::string_view name_of(LoopStatus status) {
  constexpr std::array<std::string_view, 5> k_names = {"unclaimed", "active", "awaits approval",
                                                       "handed off", "ended"};
  return k_names.at(static_cast<std::size_t>(status));
}

/// Some hosts have no event for a failed turn, so no hook has seen it yet.
void look_for_failure(Loop& loop) {
  if (loop.status != LoopStatus::active) return;
  for (const Host& host : all_hosts())
    end_on_failure(loop, host.headless().unreported_failure(loop.session, loop.active_at));
}

Result<> status(const Arguments& arguments) {
  const Project project = project_here();
  Listing listing({"session", "status", "round", "active", "until", "task", "why"});
  for (Loop& loop : current_loops()) {
    if (loop.project != project.id) continue;
    look_for_failure(loop);
    loop.reason = redact(loop.reason);
    listing
        .add({loop.session, std::string(name_of(loop.status)),
              fmt::format("{}/{}", loop.round, loop.max_rounds), describe_age(loop.active_at),
              shorten(one_line(redact(loop.until)), 30),
              shorten(one_line(opening_prompt(loop)), 40), loop.reason})
        .add("id", loop.id)
        .add("session", loop.session)
        .add("status", name_of(loop.status))
        .add("round", loop.round)
        .add("max_rounds", loop.max_rounds)
        .add("task", loop.task)
        .add("until", redact(loop.until))
        .add("plan", loop.plan)
        .add("items", loop.items)
        .add("unattended", loop.unattended)
        .add("started", loop.started)
        .add("reason", loop.reason);
  }
  if (listing.objects().empty() && !arguments.json()) {
    print_line("No loop has run in this project.");
  } else {
    listing.print(arguments.json());
  }
  return {};
}

}  // namespace

Command loop_command() {
  return {
      .name = "loop",
      .summary = "Keep a session going until its task is done",
      .example = "belay loop start --until \"make test\" fix the failing tests\nbelay loop cancel",
      .subcommands = {
          {.name = "start",
           .summary = "Give a running session a loop",
           .example = "belay loop start --until \"make test\" fix the failing tests",
           .options = {{"--session", "ID", "The session; else this shell's, or the one live here"},
                       {"--until", "CMD", "It is done when this command passes"},
                       {"--max", "N", "At most this many rounds"}},
           .operand = {.name = "TASK", .help = "What to do", .required = true, .many = true},
           .run = start},
          {.name = "cancel",
           .summary = "End a loop, from any terminal",
           .example = "belay loop cancel wrong approach",
           .options = {{"--session", "ID", "The loop of this session"},
                       {"--all", "", "Every loop of this project"}},
           .operand = {.name = "REASON", .help = "Shown in the session", .many = true},
           .run = cancel},
          {.name = "status",
           .summary = "List this project's loops, newest first",
           .example = "belay loop status --json",
           .options = {k_json_option},
           .run = status}}};
}

}  // namespace belay
