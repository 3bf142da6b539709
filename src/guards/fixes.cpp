#include "guards/fixes.hpp"

#include "fixes/book.hpp"
#include "fixes/tracker.hpp"
#include "memory/frame.hpp"

namespace belay {
namespace {

constexpr std::size_t k_shown_remembered = 50;
constexpr std::size_t k_fixes_shown = 2;
constexpr std::size_t k_bytes_for_a_fix = 4000;

Result<> show_fixes(const ErrorSign& error, const Situation& now, FixesState& state,
                    Verdict& verdict) {
  std::string key = fingerprint(
      fmt::format("{} {} {}", now.event.agent, now.facts.context.compactions, error.slug));
  if (is_in(key, state.shown)) return {};
  auto store = memory::Store::open(now.project, memory::Store::Caller::hook);
  auto found = store ? fixes::fixes_for(*store, error) : pass_on(store);
  if (!found) return pass_on(found);
  if (found->empty()) return {};
  found->resize(std::min(found->size(), k_fixes_shown));

  Reinforce shown;
  for (const memory::Record& fix : *found) {
    append_part(verdict.to_model,
                fmt::format("belay recalls a fix for this error, which {}:\n{}",
                            fixes::track_record(fix), memory::present(fix, k_bytes_for_a_fix)));
    append_part(verdict.why, fmt::format("{} ({})", fix.slug, fixes::track_record(fix)), " and ");
    shown.slugs.push_back(fix.slug);
  }
  verdict.why = fmt::format("showed {}, as a command failed with: {}", verdict.why, error.line);
  verdict.way_out = "`belay memory forget SLUG`, or `belay pause fixes`";
  verdict.effects.emplace_back(std::move(shown));
  remember(state.shown, std::move(key), k_shown_remembered);
  return {};
}

}  // namespace

bool fixes_watches(const Event& event) {
  return event.kind == EventKind::after_tool &&
         (event.tool.kind == ToolKind::shell || event.tool.kind == ToolKind::edit);
}

Verdict judge_fixes(const Situation& now, FixesState& state) {
  fixes::Observed observed = fixes::observe(state.open, now.event, now.script, now.project.root);
  Verdict verdict;
  for (FixAttempt& attempt : observed.attempts) verdict.effects.emplace_back(std::move(attempt));
  if (!observed.error || !now.memory.has_records) return verdict;
  const auto shown = show_fixes(*observed.error, now, state, verdict);
  return shown ? verdict : Verdict{.fault = shown.error().message};
}

}  // namespace belay
