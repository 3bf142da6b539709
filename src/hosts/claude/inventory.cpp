#include "hosts/claude/claude.hpp"
#include "hosts/claude/permission_audit.hpp"
#include "hosts/hook_audit.hpp"
#include "hosts/wiring.hpp"
#include "util/files.hpp"

namespace belay::claude {
namespace {

constexpr MatcherDialect k_matchers{
    .separators = "|, ",
    .tools =
        "Bash Edit Write Read NotebookEdit MultiEdit Glob Grep Agent Task Skill WebFetch WebSearch "
        "TodoWrite ToolSearch AskUserQuestion EnterPlanMode ExitPlanMode",
    .false_tools = "apply_patch exec_command shell Shell"};

/// With `args` there is no shell, and only one variable is filled in.
std::string shell_form(JsonView handler) {
  if (!handler["args"].is_array()) return handler["command"].text();
  Strings words = {handler["command"].text()};
  for (const JsonView argument : handler["args"].items()) words.push_back(argument.text());
  return replace_all(shell_line(words), "${CLAUDE_PROJECT_DIR}", "'\"$CLAUDE_PROJECT_DIR\"'");
}

void take_handler(const SettingsFile& file, std::string_view event, JsonView handler,
                  Inventory& inventory) {
  if (event == "Stop" && handler["if"].exists()) {
    inventory.flaws.push_back({file.place_of(handler["if"]), Severity::error,
                               "a Stop hook with \"if\" never runs", "Remove \"if\"."});
  }
  const JsonView type = handler["type"];
  if (type.is("command")) {
    inventory.hooks.push_back(
        {file.place_of(handler["command"]), shell_form(handler),
         is_gate_event(event) && !handler["onFailure"].is("block") && !handler["async"].is_true()});
  } else if (!is_listed(type.text(), "prompt agent http mcp_tool")) {
    inventory.flaws.push_back({file.place_of(type), Severity::warning,
                               fmt::format("\"{}\" is not a known type of hook", type.text()),
                               R"(Write "type": "command".)"});
  }
}

}  // namespace

Inventory inventory(const Project& project) {
  Inventory found{
      .project_variable = "CLAUDE_PROJECT_DIR",
      .unset_variables = "CLAUDE_FILE_PATH CLAUDE_FILE_PATHS CLAUDE_TOOL_INPUT CLAUDE_TOOL_NAME",
      .instruction_files = instruction_files(project),
      .instruction_name = "CLAUDE.md",
      .has_imports = true,
      .memory = HostMemory{memory_folder(project), "MEMORY.md", 200, 25'000}};
  for (const std::string& folder : {home_folder(), project.root + "/.claude"}) {
    found.skill_folders.push_back(folder + "/skills");
    found.subagent_folders.push_back(folder + "/agents");
    found.command_folders.push_back(folder + "/commands");
  }
  HookDialect dialect{"Claude Code", wiring().events(), k_matchers, take_handler};
  for (const std::string_view event : split(k_unused_events)) dialect.events.push_back(event);
  for (const std::string& path : settings_files(project)) {
    const auto file = SettingsFile::open(path, found.flaws);
    if (!file) continue;
    take_hooks(dialect, *file, found);
    take_permissions(*file, found);
  }
  return found;
}

}  // namespace belay::claude
