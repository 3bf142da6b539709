#include "hosts/hook_matcher.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

namespace belay {
namespace {

constexpr std::string_view k_tool_events =
    "PreToolUse PostToolUse PostToolUseFailure PermissionRequest PermissionDenied";

/// Empty for an event whose values are not known.
std::string_view values_for(std::string_view event) {
  if (event == "SessionStart") return "startup resume clear compact fork";
  return is_listed(event, "PreCompact PostCompact") ? "auto manual" : "";
}

/// What to write instead of a name that matches nothing. Empty if it may match.
std::string fix_for_name(const MatcherDialect& dialect, std::string_view name) {
  if (is_listed(name, dialect.tools)) return "";
  if (name.starts_with("mcp__") && !contains(name.substr(5), "__")) {
    return fmt::format("Write \"{}__.*\" for all of that server's tools.", name);
  }
  for (const std::string_view tool : split(dialect.tools)) {
    if (lower_ascii(tool) == lower_ascii(name))
      return fmt::format("Write \"{}\": case matters.", tool);
  }
  if (!is_listed(name, dialect.false_tools)) return "";
  return fmt::format("Name one of {}.", join(split(dialect.tools), ", "));
}

void check_names(const MatcherDialect& dialect, const Views& names, const Place& place,
                 Flaws& flaws) {
  const bool all_fail = std::none_of(names.begin(), names.end(), [&](std::string_view name) {
    return fix_for_name(dialect, name).empty();
  });
  for (const std::string_view name : names) {
    const std::string fix = fix_for_name(dialect, name);
    // `Edit|Write|MultiEdit` does what its author wants.
    if (fix.empty() || (!all_fail && is_listed(name, dialect.false_tools))) continue;
    flaws.push_back({place, all_fail ? Severity::error : Severity::warning,
                     fmt::format("the matcher \"{}\" never matches a tool", name), fix});
  }
}

bool matches_any(const RE2& pattern, std::string_view words) {
  const Views list = split(words);
  return std::any_of(list.begin(), list.end(), [&](std::string_view word) {
    return RE2::PartialMatch(std::string(word), pattern);
  });
}

}  // namespace

void check_matcher(const MatcherDialect& dialect, std::string_view event,
                   const std::string& matcher, const Place& place, Flaws& flaws) {
  if (matcher.empty() || matcher == "*") return;
  if (const std::string_view values = values_for(event); !values.empty()) {
    const RE2 pattern(replace_all(matcher, ",", "|"), RE2::Quiet);
    if (!pattern.ok() || matches_any(pattern, values)) return;
    flaws.push_back({place, Severity::warning,
                     fmt::format("the matcher \"{}\" never matches at {}", matcher, event),
                     fmt::format("Remove it, or name one of {}.", join(split(values), ", "))});
  }
  if (!is_listed(event, k_tool_events)) return;
  if (RE2::FullMatch(matcher, RE2(fmt::format("[\\w{}-]+", dialect.separators)))) {
    check_names(dialect, split(matcher, dialect.separators), place, flaws);
    return;
  }

  const RE2 pattern(matcher, RE2::Quiet);
  // RE2 lacks the look-around that JavaScript has, and MCP tools can be called anything.
  if (contains(matcher, "(?") || contains(matcher, "mcp") || contains(matcher, "__")) return;
  if (pattern.ok() && matches_any(pattern, dialect.tools)) return;
  const std::string tool = matcher.substr(0, matcher.find_first_of("(,: "));
  const bool has_tool = is_listed(tool, dialect.tools);
  const bool is_certain = has_tool || matcher.starts_with('*');
  flaws.push_back(
      {place, is_certain ? Severity::error : Severity::warning,
       fmt::format("the matcher \"{}\" {}: it is a regular expression on the tool's name alone",
                   matcher, is_certain ? "never matches" : "matches no well-known tool"),
       fmt::format("Write \"{}\", with | between names, and test the arguments in the hook.",
                   has_tool ? tool : "Edit|Write")});
}

}  // namespace belay
