#include "hosts/claude/permission_audit.hpp"

namespace belay::claude {
namespace {

constexpr std::string_view k_system_folders = "etc home Users root tmp var usr opt private mnt";

/// The flaw has no place yet.
std::optional<Flaw> flaw_of_rule(std::string_view list, std::string_view rule) {
  const auto flaw = [&](Severity severity, std::string_view why, std::string fix) {
    return Flaw{{}, severity, fmt::format("the {} rule {} {}", list, rule, why), std::move(fix)};
  };
  const std::size_t open = rule.find('(');
  const std::string_view tool = rule.substr(0, open);
  const std::string_view rest = rule.substr(tool.size());
  if (!rest.empty() && !rest.ends_with(')')) {
    return flaw(Severity::error, "does not end in a bracket", "Write Tool(pattern).");
  }
  for (const std::string_view known : {"Bash", "Edit", "Write", "Read", "WebFetch", "WebSearch"}) {
    if (tool != known && lower_ascii(tool) == lower_ascii(known)) {
      return flaw(Severity::warning, "names no tool: case matters",
                  fmt::format("Write {}{}.", known, rest));
    }
  }
  if (rest.empty()) {
    if (!contains(tool, " ")) return std::nullopt;
    return flaw(Severity::warning, "names no tool", fmt::format("Write Bash({}).", rule));
  }
  if (is_listed(tool, "Write MultiEdit NotebookEdit") && rest != "(*)") {
    return flaw(list == "allow" && tool == "Write" ? Severity::error : Severity::warning,
                "does nothing: only Edit and Read rules take a path",
                fmt::format("Write Edit{}.", rest));
  }
  const std::string_view inside = rest.substr(1, rest.size() - 2);
  const Views parts = split(inside, "/");
  if (is_listed(tool, "Edit Read") && inside.starts_with('/') && !inside.starts_with("//") &&
      !parts.empty() && is_listed(parts.front(), k_system_folders)) {
    return flaw(Severity::warning, "is not an absolute path: one slash does not start at the root",
                fmt::format("Write {}(/{}) for the absolute path.", tool, inside));
  }
  if (tool == "Bash" && list != "allow" && (contains(inside, "|") || contains(inside, "&&"))) {
    return flaw(Severity::warning, "spans several commands, but each is matched alone",
                "Write a rule for the one command that does the harm.");
  }
  return std::nullopt;
}

bool lists(JsonView rules, std::string_view rule) {
  const std::vector<JsonView> items = rules.items();
  return std::any_of(items.begin(), items.end(), [&](JsonView item) { return item.is(rule); });
}

}  // namespace

void take_permissions(const SettingsFile& file, Inventory& inventory) {
  const JsonView permissions = file.json.root()["permissions"];
  const auto report_shape = [&](JsonView value) {
    inventory.flaws.push_back({file.place_of(value), Severity::error,
                               "permissions must be lists of strings under allow, ask and deny",
                               R"x(Write "permissions": {"deny": ["Read(.env)"]}.)x"});
  };
  if (permissions.exists() && !permissions.is_object()) report_shape(permissions);
  for (const std::string_view list : {"deny", "ask", "allow"}) {
    const JsonView rules = permissions[list];
    if (rules.exists() && !rules.is_array()) report_shape(rules);
    for (const JsonView item : rules.items()) {
      const std::string rule = item.text();
      if (!item.is_string()) {
        report_shape(item);
      } else if (auto flaw = flaw_of_rule(list, rule)) {
        flaw->place = file.place_of(item);
        inventory.flaws.push_back(std::move(*flaw));
      } else if (list != "deny" && lists(permissions["deny"], rule)) {
        inventory.flaws.push_back(
            {file.place_of(item), Severity::warning,
             fmt::format("the {} rule {} does nothing: it is also denied", list, rule),
             "Remove one of the two."});
      } else if (list != "allow" && rule.starts_with("Bash(")) {
        inventory.restrictions.push_back(
            {file.place_of(item), std::string(list), rule.substr(5, rule.size() - 6)});
      }
    }
  }
}

}  // namespace belay::claude
