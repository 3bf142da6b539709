#include "cli/command.hpp"
#include "cli/output.hpp"
#include "memory/digest.hpp"
#include "rules/builtin.hpp"
#include "rules/policy.hpp"
#include "state/config_loader.hpp"
#include "state/counters.hpp"
#include "util/environment.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

/// The rules hold even when the config has errors, so these commands go on too.
Config config_in_force(const Project& project) {
  ConfigLayers layers = load_config(project);
  for (CustomRule& rule : memory::read_digest(project).rules)
    layers.config.rules.custom.push_back(std::move(rule));
  if (const auto checked = checked_config(layers); !checked) warn(checked.error().message);
  if (!layers.config.enabled || layers.config.rules.mode != Mode::on)
    warn("the config has the rules off, or only warning");
  return layers.config;
}

Result<> list(const Arguments& arguments) {
  const Config config = config_in_force(project_here());
  const std::vector<Counter> counters = read_rule_hits();
  Listing listing({"rule", "action", "hits", "what"});
  const auto add = [&](const std::string& id, std::string_view action, const std::string& what,
                       bool is_builtin) {
    const auto counter = std::find_if(counters.begin(), counters.end(),
                                      [&](const Counter& c) { return c.guard == id; });
    const std::int64_t hits = counter != counters.end() ? counter->runs : 0;
    listing.add({id, std::string(action), std::to_string(hits), shorten(one_line(what), 80)})
        .add("id", id)
        .add("action", action)
        .add("hits", hits)
        .add("what", what)
        .add("builtin", is_builtin);
  };
  for (const BuiltinRule* rule : builtin_rules())
    add(std::string(rule->id), config.rules.setting_of(rule->id), std::string(rule->harm), true);
  for (const CustomRule& rule : config.rules.custom) {
    std::string what = rule.id.empty() ? "" : rule.match;
    if (!rule.profiles.empty()) append_part(what, "in " + join(rule.profiles, ", "), "; ");
    if (!rule.branches.empty()) append_part(what, "on " + join(rule.branches, ", "), "; ");
    append_part(what, rule.run.empty() ? rule.message : shell_line(rule.run), "; ");
    add(rule.name(), rule.action, what, false);
  }
  listing.print(arguments.json());
  return {};
}

Result<> test(const Arguments& arguments) {
  const Project project = project_here();
  const Config config = config_in_force(project);
  const std::string folder = current_folder();
  const ToolCall tool{
      .kind = ToolKind::shell,
      .name = "Bash",
      .command = arguments.words.size() == 1 ? arguments.words[0] : shell_line(arguments.words)};
  const shell::Script script = shell::parse(tool.command, folder);
  const std::string profile =
      arguments.has("--profile") ? arguments.value("--profile") : std::string(env("BELAY_PROFILE"));
  const Scope scope{
      config, project, profile, true, [](const Process& process) {
        return run(process, k_git_question).value_or(Finished{.status = k_status_not_run});
      }};
  const Decision decision = Policy(tool, script, folder, scope).decide();
  const std::string_view verdict =
      split("pass allow ask deny").at(static_cast<std::size_t>(decision.action));

  std::vector<JsonWriter> commands;
  std::string parse;
  for (const shell::Command& command : script.commands) {
    std::string line = shell::to_line(command);
    commands.emplace_back()
        .add("command", line)
        .add("folder", command.folder)
        .add("through", command.wrappers);
    for (const shell::Redirect& redirect : command.redirects) {
      if (redirect.writes()) line += " > " + redirect.target.text;
    }
    if (!command.wrappers.empty()) line += "  (through " + join(command.wrappers, ", ") + ")";
    if (command.folder != folder)
      line += "  (in " + (command.folder.empty() ? "an unknown folder" : command.folder) + ")";
    parse += "runs:     " + shorten(line, 300) + "\n";
  }
  for (const std::string& text : script.unknown)
    parse += "unknown:  " + shorten(one_line(text), 300) + "\n";
  if (arguments.json()) {
    print_json(JsonWriter()
                   .add("verdict", verdict)
                   .add("rule", join(decision.rules, ", "))
                   .add("message", decision.message)
                   .add("commands", commands)
                   .add("unknown", script.unknown));
    return {};
  }
  print_line("{}verdict:  {}", made_visible(parse),
             styled(decision.action >= Action::ask ? Style::red : Style::green, verdict));
  if (!decision.rules.empty()) print_line("rule:     {}", join(decision.rules, ", "));
  if (!decision.message.empty()) print_line("message:  {}", made_visible(decision.message));
  return {};
}

}  // namespace

Command rules_command() {
  return {
      .name = "rules",
      .summary = "Show the rules, and try a command against them",
      .example = "belay rules test 'git push -f'",
      .run = list,
      .subcommands = {
          {.name = "list",
           .summary = "Show the rules in force, with their hit counts",
           .example = "belay rules list",
           .options = {k_json_option},
           .run = list},
          {.name = "test",
           .summary = "Show a command's parse, the verdict and the deciding rule. Nothing is run",
           .example = "belay rules test 'cd x && git push -f'",
           .options = {{"--profile", "P", "Judge it as in this profile"}, k_json_option},
           .operand = {"COMMAND", "A shell line, in quotes", true, true},
           .run = test}}};
}

}  // namespace belay
