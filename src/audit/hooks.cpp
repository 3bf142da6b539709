// A hook's command line, and the script that it starts.
#include "audit/checks.hpp"
#include "shell/script.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"
#include "util/process.hpp"

namespace belay::audit {
namespace {

constexpr std::string_view k_builtins =
    ": . [ [[ alias break cd continue declare echo eval exec exit export false kill let local "
    "mapfile popd printf pushd pwd read readonly return set shift shopt source test trap true type "
    "ulimit umask unset wait";
constexpr std::string_view k_interpreters = "sh bash zsh python python3 node ruby perl source .";

struct Code {
  std::vector<Line> lines;
  std::string file;
};

bool has_match(const Code& code, const RE2& pattern) {
  return std::any_of(code.lines.begin(), code.lines.end(),
                     [&](const Line& line) { return RE2::PartialMatch(line.text, pattern); });
}

Code script_at(const std::string& path) {
  Code code{.file = path};
  const std::string text = read_or_empty(path);
  if (text.find('\0') != std::string::npos) return code;
  std::int64_t number = 0;
  for (const std::string_view line : split_lines(without_bom(text))) {
    ++number;
    if (!trim(line).starts_with('#') && !trim(line).starts_with("//"))
      code.lines.push_back({number, std::string(line)});
  }
  return code;
}

/// A script may also be run by hand, so only a flaw in the settings themselves is certain.
void check_variables(Audit& audit, const Inventory& inventory, const Code& code,
                     Severity severity) {
  for (const std::string_view name : split(inventory.unset_variables)) {
    const RE2 use(fmt::format(R"(\$({0}\b|\{{{0}\}}))", name));
    if (!has_match(code, use) || has_match(code, RE2(fmt::format(R"(\b{}=)", name)))) continue;
    const auto line = std::find_if(code.lines.begin(), code.lines.end(), [&](const Line& each) {
      return RE2::PartialMatch(each.text, use);
    });
    audit.report({code.file, line->number}, severity,
                 fmt::format("${} is empty: the host never sets it", name),
                 name.ends_with("_DIR")
                     ? "Write $(git rev-parse --show-toplevel)."
                     : "Read the JSON on standard input, as in `jq -r .tool_input`; a Claude Code "
                       "edit has its file in .tool_input.file_path.");
  }
}

void check_exit(Audit& audit, const Code& code, bool is_inline) {
  static const RE2 exits_1(R"(\bexit[ (]+1\b)");
  static const RE2 blocks(R"(\bexit[ (]+2\b|\breturn 2\b|[dD]ecision)");
  static const RE2 refuses(R"((?i)block|den(y|ied)|forbid|not allowed|refus|protected|reject)");
  const bool means_to_block = has_match(code, refuses);
  if (has_match(code, blocks) || !(is_inline || means_to_block)) return;
  for (const Line& line : code.lines) {
    if (!RE2::PartialMatch(line.text, exits_1)) continue;
    audit.report({code.file, line.number},
                 is_inline && means_to_block ? Severity::error : Severity::warning,
                 "exit 1 does not block: the action goes ahead",
                 "To block, write the reason to standard error and exit 2.");
  }
}

void report_missing(Audit& audit, const HookCommand& hook, const shell::Word& word,
                    const std::string& path) {
  // An install may make it, its owner may have it, or the user's hook may be for another project.
  const bool is_inside = audit.is_projects(path);
  const bool may_be_elsewhere =
      !audit.is_projects(hook.place.file) ? is_inside || !word.text.starts_with('/')
      : is_inside ? audit.files.is_generated(relative_to(path, audit.project.root))
                  : is_within(path, user_path_from("/", "~"));
  audit.report(
      hook.place, may_be_elsewhere ? Severity::warning : Severity::error,
      fmt::format("the hook runs {}, which does not exist", relative_to(path, audit.project.root)),
      "Correct the path, or remove the hook.");
}

/// Returns the script that the command starts, or nothing.
std::string check_program(Audit& audit, const HookCommand& hook, const shell::Command& command) {
  const bool is_path = contains(command.path, "/");
  if (command.program.empty()) return "";
  if (!is_path && !is_listed(command.path, k_builtins) && !find_program(command.path)) {
    audit.report(hook.place, Severity::warning,
                 fmt::format("the hook runs {}, which is not on PATH here", command.path),
                 "Install it, or give its full path.");
  }
  const bool has_script = is_listed(command.program, k_interpreters) &&
                          !command.arguments.empty() && !command.arguments[0].has_glob &&
                          !command.arguments[0].text.starts_with('-') &&
                          !extension_of(command.arguments[0].text).empty();
  if (!is_path && !has_script) return "";
  const shell::Word word = has_script ? command.arguments[0] : shell::Word{command.path};
  std::string path = shell::path_of(word, command.folder);
  if (path.empty() || contains(path, "$")) return "";
  if (!exists(path)) {
    report_missing(audit, hook, word, path);
  } else if (!has_script && !find_program(path)) {
    const std::string shown = relative_to(path, audit.project.root);
    audit.report(hook.place, Severity::error,
                 fmt::format("the hook runs {}, which is not executable", shown),
                 fmt::format("Run `chmod +x {}`.", shell_quote(shown)));
  }
  return path;
}

}  // namespace

void check_hook(Audit& audit, const Inventory& inventory, const HookCommand& hook) {
  const Code own{{{hook.place.line, hook.line}}, hook.place.file};
  check_variables(audit, inventory, own, Severity::error);
  if (hook.is_gate) check_exit(audit, own, true);

  // Such a line looks before it runs a program, or changes where programs are found.
  static const RE2 is_careful(R"(command -v|\b(which|type|hash) |(\[|test) +(! +)?-[efx] |PATH=)");
  if (has_match(own, is_careful)) return;
  std::string line = hook.line;
  if (!inventory.project_variable.empty()) {
    line =
        fmt::format("{}={}\n{}", inventory.project_variable, shell_quote(audit.project.root), line);
  }
  for (const shell::Command& command : shell::parse(line, audit.project.root).commands) {
    const Code script = script_at(check_program(audit, hook, command));
    check_variables(audit, inventory, script, Severity::warning);
    if (hook.is_gate && !contains(hook.line, "exit 2")) check_exit(audit, script, false);
  }
}

}  // namespace belay::audit
