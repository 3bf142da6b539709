#include "engine/effects.hpp"

#include "engine/owned_loop.hpp"
#include "fixes/book.hpp"
#include "memory/store.hpp"
#include "state/handoffs.hpp"
#include "state/last_editors.hpp"
#include "state/locations.hpp"
#include "topics/history.hpp"
#include "topics/inbox.hpp"
#include "topics/plan.hpp"

namespace belay {
namespace {

Result<> unless_failed(const Result<>& result, std::string_view consequence) {
  if (!result) return fail("{}: {}", consequence, result.error().message);
  return {};
}

Result<> carry_out(const ParkIdea& idea, const EffectScope& scope) {
  const auto park = [&](const std::string& path) { return park_idea(path, idea); };
  return unless_failed(inbox_file(scope.config, scope.project).and_then(park),
                       "the idea was not parked");
}

Result<> carry_out(const RecordHandoff& record, const EffectScope& scope) {
  const Handoff& handoff = record.handoff;
  Result<> done = record.text.empty() ? Result<>() : write_atomically(handoff.note, record.text);
  if (done) done = record_handoff(scope.project, handoff);
  if (done && handoff.resumed) {
    // This session has taken up another's note, and with it that one's purpose and loop.
    if (scope.session.purpose.profile.empty())
      scope.session.purpose = {.profile = handoff.profile, .guessed = true};
    if (!handoff.loop.empty()) done = pass_loop_on(handoff.loop, scope.event, scope.session);
  }
  return unless_failed(done, "the handoff was not recorded");
}

Result<> carry_out(const StartLoop& start, const EffectScope& scope) {
  return unless_failed(give_loop(start.loop, scope.event.session, scope.session.loop),
                       "the loop was not started");
}

Result<> carry_out(const TickItem& item, const EffectScope&) {
  return unless_failed(tick_plan_item(item.plan, item.text), "the item passed but was not ticked");
}

Result<> carry_out(const Reinforce& reinforce, const EffectScope& scope) {
  static_assert(static_cast<int>(Reinforce::Kind::failure) ==
                static_cast<int>(memory::Evidence::failure));
  // A busy database costs a record one tick of its strength, and must not cost the model the
  // record.
  if (auto store = memory::Store::open(scope.project, memory::Store::Caller::hook)) {
    std::ignore = store->reinforce(reinforce.slugs, static_cast<memory::Evidence>(reinforce.kind));
  }
  return {};
}

Result<> carry_out(const FixAttempt& attempt, const EffectScope& scope) {
  // What a busy database misses is still in the transcript, where an import finds it.
  if (auto store = memory::Store::open(scope.project, memory::Store::Caller::hook))
    std::ignore = fixes::enter_attempt(*store, attempt);
  return {};
}

Result<> carry_out(const ClaimFiles& claim, const EffectScope& scope) {
  // A disk that cannot take this is reported when the session is saved.
  for (const std::string& path : claim.paths)
    std::ignore = record_last_edit(path, {scope.event.session, scope.event.time});
  return {};
}

Result<> carry_out(const KeepTerms& terms, const EffectScope& scope) {
  // One prompt less to learn from is not worth a word to the user.
  std::ignore = append_to_history(scope.project, terms.line);
  return {};
}

}  // namespace

Result<> apply_effect(const Effect& effect, const EffectScope& scope) {
  return std::visit([&](const auto& what) { return carry_out(what, scope); }, effect);
}

}  // namespace belay
