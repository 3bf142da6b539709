#include "guards/weighing.hpp"

#include "evidence/code_files.hpp"
#include "evidence/objection.hpp"
#include "guards/ladder.hpp"
#include "util/files.hpp"

namespace belay {
namespace {

bool claims_anything(const Claims& claims, const EvidenceConfig& config) {
  const bool done_needs_proof = !config.check.empty() || !config.checks.empty();
  return !claims.guess.empty() || !claims.tests_pass.empty() || !claims.build_passes.empty() ||
         !claims.lint_passes.empty() || !claims.checks_pass.empty() ||
         !claims.could_not_check.empty() || !claims.did_not_check.empty() ||
         (done_needs_proof && !claims.done.empty());
}

Verdict send_back(const Objection& objection) {
  const std::string why = fmt::format("the reply says \"{}\", but {}",
                                      shorten(one_line(objection.claim), 200), objection.missing);
  return {
      .action = Action::block,
      .reason = fmt::format("belay: {}. Verify it now and report what you saw. If you cannot, say "
                            "plainly that you could not, and why.",
                            why),
      .why = why,
      .way_out = "the model runs the check or says that it could not; `belay pause evidence`"};
}

}  // namespace

Verdict weigh_reply(const Situation& now, std::string_view marker) {
  const TurnFacts& turn = now.facts.turn;
  const EvidenceConfig& config = now.config.evidence;
  std::vector<CodeChange> changes = turn.changes;
  if (!turn.changes.empty() || !turn.blind_spells.empty()) {
    Claims claims = read_claims(now.event.reply);
    if (claims.done.empty()) claims.done = marker;
    if (claims_anything(claims, config) && !turn.blind_spells.empty()) {
      const Request request{
          file_lister(now.project),
          {.time_limit = 5 * k_second, .max_output = 32 * k_mebibyte, .with_errors = false}};
      const Finished* listed = now.result_of(request);
      if (listed == nullptr) return {.request = request};
      changes = all_changes(now.project, turn, listed->output);
    }
    if (!changes.empty()) {
      const Evidence evidence{config, now.project, now.facts.checks, changes};
      if (const auto objection = find_objection(claims, evidence)) return send_back(*objection);
      if ((claims.could_not_check.empty() && claims.did_not_check.empty()) || is_verified(evidence))
        return {};
      return {.to_user = "belay: this work is unverified: no check has passed since the last edit.",
              .why = "the reply admits that the work is unverified",
              .way_out = "run the checks yourself, or ask for them"};
    }
  }
  if (!config.strict) return {};
  const std::string_view diagnosis = speculative_diagnosis(now.event.reply);
  return diagnosis.empty() ? Verdict()
                           : send_back({diagnosis, "that is a guess, and nothing confirms it"});
}

bool is_winding_up(const Situation& now) {
  const ContextFacts& context = now.facts.context;
  const auto step = step_reached(now.config.brake, context);
  const bool is_braked = now.config.brake.mode == Mode::on && step && step->level >= Level::hard;
  const bool is_full = context.window > 0 && context.tokens >= context.window / 100 * 95;
  return now.facts.turn.handed_off || is_braked || is_full;
}

}  // namespace belay
