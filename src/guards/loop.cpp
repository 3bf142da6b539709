#include "guards/loop.hpp"

#include "guards/loop_round.hpp"
#include "state/loops.hpp"
#include "text/sentences.hpp"
#include "text/wording.hpp"
#include "topics/profiles.hpp"

namespace belay {
namespace {

Verdict start_loop(const Situation& now) {
  if (now.directive.text.empty()) {
    return {.to_user =
                "belay: no loop was started. Write the task after it: loop: make the tests pass"};
  }
  const Profile* profile = find_profile(now.config.profiles, now.purpose.profile);
  if (profile != nullptr && profile->read_only && !now.purpose.guessed) {
    return {
        .action = Action::block,
        .reason = fmt::format("belay: no loop was started, since the profile \"{}\" is read-only. "
                              "Choose another with `topic: NAME` first.",
                              profile->name)};
  }
  Loop loop = new_loop(now.project, now.config, now.directive.text);
  loop.tick = now.facts.tick;
  loop.briefed = true;
  loop.is_busy = true;
  return {
      .to_model = "belay keeps this session going until the task is done.\n" + loop_terms(loop),
      .to_user = fmt::format("belay: looping, for {} rounds at most. `belay loop cancel` ends it.",
                             loop.max_rounds),
      .why = "a loop was started",
      .way_out = "`belay loop cancel`",
      .effects = {StartLoop{loop}}};
}

bool is_approval(std::string_view prompt) {
  const std::vector<Sentence> sentences = sentences_of(head_of(prompt, 300));
  return !sentences.empty() && !sentences[0].is_question &&
         starts_with_any(
             sentences[0].words,
             "continue|next|yes|y|yep|ok|okay|go|approve|approved|proceed|lgtm|looks good|carry on|"
             "please continue|tak|dalej|kontynuuj|да|дальше|продолж*|继续|好|可以") &&
         !says(sentences[0].words, "but|not|t|wait|back|first|ale|но|但");
}

/// Only the user's return ends a loop as idle. Any other event is from a turn that still runs,
/// however long its command took or the machine was suspended.
void track_activity(const Event& event, Loop& loop) {
  const bool is_resumed =
      event.kind == EventKind::session_start && event.start != StartKind::compacted;
  const bool ends_turn = event.kind == EventKind::interrupt ||
                         event.kind == EventKind::api_failure ||
                         event.kind == EventKind::session_end;
  if (is_resumed || ends_turn) loop.is_busy = false;
  if (is_resumed || event.is_user_prompt() || event.kind == EventKind::session_end)
    loop.end_if_idle(event.time);
  if (loop.status != LoopStatus::active) return;
  loop.is_busy = !is_resumed && !ends_turn;
  loop.active_at = event.time;
}

Verdict keep_going(const Situation& now, Loop& loop) {
  const Event& event = now.event;
  if (loop.status == LoopStatus::awaits_approval && event.is_user_prompt() &&
      is_approval(event.prompt)) {
    loop.status = LoopStatus::active;
    loop.briefed = false;
    loop.active_at = event.time;
  }
  if (loop.status == LoopStatus::awaits_approval && now.facts.turn.handed_off) hand_off(now, loop);
  if (event.start == StartKind::compacted && event.is_main_agent()) take_back(now, loop);
  if (loop.status != LoopStatus::active) return {};
  end_on_failure(loop, now.host.api_failure(event, loop.active_at));
  track_activity(event, loop);
  if (loop.status != LoopStatus::active) return {};
  if (event.kind == EventKind::stop) return judge_round(now, loop);
  if (event.start == StartKind::compacted) loop.briefed = false;
  const bool can_brief =
      event.is_main_agent() && (event.kind == EventKind::session_start ||
                                event.kind == EventKind::prompt || event.follows_tools());
  if (loop.briefed || !can_brief) return {};
  loop.briefed = true;
  return {.to_model =
              "belay keeps this session going until the task is done.\n" + loop_terms(loop)};
}

void tell_of_the_end(const Situation& now, Loop& loop, Verdict& verdict) {
  const bool is_over = loop.status == LoopStatus::ended;
  if (loop.told || (!is_over && loop.status != LoopStatus::handed_off) ||
      !now.event.shows_messages())
    return;
  loop.told = true;
  verdict.settles = now.event.kind == EventKind::stop;
  verdict.why = fmt::format("the loop {} after {} round{}: {}", is_over ? "ended" : "let go",
                            loop.round, loop.round == 1 ? "" : "s", loop.reason);
  verdict.way_out =
      is_over ? "start another with `loop:`" : "the session that resumes the handoff takes it up";
  append_part(verdict.to_user,
              "belay: " + verdict.why +
                  (is_over ? "." : ". It goes on in the session that resumes the handoff."));
}

}  // namespace

void end_on_failure(Loop& loop, ApiFailure failure) {
  if (failure == ApiFailure::authentication)
    loop.finish(LoopEnd::authentication, "the host could not authenticate");
  // An unattended run waits it out.
  if (failure == ApiFailure::rate_limit && !loop.unattended)
    loop.finish(LoopEnd::rate_limit, "the host hit a rate limit");
}

bool loop_watches(const Event& event) {
  return event.kind == EventKind::stop || event.kind == EventKind::prompt ||
         event.kind == EventKind::before_tool || event.kind == EventKind::interrupt ||
         event.kind == EventKind::after_tool || event.kind == EventKind::session_start ||
         event.kind == EventKind::session_end || event.kind == EventKind::api_failure;
}

Verdict judge_loop(const Situation& now, Loop* loop) {
  if (now.directive.is(DirectiveKind::loop)) return start_loop(now);
  if (loop == nullptr) return {};
  Verdict verdict = keep_going(now, *loop);
  if (!verdict.request) tell_of_the_end(now, *loop, verdict);
  return verdict;
}

}  // namespace belay
