#include "engine/owned_loop.hpp"

#include "util/environment.hpp"

namespace belay {
namespace {

Result<> claim(std::string_view id, LoopStatus expected, const Event& event, Session& session) {
  if (!exists(loop_file(id))) return {};
  auto locked = LockedLoop::open(loop_file(id));
  if (!locked) return pass_on(locked);
  Loop& loop = **locked;
  if (loop.id != id || loop.status != expected) return {};
  // The session that handed it off may still be open, with the loop's id in its environment.
  if (loop.session == event.session) return {};
  loop.reason.clear();
  loop.status = LoopStatus::active;
  loop.session = event.session;
  loop.active_at = event.time;
  loop.tick = session.facts.tick;
  loop.empty_rounds = 0;
  loop.briefed = false;
  return locked->save().map([&] { session.loop = loop.id; });
}

}  // namespace

Result<std::optional<LockedLoop>> lock_owned_loop(Session& session, const Event& event) {
  const std::string_view launched = env(k_loop_variable);
  const bool may_claim = event.kind == EventKind::session_start ||
                         event.kind == EventKind::prompt || session.loop.empty();
  if (!launched.empty() && may_claim && !event.session.empty()) {
    if (auto claimed = claim(launched, LoopStatus::unclaimed, event, session); !claimed)
      return pass_on(claimed);
  }
  if (session.loop.empty()) return std::optional<LockedLoop>();
  if (exists(loop_file(session.loop))) {
    auto locked = LockedLoop::open(loop_file(session.loop));
    if (!locked) return pass_on(locked);
    if (locked->was_damaged()) {
      session.loop.clear();
      return fail("the loop's state was damaged, so the loop has ended");
    }
    const Loop& loop = **locked;
    if (loop.session == event.session && (loop.status != LoopStatus::ended || !loop.told)) {
      return std::optional(std::move(*locked));
    }
  }
  session.loop.clear();
  return std::optional<LockedLoop>();
}

Result<> pass_loop_on(std::string_view id, const Event& event, Session& session) {
  return claim(id, LoopStatus::handed_off, event, session);
}

}  // namespace belay
