#include "rules/custom.hpp"

#include "core/rule_pattern.hpp"
#include "rules/command_pattern.hpp"
#include "rules/path_pattern.hpp"
#include "util/glob.hpp"

namespace belay {
namespace {

RulePattern pattern_of(const CustomRule& rule) {
  return parse_rule_pattern(rule.match).value_or(RulePattern());
}

bool fetches_from(const ToolCall& tool, std::string_view domain) {
  const std::string url = lower_ascii(tool.input["url"].text());
  const Views parts = split(url, "/?#\\");
  if (parts.size() < 2) return false;
  const std::string_view host = parts[1].substr(parts[1].rfind('@') + 1);
  return glob_matches(domain, host.substr(0, host.find(':')));
}

bool names_tool(const RulePattern& pattern, const ToolCall& tool) {
  // Codex spells a server's hyphens as underscores.
  const std::string wanted = replace_all(pattern.tool, "-", "_");
  const std::string name = replace_all(tool.name, "-", "_");
  const bool is_named =
      glob_matches(wanted, name) || (tool.kind == ToolKind::mcp && name.starts_with(wanted + "__"));
  return is_named &&
         (pattern.inside.empty() ||
          fetches_from(tool, pattern.inside.substr(std::string_view("domain:").size())));
}

/// Nothing about the command may make it other than the words that the rule names.
bool is_plain(const shell::Command& command) {
  const auto is_harmless_variable = [](const shell::Assignment& variable) {
    return variable.value.known && is_listed(variable.name,
                                             "CI NO_COLOR FORCE_COLOR TERM LANG LC_ALL TZ NODE_ENV "
                                             "RUST_BACKTRACE RUST_LOG DEBUG");
  };
  return command.global_options.empty() &&
         std::all_of(command.arguments.begin(), command.arguments.end(),
                     [](auto& word) { return word.known; }) &&
         std::all_of(command.assignments.begin(), command.assignments.end(),
                     is_harmless_variable) &&
         std::all_of(command.wrappers.begin(), command.wrappers.end(),
                     [](auto& name) { return is_listed(name, "timeout time nice nohup"); });
}

/// A lone `PATH=x;` is no command, and changes what the commands after it are.
bool hides_assignment(const Call& call) {
  const auto signs = [](std::string_view text) {
    return std::count(text.begin(), text.end(), '=');
  };
  std::ptrdiff_t seen = 0;
  for (const shell::Command& command : call.script.commands) {
    seen += std::ssize(command.assignments);
    for (const shell::Word& word : command.arguments) seen += signs(word.text);
    for (const shell::Redirect& redirect : command.redirects) seen += signs(redirect.target.text);
  }
  return signs(call.tool.command) != seen || contains(call.tool.command, "for ");
}

class Allowance {
 public:
  Allowance(const std::vector<const CustomRule*>& rules, const Project& project)
      : rules_(rules), project_(project) {}

  template <typename Matches>
  bool covers(Matches matches) {
    for (const CustomRule* rule : rules_) {
      if (rule->action != "allow" || !matches(pattern_of(*rule))) continue;
      if (!is_in(rule, used)) used.push_back(rule);
      return true;
    }
    return false;
  }

  bool covers_path(std::string_view tool, const std::string& path) {
    return !path.empty() && covers([&](const RulePattern& pattern) {
      return pattern.tool == tool &&
             (pattern.inside.empty() || path_matches_exactly(pattern.inside, path, project_));
    });
  }

  bool covers_command(const shell::Command& command) {
    const auto is_allowed = [&](const shell::Redirect& redirect) {
      if (redirect.kind == shell::Redirect::Kind::read)
        return redirect.path == "/dev/null" || covers_path("Read", redirect.path);
      return !redirect.writes() || redirect.path == "/dev/null" ||
             covers_path("Edit", redirect.path);
    };
    return std::all_of(command.redirects.begin(), command.redirects.end(), is_allowed) &&
           covers([&](const RulePattern& pattern) {
             return pattern.tool == "Bash" &&
                    (pattern.inside.empty() ||
                     (is_plain(command) && matches_exactly(pattern.inside, command)));
           });
  }

  std::vector<const CustomRule*> used;

 private:
  const std::vector<const CustomRule*>& rules_;
  const Project& project_;
};

}  // namespace

std::vector<const CustomRule*> rules_in_force(const Scope& scope) {
  std::vector<const CustomRule*> rules;
  for (const CustomRule& rule : scope.config.rules.custom) {
    const auto is_current = [&](const std::string& branch) {
      return glob_matches("/" + branch, current_branch(scope.project));
    };
    if ((rule.profiles.empty() || is_in(scope.profile, rule.profiles)) &&
        (rule.branches.empty() ||
         std::any_of(rule.branches.begin(), rule.branches.end(), is_current))) {
      rules.push_back(&rule);
    }
  }
  return rules;
}

Views programs_named(const std::vector<const CustomRule*>& rules) {
  Views programs;
  for (const CustomRule* rule : rules) {
    const RulePattern pattern = pattern_of(*rule);
    const Views words = split(pattern.inside, " :*");
    if (pattern.tool == "Bash" && !words.empty() && is_listed(rule->action, "deny ask"))
      programs.push_back(words[0]);
  }
  return programs;
}

Strings matches_of(const CustomRule& rule, const Call& call, const Project& project) {
  const RulePattern pattern = pattern_of(rule);
  if (pattern.tool == "Edit" || pattern.tool == "Read") {
    Strings files;
    for (const std::string& path : pattern.tool == "Edit" ? call.written : call.read) {
      const bool is_removed = pattern.tool == "Edit" && is_in(path, call.removed);
      if (pattern.inside.empty() || path_matches_in_effect(pattern.inside, path, project) ||
          (is_removed && folder_holds(pattern.inside, path, project))) {
        files.push_back(path);
      }
    }
    return files;
  }
  // A rule on a whole program would otherwise match every unresolved one.
  const bool names_only_program = split(pattern.inside, " :*").size() == 1;
  const auto is_match = [&](const shell::Command& command) {
    const bool is_guess = is_in(k_guessed, command.wrappers);
    return !(is_guess && names_only_program) && matches_in_effect(pattern.inside, command);
  };
  const bool matches =
      pattern.tool != "Bash"
          ? names_tool(pattern, call.tool)
          : call.tool.kind == ToolKind::shell &&
                (pattern.inside.empty() ||
                 std::any_of(call.suspects.begin(), call.suspects.end(), is_match));
  return matches ? Strings(1) : Strings();
}

std::vector<const CustomRule*> allowing_rules(const std::vector<const CustomRule*>& rules,
                                              const Call& call, const Project& project) {
  Allowance allowance(rules, project);
  const ToolCall& tool = call.tool;
  const auto& commands = call.script.commands;
  bool is_covered = false;
  if (tool.kind == ToolKind::shell) {
    is_covered = call.script.unknown.empty() && !hides_assignment(call) &&
                 std::all_of(commands.begin(), commands.end(),
                             [&](auto& command) { return allowance.covers_command(command); });
  } else if (tool.kind == ToolKind::edit || tool.kind == ToolKind::read) {
    is_covered = std::all_of(tool.paths.begin(), tool.paths.end(), [&](auto& path) {
      return allowance.covers_path(tool.kind == ToolKind::edit ? "Edit" : "Read", path);
    });
  } else {
    is_covered = allowance.covers([&](const RulePattern& pattern) {
      return !is_listed(pattern.tool, "Bash Edit Read") && names_tool(pattern, tool);
    });
  }
  return is_covered ? allowance.used : std::vector<const CustomRule*>();
}

}  // namespace belay
