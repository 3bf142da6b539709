#include "guards/rules.hpp"

#include "guards/call_key.hpp"
#include "rules/policy.hpp"
#include "state/redact.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

constexpr std::size_t k_reminders_remembered = 64;

Verdict answer_prompt(const Situation& now, RulesState& state) {
  if (!now.event.is_user_prompt()) return {};
  const RulesState before = state;
  state.denied = state.denied_label = state.forced = "";
  const bool was_typed = now.directive.text.size() < trim(now.event.prompt).size();
  if (before.denied.empty() || !now.directive.is(DirectiveKind::force) || !was_typed) return {};
  state.forced = before.denied;
  return {.to_model = fmt::format(
              "The user lets {} through once. Repeat it exactly, if it is still wanted.",
              before.denied_label),
          .to_user = fmt::format("belay: {} may run once.", before.denied_label),
          .why = "the user forced " + before.denied_label,
          .way_out = "any other prompt takes it back"};
}

Verdict refuse(const Decision& decision, const Situation& now, RulesState& state) {
  const std::string label = call_label(now.event.tool, now.project);
  const std::string& rule = decision.rules.front();
  const std::string& force = now.config.topic.force_prefix;
  Verdict verdict{.action = decision.action,
                  .why = fmt::format("the rule {} matches {}", rule, label),
                  .way_out = decision.can_be_forced
                                 ? fmt::format("answer with {}, or change the rule", force)
                                 : "change the rule or the profile",
                  .binding = true,
                  .rules = decision.rules};
  if (decision.action == Action::ask && now.host.can_ask()) {
    verdict.reason = fmt::format("belay ({}): {}", rule, decision.message);
    return verdict;
  }
  verdict.action = Action::block;
  // The way out comes early, since Claude Code shows the user only the start.
  verdict.reason = fmt::format(
      "belay {} ({}).{} {} Do not work around this.",
      decision.action == Action::ask ? "needs the user's approval for this" : "denied this", rule,
      decision.can_be_forced ? fmt::format(" The user's `{}` lets it through once.", force) : "",
      decision.message);
  if (decision.can_be_forced) {
    verdict.reason += " If it is really needed, stop and ask the user.";
    state.denied = forcing_key(now.event);
    state.denied_label = label;
  }
  return verdict;
}

void add_reminders(const Policy& policy, const Situation& now, RulesState& state,
                   Verdict& verdict) {
  for (const auto& [rule, file] : policy.matching("remind")) {
    std::string key = fingerprint(fmt::format(
        "{} {} {} {}", now.event.agent, now.facts.context.compactions, rule->match, rule->message));
    if (is_in(key, state.reminded)) continue;
    remember(state.reminded, std::move(key), k_reminders_remembered);
    append_part(verdict.to_model, "A reminder from this project's rules: " + rule->message);
    verdict.why = "reminded the model of " + rule->name();
    verdict.rules.push_back(rule->name());
  }
}

Verdict judge_call(const Decision& decision, const Policy& policy, const Situation& now,
                   RulesState& state) {
  const bool is_before = now.event.kind == EventKind::before_tool;
  Verdict verdict;
  if (decision.action >= Action::ask && is_before) {
    if (!decision.can_be_forced || state.forced.empty() || state.forced != forcing_key(now.event)) {
      verdict = refuse(decision, now, state);
    } else {
      state.forced.clear();
    }
  } else if (decision.action == Action::allow && now.event.kind == now.host.allows_at()) {
    verdict = {.action = Action::allow,
               .reason = "belay: allowed by " + join(decision.rules, ", "),
               .rules = decision.rules};
  }
  if (is_before && verdict.action != Action::block) add_reminders(policy, now, state, verdict);
  return verdict;
}

Verdict run_programs(const Policy& policy, const Situation& now) {
  Verdict verdict;
  for (const auto& [rule, file] : policy.matching("run")) {
    if (!file.empty() && !exists(file)) continue;
    Request request{{rule->run, now.project.root},
                    {.time_limit = 30 * k_second, .max_output = 4000}};
    for (std::string& word : request.process.argv) word = replace_all(word, "{file}", file);
    const Finished* finished = now.result_of(request);
    if (finished == nullptr) return {.request = request};
    verdict.rules.push_back(rule->name());
    if (finished->succeeded()) continue;
    verdict.why = fmt::format("`{}` {} after this call", rule->run.front(),
                              finished->timed_out ? "ran out of time" : "failed");
    verdict.way_out = "change the rule " + rule->name();
    append_part(
        verdict.to_model,
        fmt::format("belay: {}. Its output, as data:\n> {}", verdict.why,
                    replace_all(tail_of(trim(redact(finished->output)), 1000), "\n", "\n> ")));
  }
  return verdict;
}

}  // namespace

bool rules_watches(const Event& event) {
  return event.kind == EventKind::before_tool || event.kind == EventKind::permission_request ||
         event.kind == EventKind::after_tool || event.kind == EventKind::prompt;
}

Verdict judge_rules(const Situation& now, RulesState& state) {
  const Event& event = now.event;
  if (event.kind == EventKind::prompt) return answer_prompt(now, state);
  if (event.kind != EventKind::before_tool && now.config.rules.custom.empty()) return {};

  // The first query with no result yet is requested, and the answers so far are thrown away.
  std::optional<Request> wanted;
  const auto run = [&](const Process& process) {
    const Request request{process, k_git_question, "", true};
    if (const Finished* finished = now.result_of(request)) return *finished;
    // Several timeouts would outlast the host's limit for a hook, and the call would go ahead.
    const bool has_timed_out = std::ranges::any_of(now.results, [](const RequestResult& result) {
      return result.request.binding && result.finished.timed_out;
    });
    if (!wanted && !has_timed_out) wanted = request;
    return Finished{.status = k_status_not_run};
  };
  const Scope scope{now.config,           now.project, now.purpose.profile,
                    !now.purpose.guessed, run,         &now.facts.creations};
  const Policy policy(event.tool, now.script, event.folder, scope);
  if (event.kind == EventKind::after_tool)
    return event.tool.outcome == Outcome::failed ? Verdict() : run_programs(policy, now);

  Decision decision = policy.decide();
  if (wanted && now.may_request) return {.request = wanted};
  if (wanted)
    decision = {Action::block,
                {"limits"},
                "It needs too many checks to be judged. Split it into several calls.",
                true};
  return judge_call(decision, policy, now, state);
}

}  // namespace belay
