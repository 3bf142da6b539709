#include "guards/guard.hpp"

#include <array>

#include "guards/brake.hpp"
#include "guards/breaker.hpp"
#include "guards/evidence.hpp"
#include "guards/fixes.hpp"
#include "guards/lint.hpp"
#include "guards/loop.hpp"
#include "guards/overlap.hpp"
#include "guards/park.hpp"
#include "guards/recall.hpp"
#include "guards/recap.hpp"
#include "guards/rules.hpp"
#include "guards/topic.hpp"

namespace belay {
namespace {

constexpr std::array k_guards = {
    Guard{"inbox", [](const Config&) { return Mode::on; }, park_watches,
          [](const Situation& now, GuardState) { return judge_park(now); }},
    Guard{
        "topic", [](const Config& config) { return config.topic.mode; }, topic_watches,
        [](const Situation& now, GuardState own) { return judge_topic(now, own.session.purpose); }},
    Guard{"rules", [](const Config& config) { return config.rules.mode; }, rules_watches,
          [](const Situation& now, GuardState own) { return judge_rules(now, own.session.rules); }},
    Guard{"breaker", [](const Config& config) { return config.breaker.mode; }, breaker_watches,
          [](const Situation& now, GuardState own) {
            return judge_breaker(now, own.session.breaker);
          }},
    Guard{"overlap", [](const Config& config) { return config.overlap.mode; }, overlap_watches,
          [](const Situation& now, GuardState own) {
            return judge_overlap(now, own.session.overlaps);
          }},
    Guard{"recap", [](const Config& config) { return config.recap.mode; }, recap_watches,
          [](const Situation& now, GuardState own) {
            return judge_recap(now, own.session, own.session.recap);
          }},
    Guard{"brake", [](const Config& config) { return config.brake.mode; }, brake_watches,
          [](const Situation& now, GuardState own) { return judge_brake(now, own.session.brake); }},
    Guard{
        "recall", [](const Config& config) { return config.recall.mode; }, recall_watches,
        [](const Situation& now, GuardState own) { return judge_recall(now, own.session.recall); }},
    Guard{"fixes", [](const Config& config) { return config.fixes.mode; }, fixes_watches,
          [](const Situation& now, GuardState own) { return judge_fixes(now, own.session.fixes); }},
    Guard{"loop", [](const Config& config) { return config.loop.mode; }, loop_watches,
          [](const Situation& now, GuardState own) { return judge_loop(now, own.loop); }},
    Guard{"evidence", [](const Config& config) { return config.evidence.mode; }, evidence_watches,
          [](const Situation& now, GuardState own) {
            return judge_evidence(now, own.session.evidence);
          }},
    Guard{"lint", [](const Config& config) { return config.lint.mode; }, lint_watches,
          [](const Situation& now, GuardState) { return judge_lint(now); }},
};

}  // namespace

std::span<const Guard> all_guards() {
  return k_guards;
}

}  // namespace belay
