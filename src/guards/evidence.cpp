#include "guards/evidence.hpp"

#include "guards/weighing.hpp"

namespace belay {

bool evidence_watches(const Event& event) {
  return event.kind == EventKind::stop && event.is_main_agent();
}

Verdict judge_evidence(const Situation& now, EvidenceState& state) {
  if (now.event.has_background_work) return {.skipped = "background work is pending"};
  if (is_winding_up(now)) return {.skipped = "the session is handing off"};
  const std::int64_t turn = now.facts.turn.number + 1;
  Verdict verdict = weigh_reply(now);
  if (verdict.request || verdict.why.empty()) return verdict;
  if (verdict.action != Action::block)
    return std::exchange(state.warned_in, turn) == turn ? Verdict() : verdict;
  if (state.objected_in != turn && !now.event.was_sent_back) {
    state.objected_in = turn;
    return verdict;
  }
  // The model has had its one chance, so the user hears of it instead.
  if (std::exchange(state.warned_in, turn) == turn) return {};
  return {.to_user = "belay: this work is unverified: " + verdict.why + ".",
          .why = verdict.why,
          .way_out = verdict.way_out};
}

}  // namespace belay
