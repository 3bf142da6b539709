#include "rules/policy.hpp"

#include "rules/builtin.hpp"
#include "rules/custom.hpp"
#include "rules/read_only.hpp"
#include "rules/searches.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

Views watched_programs(const std::vector<const CustomRule*>& custom) {
  Views programs = programs_named(custom);
  for (const char* program : {"git", "rm", "rimraf", "find", "dd", "belay"})
    programs.emplace_back(program);
  std::sort(programs.begin(), programs.end());
  programs.erase(std::unique(programs.begin(), programs.end()), programs.end());
  return programs;
}

Action action_of(const BuiltinRule& rule, const Scope& scope, const std::string& folder) {
  const std::string_view setting = scope.config.rules.setting_of(rule.id);
  if (setting == "off_in_worktrees" && !folder.empty()) {
    const Project there = find_worktree(folder);
    if (there.git_dir != there.common_dir) return Action::none;
  }
  return setting == "off" ? Action::none : setting == "ask" ? Action::ask : Action::block;
}

Decision decision_of(const BuiltinRule& rule, Action action, const std::string& detail) {
  return {
      action,
      {std::string(rule.id)},
      fmt::format("This {}{}. Safer: {}.", rule.harm,
                  detail.empty() ? "" : " (" + shorten(one_line(detail), 200) + ")", rule.safer),
      true};
}

Decision decision_of(const CustomRule& rule, Action action) {
  return {action,
          {rule.name()},
          rule.message.empty() ? "The owner has a rule against it." : rule.message,
          action == Action::ask};
}

}  // namespace

Policy::Policy(const ToolCall& tool, const shell::Script& script, std::string_view folder,
               const Scope& scope)
    : scope_(scope),
      custom_(rules_in_force(scope)),
      call_(describe_call(tool, script, folder, watched_programs(custom_))) {}

std::vector<RuleMatch> Policy::matching(std::string_view action) const {
  std::vector<RuleMatch> matches;
  for (const CustomRule* rule : custom_) {
    if (rule->action != action) continue;
    for (std::string& file : matches_of(*rule, call_, scope_.project))
      matches.push_back({rule, std::move(file)});
  }
  return matches;
}

Decision Policy::builtin_decision() const {
  Decision decision;
  const auto consider = [&](const BuiltinRule& rule, const std::string& folder, auto matches) {
    if (decision.action == Action::block) return;
    const Action action = action_of(rule, scope_, folder);
    if (action <= decision.action) return;
    if (const BuiltinMatch match = matches(); match.is_match)
      decision = decision_of(rule, action, match.detail);
  };
  for (const std::string& path : call_.written) {
    // Those links lead to our own open files, not to the agent's.
    if (path.starts_with("/proc/") || path.starts_with("/dev/")) continue;
    consider(owner_rule(), "", [&] {
      return is_belays_own(path, scope_) || is_belays_own(resolve_links(path), scope_);
    });
  }
  const std::vector<const BuiltinRule*> rules = builtin_rules();
  const auto consider_all = [&](std::span<const shell::Command> commands, bool has_resolved_parse) {
    for (const shell::Command& command : commands) {
      const CommandInLine at{command, commands, scope_, call_.tool, has_resolved_parse};
      for (const BuiltinRule* rule : rules)
        consider(*rule, command.folder, [&] { return rule->matches(at); });
    }
  };
  consider_all(call_.suspects, !call_.resolved_suspects.empty());
  for (const auto& commands : call_.resolved_suspects) consider_all(commands, false);
  return decision;
}

std::optional<Decision> Policy::find_restriction(std::string_view setting, Action action) const {
  if (const auto matches = matching(setting); !matches.empty())
    return decision_of(*matches[0].rule, action);
  for (const CustomRule* rule : custom_) {
    if (rule->action != setting) continue;
    if (const auto advice = find_printed_file(*rule, call_, scope_)) {
      Decision decision = decision_of(*rule, action);
      append_part(decision.message, *advice, " ");
      return decision;
    }
  }
  return std::nullopt;
}

Decision Policy::decide() const {
  if (auto denying = find_restriction("deny", Action::block)) return *denying;
  if (breaks_read_only(call_, scope_)) {
    return {Action::block,
            {"read-only"},
            fmt::format("This session's profile, \"{}\", is read-only: only a plan, the inbox and "
                        "the handoff note can be "
                        "written. The user can change its purpose with `topic: NAME`.",
                        scope_.profile)};
  }
  Decision decision = builtin_decision();
  if (decision.action != Action::none) return decision;
  if (auto asking = find_restriction("ask", Action::ask)) return *asking;
  for (const CustomRule* rule : allowing_rules(custom_, call_, scope_.project)) {
    decision.action = Action::allow;
    decision.rules.push_back(rule->name());
  }
  return decision;
}

}  // namespace belay
