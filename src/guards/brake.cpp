#include "guards/brake.hpp"

#include <array>

#include "guards/handoff.hpp"
#include "guards/ladder.hpp"
#include "state/handoffs.hpp"
#include "util/files.hpp"

namespace belay {
namespace {

std::string_view warning_for(Level level) {
  constexpr std::array<std::string_view, 4> k_warnings = {
      "Checkpoint: saving the thread's state, then going on.",
      "Time to start closing; the handoff is being drafted.",
      "Finishing in this turn and writing the handoff.", "No more work here, only the handoff."};
  return k_warnings.at(static_cast<std::size_t>(level));
}

std::string task_for(Level level, const Situation& now, BrakeState& state) {
  switch (level) {
    case Level::checkpoint:
      return request_checkpoint(now, state);
    case Level::soft:
      return "Start closing: finish what is in hand, begin nothing new, and draft the handoff "
             "note. " +
             where_the_note_goes(now);
    case Level::hard:
      return "Finish in this turn: bring the work to a safe point and hand off. " +
             handoff_instructions(now);
    case Level::stop:
      return "Do no more work, whatever was asked: only hand off. " + handoff_instructions(now);
  }
  return {};
}

Verdict announce(const Step& step, const Situation& now, BrakeState& state) {
  const std::string size = describe_tokens(now.facts.context.tokens);
  Verdict verdict{.why = fmt::format("the context is at {}, past the {} step at {}", size,
                                     name_of(step.level), describe_tokens(step.tokens)),
                  .way_out = "change the steps under [brake], or `belay pause brake`"};
  if (now.config.brake.mode == Mode::warn) {
    verdict.to_user = fmt::format("belay: {}. `handoff:` hands off.", verdict.why);
    return verdict;
  }
  verdict.to_user = fmt::format("belay: context at {}. {}", size, warning_for(step.level));
  verdict.to_model =
      fmt::format("Context brake, {} step. Open your next reply with this line: \"{}\"\n{}{}",
                  name_of(step.level), verdict.to_user, task_for(step.level, now, state),
                  format_duplicates_rule(now));
  if (step.level >= Level::hard) await_note(now, state);
  return verdict;
}

Verdict refuse_more_work(const Situation& now, const BrakeState& state) {
  const std::string resume = resume_command(now.project, state.note);
  const std::string why = fmt::format("the context is at {} and the handoff is written",
                                      describe_tokens(now.facts.context.tokens));
  const std::string force = "send it again, or begin with " + now.config.topic.force_prefix;
  return {.action = Action::block,
          .reason =
              fmt::format("belay: {}.\nFresh session:  {}\nHere anyway:    {}", why, resume, force),
          .why = why,
          .way_out = fmt::format("`{}`, or {}", resume, force)};
}

Verdict check_size(const Situation& now, BrakeState& state) {
  if (now.facts.context.tokens == 0) return {.skipped = "the context size is not known yet"};
  const auto step = step_reached(now.config.brake, now.facts.context);
  if (!step) return {};
  const bool is_new = step->tokens > state.fired;
  state.fired = std::max(state.fired, step->tokens);

  if (step->level == Level::stop && now.event.is_user_prompt() &&
      now.config.brake.mode == Mode::on) {
    if (now.directive.is(DirectiveKind::force) || now.directive.is(DirectiveKind::park)) {
      if (is_new) state.fired = step->tokens - 1;
      return {};
    }
    // A note that the work has moved past is brought up to date first.
    const bool has_note = !state.note.empty() && exists(state.note);
    if (has_note && (!is_new || state.edits_at_note == now.facts.edits))
      return refuse_more_work(now, state);
    if (!state.awaits_note) return announce(*step, now, state);
  }
  return is_new ? announce(*step, now, state) : Verdict();
}

/// Only a loop has the size read at a stop. No prompt may follow there, so the handoff cannot wait.
Verdict catch_up_at_stop(const Situation& now, BrakeState& state) {
  const auto step = step_reached(now.config.brake, now.facts.context);
  if (!step || step->level < Level::hard || step->tokens <= state.fired) return {};
  Verdict verdict = check_size(now, state);
  verdict.reason = std::exchange(verdict.to_model, "");
  if (!verdict.reason.empty()) verdict.action = Action::block;
  return verdict;
}

Verdict judge_stop(const Situation& now, BrakeState& state) {
  if (state.awaits_note) return check_note(now, state);
  Verdict verdict = catch_up_at_stop(now, state);
  return verdict.why.empty() && state.awaits_checkpoint ? save_checkpoint(now, state) : verdict;
}

Verdict hand_off_on_request(const Situation& now, BrakeState& state) {
  if (const auto step = step_reached(now.config.brake, now.facts.context))
    state.fired = step->tokens;
  const bool was_due = state.awaits_note && !state.user_asked;
  await_note(now, state);
  state.user_asked = !was_due;
  return {.to_model = fmt::format("The user asks for a handoff. Do no more work. {}{}",
                                  handoff_instructions(now), format_duplicates_rule(now)),
          .to_user = "belay: writing the handoff.",
          .why = "a handoff was asked for",
          .way_out = "interrupt the turn"};
}

}  // namespace

bool brake_watches(const Event& event) {
  return event.is_main_agent() &&
         (event.follows_tools() || event.kind == EventKind::prompt ||
          event.kind == EventKind::stop || event.kind == EventKind::session_start ||
          event.kind == EventKind::interrupt);
}

Verdict judge_brake(const Situation& now, BrakeState& state) {
  if (state.compactions != now.facts.context.compactions) {
    state.compactions = now.facts.context.compactions;
    state.fired = 0;
    state.awaits_note = state.awaits_note && state.user_asked;
  }
  switch (now.event.kind) {
    case EventKind::session_start:
      if (now.event.start == StartKind::compacted) return point_to_saved_note(now);
      return now.event.start == StartKind::cleared ? offer_last_note(now, state) : Verdict();
    case EventKind::interrupt:
      if (state.user_asked) state.awaits_note = state.user_asked = false;
      return {};
    case EventKind::stop:
      return judge_stop(now, state);
    default:
      if (now.directive.is(DirectiveKind::handoff)) return hand_off_on_request(now, state);
      if (auto taken_up = notice_note_taken_up(now, state)) return *taken_up;
      return check_size(now, state);
  }
}

}  // namespace belay
