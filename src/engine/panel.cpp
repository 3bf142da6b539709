#include "engine/panel.hpp"

#include "engine/work_facts.hpp"
#include "state/pauses.hpp"

namespace belay {
namespace {

constexpr std::size_t k_blocked_prompts_remembered = 4;
constexpr std::size_t k_max_requests = 64;

/// Tells the user what would have been refused, and approves nothing.
void soften(Verdict& verdict, const Event& event) {
  if (verdict.action == Action::allow) verdict.action = Action::none;
  if (verdict.action == Action::none) return;
  const bool is_for_user = event.kind == EventKind::prompt || verdict.why.empty();
  append_part(verdict.to_user, is_for_user ? verdict.reason : "belay: " + verdict.why + ".");
  verdict.action = Action::none;
  verdict.reason.clear();
}

}  // namespace

Panel::Panel(const Event& event, const Setting& setting, CallLog& log)
    : event_(event), setting_(setting), log_(log) {
  if (event.tool.kind == ToolKind::shell) script_ = shell::parse(event.tool.command, event.folder);
}

std::optional<Request> Panel::ask(Session& session, Loop* loop) {
  learn(session);
  const Config& config = setting_.config;
  const Situation now{.event = event_,
                      .directive = directive_,
                      .config = config,
                      .project = setting_.project,
                      .host = setting_.host,
                      .facts = session.facts,
                      .purpose = session.purpose,
                      .script = script_,
                      .changed = changed_,
                      .results = results_,
                      .memory = setting_.memory,
                      .gate_is_on = !is_paused("evidence") && config.evidence.mode == Mode::on,
                      .may_request = results_.size() < k_max_requests};
  for (; !unasked_.empty(); unasked_ = unasked_.subspan(1)) {
    const Guard& guard = unasked_.front();
    if (!guard.watches(event_) || !is_active(guard)) continue;
    const Stopwatch stopwatch;
    Verdict verdict = ask_one(guard, now, {session, loop});
    if (verdict.request && now.may_request) return verdict.request;
    if (!verdict.fault.empty()) {
      log_.guard_failed(guard.name, verdict.fault);
      log_.notice(verdict.fault);
      continue;
    }
    const bool may_block = verdict.binding || !verdict.effects.empty() || !log_.has_errors();
    if (guard.mode(config) == Mode::warn || !may_block) soften(verdict, event_);
    note_consequences(verdict, session);
    const bool is_last = verdict.action == Action::block || verdict.settles;
    rulings.push_back({guard.name, std::move(verdict), stopwatch.microseconds()});
    if (is_last) break;
  }
  return std::nullopt;
}

void Panel::answer(Request request, Finished finished) {
  results_.push_back({std::move(request), std::move(finished)});
}

void Panel::learn(Session& session) {
  if (results_.empty()) {
    changed_ = record_work(session.facts, {event_, setting_.project, setting_.config, script_});
    directive_ = read_directive(event_, setting_.config, session.facts);
  } else if (const auto& [request, finished] = results_.back(); !request.check.empty()) {
    record_own_check(session.facts, request.check, request.process.folder, finished.succeeded());
  }
}

Verdict Panel::ask_one(const Guard& guard, const Situation& now, GuardState state) {
  try {
    return guard.judge(now, state);
  } catch (const std::exception& error) {
    return {.fault = fmt::format("internal error in the {} guard: {}", guard.name, error.what())};
  }
}

/// What later guards and later events must know of a verdict.
void Panel::note_consequences(Verdict& verdict, Session& session) const {
  if (verdict.action == Action::block && event_.kind == EventKind::prompt &&
      !directive_.is(DirectiveKind::park)) {
    remember(session.facts.blocked_prompts, prompt_fingerprint(event_),
             k_blocked_prompts_remembered);
  }
  for (Effect& effect : verdict.effects) {
    auto* record = std::get_if<RecordHandoff>(&effect);
    if (record == nullptr || record->handoff.session != event_.session) continue;
    record->handoff.loop = session.loop;
    session.facts.turn.handed_off = true;
  }
}

bool Panel::is_paused(std::string_view guard) const {
  return is_guard_paused(guard, setting_.paused);
}

bool Panel::is_active(const Guard& guard) {
  if (!is_paused(guard.name) && guard.mode(setting_.config) != Mode::off) return true;
  log_.guard_skipped(guard.name, is_paused(guard.name) ? "paused" : "switched off");
  return false;
}

}  // namespace belay
