#include "hosts/codex/codex.hpp"
#include "hosts/hook_audit.hpp"
#include "hosts/wiring.hpp"
#include "util/files.hpp"
#include "util/toml.hpp"

namespace belay::codex {
namespace {

constexpr MatcherDialect k_matchers{
    .separators = "|",
    .tools = "Bash apply_patch Edit Write",
    .false_tools = "MultiEdit NotebookEdit Read Glob Grep exec_command shell"};

void take_handler(const SettingsFile& file, std::string_view event, JsonView handler,
                  Inventory& inventory) {
  const JsonView type = handler["type"];
  if (type.is("command")) {
    inventory.hooks.push_back({file.place_of(handler["command"]), handler["command"].text(),
                               is_gate_event(event) && !handler["async"].is_true()});
  } else if (!type.is("mcp_tool")) {
    inventory.flaws.push_back(
        {file.place_of(type),
         is_listed(type.text(), "http prompt") ? Severity::error : Severity::warning,
         fmt::format("Codex {} of type \"{}\"",
                     type.is("http") ? "drops the whole file for a hook" : "runs no hook",
                     type.text()),
         R"(Write "type": "command", or remove the hook.)"});
  }
  for (const auto& [key, fix] : {std::pair{"args", "Put the arguments into \"command\"."},
                                 std::pair{"if", "Test the call in the hook itself."}}) {
    if (!handler[key].exists()) continue;
    inventory.flaws.push_back({file.place_of(handler[key]), Severity::warning,
                               fmt::format("Codex ignores \"{}\"", key), fix});
  }
}

void take_hook_file(const HookDialect& dialect, const std::string& path, Inventory& inventory) {
  const auto file = SettingsFile::open(path, inventory.flaws);
  if (!file) return;
  const JsonObject root = file->json.root().object();
  for (const auto& [key, value] : root.members()) {
    if (is_listed(key.text(), "hooks description") || is_in(key.text(), dialect.events)) continue;
    inventory.flaws.push_back(
        {file->place_of(key), Severity::error,
         fmt::format("Codex drops the whole file for the unknown key \"{}\"", key.text()),
         R"(Remove it: only "hooks" and "description" may stand at the top.)"});
  }
  take_hooks(dialect, *file, inventory);
}

void take_config_group(const std::string& path, std::string_view event, const toml::node& group,
                       Inventory& inventory) {
  if (const auto* matcher = group.at_path("matcher").as_string()) {
    check_matcher(k_matchers, event, matcher->get(), {path, matcher->source().begin.line},
                  inventory.flaws);
  }
  const toml::array* handlers = group.at_path("hooks").as_array();
  if (handlers == nullptr) return;
  for (const toml::node& handler : *handlers) {
    if (const auto* command = handler.at_path("command").as_string()) {
      inventory.hooks.push_back(
          {{path, command->source().begin.line}, command->get(), is_gate_event(event)});
    }
  }
}

void take_config(const HookDialect& dialect, const std::string& path, Inventory& inventory) {
  const toml::parse_result config = parse_toml(read_or_empty(path));
  if (!config) {
    inventory.flaws.push_back({{path, std::max(config.error().source().begin.line, 1U)},
                               Severity::error,
                               fmt::format("not TOML: {}", config.error().description()),
                               "Correct the line."});
    return;
  }
  const toml::table* table = config["hooks"].as_table();
  if (table == nullptr) return;
  for (const auto& [event, groups] : *table) {
    if (!groups.is_array()) continue;
    check_event(dialect, event.str(), {path, event.source().begin.line}, inventory.flaws);
    for (const toml::node& group : *groups.as_array())
      take_config_group(path, event.str(), group, inventory);
  }
}

}  // namespace

Strings instruction_files(const Project& project) {
  Strings files;
  for (const std::string& folder : {home_folder(), project.root}) {
    const std::string winner = folder + "/AGENTS.override.md";
    files.push_back(exists(winner) ? winner : folder + "/AGENTS.md");
  }
  return files;
}

Inventory inventory(const Project& project) {
  Inventory found{
      .unset_variables = "CLAUDE_PROJECT_DIR CLAUDE_FILE_PATH CLAUDE_FILE_PATHS CLAUDE_TOOL_INPUT",
      .instruction_name = "AGENTS.md",
      .skill_folders = {std::string(env("HOME")) + "/.agents/skills",
                        project.root + "/.agents/skills"}};
  found.instruction_files = instruction_files(project);
  const HookDialect dialect{"Codex", wiring().events(), k_matchers, take_handler};
  for (const std::string& folder : {home_folder(), project.root + "/.codex"}) {
    found.skill_folders.push_back(folder + "/skills");
    take_hook_file(dialect, folder + "/hooks.json", found);
    take_config(dialect, folder + "/config.toml", found);
  }
  return found;
}

}  // namespace belay::codex
