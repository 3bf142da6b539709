// A host's permission rules that another spelling of the command slips past.
#include "audit/binding_rules.hpp"
#include "core/rule_pattern.hpp"
#include "rules/command_pattern.hpp"

namespace belay::audit {
namespace {

/// Other spellings of a command, the most likely first. The last holds for any.
Strings variants_of(const std::string& line, bool is_exact) {
  Strings variants;
  std::string before, flag, after;
  static const RE2 first_flag(R"((.*?) (--?\w[\w-]*)(.*))");
  if (RE2::FullMatch(line, first_flag, &before, &flag, &after)) {
    const std::string letters(flag.rbegin(), flag.rend() - 1);
    variants = {before + " " + (flag[1] == '-' ? flag.substr(1, 2) : "-" + letters) + after,
                before + (line.starts_with("git push") ? " origin " : " ARG ") + flag + after};
  }
  if (is_exact) variants.push_back(line + " --verbose");
  if (line.starts_with("git ")) variants.push_back("git -C . " + line.substr(4));
  variants.push_back("sh -c " + shell_quote(line));
  return variants;
}

bool host_catches(const Inventory& inventory, const std::string& line) {
  const Views words = split(line);
  shell::Command as_written{.path = std::string(words.front())};
  for (std::size_t i = 1; i < words.size(); ++i)
    as_written.arguments.push_back({std::string(words[i])});
  return std::any_of(
      inventory.restrictions.begin(), inventory.restrictions.end(),
      [&](const RestrictingRule& rule) { return matches_exactly(rule.pattern, as_written); });
}

void check_restriction(Audit& audit, const Inventory& inventory, const RestrictingRule& rule) {
  std::string line = rule.pattern;
  static const RE2 open_end(R"([: ]?\*$)");
  const bool is_exact = !RE2::Replace(&line, open_end, "");
  const std::string pattern = is_exact ? line + " *" : rule.pattern;
  line = replace_all(line, "*", "x");
  const std::string match = "Bash(" + pattern + ")";
  if (trim(line).empty() || !parse_rule_pattern(match)) return;
  if (line == "sudo") line += " ls";
  for (const std::string& variant : variants_of(line, is_exact)) {
    if (host_catches(inventory, variant) || !holds_for(pattern, variant)) continue;
    if (is_bound(audit, "Bash", variant)) return;
    // Every rule gives way to these two, but an agent seldom writes them.
    const bool is_remote = variant.starts_with("sh -c") || variant.starts_with("git -C");
    audit.report(
        rule.place, is_remote ? Severity::info : Severity::warning,
        fmt::format("`{}` slips past the {} rule Bash({})", variant, rule.action, rule.pattern),
        rule_entry(audit, rule.place, match, rule.action, "Leave this to the user."));
    return;
  }
}

}  // namespace

void check_restrictions(Audit& audit, const Inventory& inventory) {
  for (const RestrictingRule& rule : inventory.restrictions)
    check_restriction(audit, inventory, rule);
}

}  // namespace belay::audit
