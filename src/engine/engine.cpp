#include "engine/engine.hpp"

#include "engine/effects.hpp"
#include "engine/facts.hpp"
#include "engine/owned_loop.hpp"
#include "engine/panel.hpp"
#include "engine/prompt_origin.hpp"
#include "state/config_loader.hpp"
#include "state/locations.hpp"
#include "state/pauses.hpp"
#include "state/project_identity.hpp"
#include "state/session_project.hpp"
#include "state/sessions.hpp"

namespace belay {
namespace {

void merge(Verdict& merged, const Verdict& verdict) {
  if (verdict.action > merged.action) {
    merged.action = verdict.action;
    merged.reason = verdict.reason;
  }
  append_part(merged.to_model, verdict.to_model, "\n\n");
  append_part(merged.to_user, verdict.to_user);
}

/// With no memory, "once" and "at most twice" would mean "every time".
bool holds_without_state(const Ruling& ruling) {
  const std::vector<Effect>& effects = ruling.verdict.effects;
  return ruling.verdict.binding || ruling.failed ||
         (!effects.empty() && !std::holds_alternative<Reinforce>(effects[0]) &&
          !std::holds_alternative<KeepTerms>(effects[0]) &&
          !std::holds_alternative<FixAttempt>(effects[0]));
}

/// The session is locked while the guards are asked, and never while a command runs: a guard that
/// requests one is asked again afterwards, on the state as it then is.
class Engine {
 public:
  Engine(const Event& event, const Protocol& host, const Project& project, Config config,
         CallLog& log)
      : event_(event), host_(host), project_(project), config_(std::move(config)), log_(log) {
    config_.rules.custom.insert(config_.rules.custom.end(), digest_.rules.begin(),
                                digest_.rules.end());
  }

  Verdict run() {
    if (event_.kind == EventKind::session_start) start_session();
    record_model_prompts(event_, panel_.script(), config_, log_);
    for (bool is_first = true; auto request = ask_under_lock(is_first); is_first = false) {
      auto finished =
          request->task ? request->task() : belay::run(request->process, request->options);
      if (!finished) log_.error(finished.error().message);
      // Our own work may have added records.
      if (request->task) digest_ = memory::read_digest(project_);
      panel_.answer(std::move(*request), std::move(finished).value_or(Finished{.status = 127}));
    }
    Verdict merged;
    for (const Ruling& ruling : panel_.rulings) {
      if (!ruling.failed) log_.guard_ran(ruling.guard, ruling.verdict, ruling.microseconds);
      merge(merged, ruling.verdict);
    }
    return merged;
  }

 private:
  void start_session() {
    prune_state();
    refresh_identity(project_);
    if (!paused_.empty()) {
      log_.notice(fmt::format("paused here ({}). `belay unpause` ends that", join(paused_, ", ")));
    }
    for (const auto& path : {inbox_file(config_, project_), notes_folder(config_, project_)}) {
      if (!path) log_.notice(path.error().message);
    }
  }

  std::optional<Request> ask_under_lock(bool is_first) {
    auto locked = event_.session.empty() ? fail("the host sent no session id")
                                         : LockedSession::open(session_file(event_.session));
    if (locked && locked->was_damaged())
      log_.error("this session's state was damaged and starts afresh");
    Session& session = locked ? **locked : unsaved_;
    if (is_first) update_facts(session, event_, project_, host_, log_);

    std::vector<Ruling>& rulings = panel_.rulings;
    const std::size_t first = rulings.size();
    Result<> saved;
    std::optional<Request> request;
    {
      auto owned = lock_owned_loop(session, event_);
      if (!owned) log_.error(owned.error().message);
      Loop* loop = owned && *owned ? &***owned : nullptr;
      session.facts.context.must_hand_off = loop != nullptr && loop->unattended;
      request = panel_.ask(session, loop);
      if (loop != nullptr) saved = save_loop(**owned);
    }
    for (std::size_t i = first; i < rulings.size(); ++i) apply_effects(rulings[i], session);
    if (saved) saved = locked ? locked->save() : pass_on(locked);
    if (saved) return request;
    log_.error(saved.error().message + ". Until that is mended, only the safety rules work");
    std::erase_if(rulings, std::not_fn(holds_without_state));
    return request && request->binding ? request : std::nullopt;
  }

  /// A verdict that says "saved" must not outlive a failure to save.
  void apply_effects(Ruling& ruling, Session& session) {
    for (const Effect& effect : ruling.verdict.effects) {
      const auto applied = apply_effect(effect, {event_, config_, project_, session});
      if (applied) continue;
      const std::string message = "belay: " + applied.error().message;
      log_.guard_failed(ruling.guard, applied.error().message);
      ruling.verdict = {.to_model = message + ". Tell the user so, and do nothing else about it.",
                        .to_user = message};
      ruling.failed = true;
      return;
    }
  }

  const Event& event_;
  const Protocol& host_;
  const Project& project_;
  Config config_;
  CallLog& log_;
  memory::Digest digest_ = memory::read_digest(project_);
  Strings paused_ = paused_guards(project_);
  Setting setting_{host_, project_, config_, digest_, paused_};
  Panel panel_{event_, setting_, log_};
  /// Stands in where the session's file cannot be opened.
  Session unsaved_;
};

}  // namespace

bool are_rules_enforced(const Event& event) {
  const Project project = open_session_project(event);
  const Config config = load_config_for_hook(project).config;
  return config.enabled && config.rules.mode == Mode::on &&
         !is_guard_paused("rules", paused_guards(project));
}

Verdict judge_event(Event& event, const Protocol& host, CallLog& log) {
  const Project project = open_session_project(event);
  log.set_project(project.id);
  ConfigLayers layers = load_config_for_hook(project);
  if (!layers.config.enabled) {
    log.skipped("enabled = false");
    return {};
  }
  for (std::string& error : layers.errors) log.error(std::move(error));
  for (std::string& notice : layers.notices) log.notice(std::move(notice));
  classify_prompt_origin(event, layers.config, log);
  return Engine(event, host, project, std::move(layers.config), log).run();
}

}  // namespace belay
