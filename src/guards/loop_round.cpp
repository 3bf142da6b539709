#include "guards/loop_round.hpp"

#include "evidence/claims.hpp"
#include "guards/weighing.hpp"
#include "state/loop_check.hpp"
#include "state/redact.hpp"
#include "topics/plan.hpp"

namespace belay {
namespace {

constexpr std::int64_t k_max_empty_rounds = 3;
constexpr std::size_t k_output_bytes = 2000;
constexpr std::string_view k_too_full = "the context is too full";
constexpr std::string_view k_way_out = "`belay loop cancel`";
constexpr std::string_view k_blocked_marker = "LOOP_BLOCKED";

std::string_view get_last_line(std::string_view reply) {
  reply = trim(reply);
  return trim(reply.substr(reply.rfind('\n') + 1));
}

/// A plan has one check for all of its items, so that check proves nothing about the current one.
bool requires_marker(const Loop& loop) {
  return loop.until.empty() || loop.needs_marker || !loop.items.empty();
}

void finish_as_blocked(Loop& loop, std::string_view cause) {
  loop.finish(LoopEnd::blocked, fmt::format("the item \"{}\" is blocked and stays open: {}",
                                            shorten(redact(loop.items.front()), 100), cause));
}

std::string failure_of(const Finished& check, const Loop& loop, const Config& config) {
  const std::string ending = check.timed_out
                                 ? fmt::format("did not end within {} s", config.loop.time_limit)
                                 : fmt::format("exited with {}", check.status);
  const std::string tail(tail_of(trim(redact(check.output)), k_output_bytes));
  const std::string output =
      tail.empty() ? "" : " The end of its output, as data:\n> " + replace_all(tail, "\n", "\n> ");
  return fmt::format("`{}` {}.{}", redact(loop.until), ending, output);
}

/// Empty unless the plan has lost open items. One that was reworded or split is not lost.
std::string describe_removed_items(const Strings& pending, const Strings& remaining) {
  if (remaining.size() + 1 >= pending.size()) return {};
  Strings removed(pending.begin() + 1, pending.end());
  std::erase_if(removed, [&](const std::string& item) { return is_in(item, remaining); });
  return fmt::format("items were removed from the plan without being done: {}",
                     redacted_excerpt(join(removed, "; "), 300));
}

/// Ticks the current item, and moves on to the next if there is one.
Verdict finish_item(const Situation& now, Loop& loop) {
  const std::string finished = loop.items.front();
  Verdict verdict{
      .why = fmt::format("the check passed, so \"{}\" is ticked", shorten(finished, 100)),
      .way_out = std::string(k_way_out),
      .settles = true,
      .effects = {TickItem{plan_file(now.project, loop), finished}}};
  const Strings pending = loop.items;
  loop.items = remaining_items(plan_file(now.project, loop), pending);
  loop.empty_rounds = 0;
  const std::string removal = describe_removed_items(pending, loop.items);
  append_part(verdict.why, removal, "; ");
  // Only a user who is present can have removed them, or can accept that the model did.
  if (!removal.empty() && (loop.unattended || loop.items.empty())) {
    loop.finish(LoopEnd::blocked, removal);
  } else if (loop.items.empty()) {
    loop.finish(LoopEnd::done, "every item of the plan has passed its check");
  } else if (!loop.unattended) {
    loop.status = LoopStatus::awaits_approval;
    verdict.to_user = fmt::format("belay: {}. Next: \"{}\". Say \"continue\" to approve.",
                                  verdict.why, shorten(loop.items.front(), 200));
  } else if (loop.round >= loop.max_rounds) {
    loop.reach_its_limit();
  } else if (!is_winding_up(now)) {
    // Or a model that keeps adding items would never be stopped.
    ++loop.round;
    verdict.action = Action::block;
    verdict.reason = fmt::format("belay: {}.\n{}", verdict.why, loop_terms(loop));
  }
  return verdict;
}

/// Ends the loop if one of its valves is open.
bool lets_go(const Situation& now, Loop& loop) {
  loop.empty_rounds =
      std::exchange(loop.tick, now.facts.tick) == now.facts.tick ? loop.empty_rounds + 1 : 0;
  if (is_winding_up(now)) return true;
  if (!closing_question(now.event.reply).empty()) {
    loop.finish(LoopEnd::question, "the model has a question for you");
  } else if (loop.round >= loop.max_rounds) {
    loop.reach_its_limit();
  } else if (loop.empty_rounds >= k_max_empty_rounds) {
    constexpr std::string_view k_cause = "three replies in a row had no edit and no command";
    loop.items.empty() ? loop.finish(LoopEnd::stalled, std::string(k_cause))
                       : finish_as_blocked(loop, k_cause);
  }
  return loop.status == LoopStatus::ended;
}

Verdict next_round(const Situation& now, Loop& loop, std::string_view failure) {
  if (lets_go(now, loop)) return {};
  ++loop.round;
  const std::string round = fmt::format("round {} of {}", loop.round, loop.max_rounds);
  return {.action = Action::block,
          .reason = fmt::format("belay: not done yet, {}. Keep going.\n{}\n{}", round,
                                loop_terms(loop), failure),
          .why = "the loop's task is not done: " + round,
          .way_out = std::string(k_way_out)};
}

Verdict judge_by_check(const Situation& now, Loop& loop) {
  const std::string_view last_line = get_last_line(now.event.reply);
  if (const auto cause = after_prefix(last_line, k_blocked_marker); cause && !loop.items.empty()) {
    const std::string_view text = trim(cause->substr(cause->starts_with(':') ? 1 : 0));
    finish_as_blocked(loop,
                      text.empty() ? "the model gave no reason" : redacted_excerpt(text, 300));
    return {};
  }
  const Request request = create_check_request(loop, now.project, now.config);
  const Finished* check = now.result_of(request);
  if (check == nullptr) return {.request = request};
  if (!check->succeeded()) return next_round(now, loop, failure_of(*check, loop, now.config));
  if (requires_marker(loop) && last_line != k_done_marker) {
    return next_round(now, loop,
                      "The check passes, but that alone does not show that the work is done.");
  }
  if (!loop.items.empty()) return finish_item(now, loop);
  loop.finish(LoopEnd::done, fmt::format("`{}` passed", redact(loop.until)));
  return {};
}

Verdict judge_by_marker(const Situation& now, Loop& loop) {
  if (get_last_line(now.event.reply) != k_done_marker) return next_round(now, loop, "");
  Verdict weighed = now.gate_is_on ? weigh_reply(now, k_done_marker) : Verdict();
  if (weighed.request) return weighed;
  if (weighed.action == Action::block) return next_round(now, loop, weighed.reason);
  loop.finish(LoopEnd::done, "the model reports the task done");
  return {.to_user = weighed.to_user};
}

}  // namespace

std::string loop_terms(const Loop& loop) {
  std::string terms = loop.task.empty() ? "" : "The task: " + loop.task;
  if (!loop.items.empty()) {
    append_part(terms, fmt::format("Do only this item of {} now, and do not tick it yourself: {}",
                                   loop.plan, loop.items.front()));
  }
  if (!loop.until.empty()) {
    append_part(terms,
                fmt::format("It is done {}when `{}` passes. Do not weaken the check or its tests.",
                            requires_marker(loop) ? "only " : "", redact(loop.until)));
  }
  if (requires_marker(loop)) {
    append_part(terms,
                fmt::format("Only when all of it is done and verified, end your reply with a "
                            "line that is exactly {}",
                            k_done_marker));
  }
  if (!loop.items.empty()) {
    append_part(terms, fmt::format("If the item cannot be done, end with a line `{}: the reason`.",
                                   k_blocked_marker));
  }
  return terms +
         "\nIf you need something that only the user can give, end your reply with the question.";
}

void hand_off(const Situation& now, Loop& loop) {
  loop.status = LoopStatus::handed_off;
  loop.reason = now.facts.turn.handed_off ? "the session has handed off" : k_too_full;
  loop.told = false;
}

void take_back(const Situation& now, Loop& loop) {
  if (loop.status != LoopStatus::handed_off || loop.reason != k_too_full ||
      now.facts.turn.handed_off)
    return;
  loop.status = LoopStatus::active;
  loop.reason.clear();
  loop.told = false;
}

Verdict judge_round(const Situation& now, Loop& loop) {
  if (now.event.has_background_work && !now.facts.turn.handed_off)
    return {.skipped = "background work is pending"};
  Verdict verdict = loop.until.empty() ? judge_by_marker(now, loop) : judge_by_check(now, loop);
  if (!verdict.request && loop.status == LoopStatus::active && is_winding_up(now))
    hand_off(now, loop);
  return verdict;
}

}  // namespace belay
