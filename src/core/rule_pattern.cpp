#include "core/rule_pattern.hpp"

#include "util/strings.hpp"

namespace belay {

Result<RulePattern> parse_rule_pattern(std::string_view match) {
  match = trim(match);
  const std::size_t open = match.find('(');
  RulePattern pattern{.tool = trim(match.substr(0, open))};
  const auto is_name = [](char c) {
    return is_alnum(c) || c == '_' || c == '-' || c == '*' || c == '.';
  };
  if (pattern.tool.empty() || !std::all_of(pattern.tool.begin(), pattern.tool.end(), is_name) ||
      (open != std::string_view::npos && !match.ends_with(')'))) {
    return fail("must look like Bash(git push *), Edit(src/**), Read(.env) or mcp__server__tool");
  }
  if (open != std::string_view::npos)
    pattern.inside = trim(match.substr(open + 1, match.size() - open - 2));
  if (pattern.inside == "*") pattern.inside = {};
  if (is_listed(pattern.tool, "Write MultiEdit NotebookEdit apply_patch")) pattern.tool = "Edit";

  const bool takes_inside = is_listed(pattern.tool, "Bash Edit Read") ||
                            (pattern.tool == "WebFetch" && pattern.inside.starts_with("domain:"));
  if ((!pattern.inside.empty() && !takes_inside) ||
      is_listed(pattern.tool, "bash edit read write")) {
    return fail(
        "cannot be \"{}\": only Bash, Edit, Read and WebFetch(domain:...) take a pattern. Did you "
        "mean {}?",
        shorten(match, 80), nearest(pattern.tool, {"Bash", "Edit", "Read"}));
  }
  if (pattern.tool == "Bash" &&
      (contains(pattern.inside, "&&") || contains(pattern.inside, " | ") ||
       contains(pattern.inside, "; "))) {
    return fail(
        "is matched against each command of a line, so it cannot hold `&&`, `|` or `;`. Write one "
        "rule for each");
  }
  return pattern;
}

}  // namespace belay
