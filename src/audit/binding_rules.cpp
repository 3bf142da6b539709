#include "audit/binding_rules.hpp"

#include "core/rule_pattern.hpp"
#include "rules/command_pattern.hpp"
#include "util/glob.hpp"
#include "util/json_writer.hpp"

namespace belay::audit {

bool holds_for(std::string_view pattern, const std::string& line) {
  const shell::Script script = shell::parse(line, "/");
  return std::any_of(script.commands.begin(), script.commands.end(),
                     [&](const auto& command) { return matches_in_effect(pattern, command); });
}

bool is_bound(const Audit& audit, std::string_view tool, const std::string& example) {
  const std::vector<CustomRule>& rules = audit.layers.config.rules.custom;
  return std::any_of(rules.begin(), rules.end(), [&](const CustomRule& rule) {
    const auto pattern = parse_rule_pattern(rule.match);
    if (!pattern || pattern->tool != tool || !is_listed(rule.action, "deny ask")) return false;
    return pattern->inside.empty() || pattern->inside == example ||
           (tool == "Bash" ? holds_for(pattern->inside, example)
                           : glob_matches(pattern->inside, example));
  });
}

std::string rule_entry(const Audit& audit, const Place& place, const std::string& match,
                       std::string_view action, std::string_view message) {
  return fmt::format("# Add to {}\n[[rules.custom]]\nmatch = {}\naction = \"{}\"\nmessage = {}",
                     audit.is_projects(place.file) ? ".belay.toml, then run `belay allow`"
                                                   : "your belay config.toml",
                     to_json(match), action, to_json(message));
}

}  // namespace belay::audit
