#include "state/config_schema.hpp"

#include <map>

#include "core/rule_pattern.hpp"

namespace belay {
namespace {

Fields fields_of(Profile& profile) {
  return {{"keywords", &profile.keywords},
          {"examples", &profile.examples},
          {"adjacent", &profile.adjacent},
          {"open", &profile.open},
          {"host", &profile.host, "claude codex"},
          {"model", &profile.model, "", Restriction::plain_word},
          {"effort", &profile.effort, "none minimal low medium high xhigh max ultra persistent"},
          {"mcp", &profile.mcp},
          {"skill", &profile.skill},
          {"read_first", &profile.read_first},
          {"hint", &profile.hint},
          {"read_only", &profile.read_only},
          {"worktree", &profile.worktree}};
}

Fields fields_of(TopicConfig& topic) {
  return {{"mode", &topic.mode},
          {"inbox", &topic.inbox, "", Restriction::path_inside},
          {"force_prefix", &topic.force_prefix, "", Restriction::not_empty},
          {"park_prefix", &topic.park_prefix, "", Restriction::not_empty},
          {"headless", &topic.headless}};
}

Fields fields_of(BrakeConfig& brake) {
  return {{"mode", &brake.mode},
          {"checkpoint", &brake.checkpoint},
          {"soft", &brake.soft},
          {"hard", &brake.hard},
          {"stop", &brake.stop},
          {"compacts_at", &brake.compacts_at},
          {"notes", &brake.notes, "", Restriction::path_inside},
          {"commit", &brake.commit}};
}

Fields fields_of(LoopConfig& loop) {
  return {{"mode", &loop.mode}, {"max_rounds", &loop.max_rounds}, {"time_limit", &loop.time_limit}};
}

Fields fields_of(BreakerConfig& breaker) {
  return {{"mode", &breaker.mode},
          {"advise", &breaker.advise},
          {"deny", &breaker.deny},
          {"cooldown", &breaker.cooldown}};
}

Fields fields_of(ScopedCheck& check) {
  return {{"files", &check.files, "", Restriction::required},
          {"run", &check.run, "", Restriction::required}};
}

Fields fields_of(LintTool& tool) {
  return {{"files", &tool.files, "", Restriction::required},
          {"run", &tool.run, "", Restriction::required}};
}

Fields fields_of(CustomRule& rule) {
  return {{"match", &rule.match, "", Restriction::required},
          {"action", &rule.action, "deny ask allow remind run", Restriction::required},
          {"id", &rule.id, "", Restriction::plain_word},
          {"message", &rule.message},
          {"run", &rule.run},
          {"profiles", &rule.profiles},
          {"branches", &rule.branches}};
}

template <typename Entry>
std::string fault_of(const Entry&) {
  return {};
}

std::string fault_of(const CustomRule& rule) {
  if (const auto pattern = parse_rule_pattern(rule.match); !pattern)
    return "`match` " + pattern.error().message;
  if ((rule.action == "run") == rule.run.empty())
    return R"(`run = ["program", "{file}"]` and `action = "run"` go together)";
  return rule.action == "remind" && rule.message.empty() ? "a reminder needs a `message`" : "";
}

template <typename Entry>
TableList table_list(std::vector<Entry>& entries) {
  return {.size = [&entries] { return entries.size(); },
          .entry =
              [&entries](std::size_t index) {
                return fields_of(index < entries.size() ? entries[index] : entries.emplace_back());
              },
          .drop_last = [&entries] { entries.pop_back(); },
          .fault_of_last = [&entries] { return fault_of(entries.back()); }};
}

Fields fields_of(EvidenceConfig& evidence) {
  return {{"mode", &evidence.mode},
          {"check", &evidence.check},
          {"checks", table_list(evidence.checks)},
          {"strict", &evidence.strict}};
}

Fields fields_of(LintConfig& lint) {
  return {{"mode", &lint.mode},
          {"wait", &lint.wait},
          {"time_limit", &lint.time_limit},
          {"skip", &lint.skip},
          {"tools", table_list(lint.tools)}};
}

Fields fields_of(RulesConfig& rules) {
  const auto builtin = [&rules] {
    Fields fields;
    for (std::size_t i = 0; i < k_builtin_rule_ids.size(); ++i) {
      fields.push_back(
          {k_builtin_rule_ids.at(i), &rules.builtin[i], "deny ask off off_in_worktrees"});
    }
    return fields;
  };
  return {{"mode", &rules.mode}, {"builtin", Table{builtin}}, {"custom", table_list(rules.custom)}};
}

Fields fields_of(PlainGuardConfig& guard) {
  return {{"mode", &guard.mode}};
}

Fields fields_of(RecapConfig& recap) {
  return {{"mode", &recap.mode},
          {"summariser", &recap.summariser, "none claude codex"},
          {"model", &recap.model, "", Restriction::plain_word},
          {"interval", &recap.interval},
          {"daily_cap", &recap.daily_cap}};
}

template <typename Section>
Table table(Section& section) {
  return {[&section] { return fields_of(section); }};
}

Fields fields_of(Price& price) {
  return {{"input", &price.input},
          {"output", &price.output},
          {"cache_read", &price.cache_read},
          {"cache_write", &price.cache_write},
          {"cache_write_1h", &price.cache_write_1h}};
}

template <typename Entry>
NamedTables named_tables(std::vector<Entry>& entries) {
  const auto names = [&entries] {
    Views all;
    for (const Entry& entry : entries) all.push_back(entry.name);
    return all;
  };
  using Places = std::map<std::string, std::size_t>;
  return {names, [&entries, places = Places()](std::string_view name) mutable {
            for (auto i = places.size(); i < entries.size(); ++i) places[entries[i].name] = i;
            const auto [place, is_new] = places.try_emplace(std::string(name), entries.size());
            if (is_new) entries.push_back({.name = std::string(name)});
            return fields_of(entries[place->second]);
          }};
}

}  // namespace

Fields config_fields(Config& config) {
  return {{"enabled", &config.enabled},
          {"allow", &config.allow, "", Restriction::user_only},
          {"profiles", named_tables(config.profiles)},
          {"prices", named_tables(config.prices)},
          {"topic", table(config.topic)},
          {"brake", table(config.brake)},
          {"loop", table(config.loop)},
          {"breaker", table(config.breaker)},
          {"evidence", table(config.evidence)},
          {"lint", table(config.lint)},
          {"rules", table(config.rules)},
          {"recall", table(config.recall)},
          {"fixes", table(config.fixes)},
          {"overlap", table(config.overlap)},
          {"recap", table(config.recap), "", Restriction::user_only}};
}

}  // namespace belay
