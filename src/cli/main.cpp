#include "cli/main.hpp"

#include <CLI/CLI.hpp>

#include "cli/command.hpp"
#include "util/terminal.hpp"

namespace belay {
namespace {

/// CLI11 takes a word like "[a,b]" for a list. A NUL at its end, which no argument can hold, keeps
/// it whole.
std::string shielded(const std::string& word) {
  return word.starts_with('[') && word.ends_with(']') ? word + '\0' : word;
}

std::string unshielded(const std::string& word) {
  return word.substr(0, word.find('\0'));
}

void declare(CLI::App& parent, const Command& command, Arguments& arguments) {
  CLI::App& app = *parent.add_subcommand(std::string(command.name), std::string(command.summary));
  app.footer("Example:\n  " + replace_all(command.example, "\n", "\n  "));
  for (const Option& option : command.options) {
    const std::string name(option.name);
    const std::string help(option.help);
    if (option.value.empty()) {
      app.add_flag_callback(name, [&arguments, name] { arguments.options[name]; }, help);
    } else {
      const auto store = [&arguments, name](const std::string& value) {
        arguments.options[name] = unshielded(value);
      };
      app.add_option_function<std::string>(name, store, help)->type_name(std::string(option.value));
    }
  }
  if (const Operand& operand = command.operand; !operand.name.empty()) {
    const auto store = [&arguments](const Strings& words) {
      for (const std::string& word : words) arguments.words.push_back(unshielded(word));
      return true;
    };
    app.add_option(std::string(operand.name), CLI::callback_t(store), std::string(operand.help))
        ->expected(1, operand.many ? CLI::detail::expected_max_vector_size : 1)
        ->allow_extra_args(operand.many)
        ->required(operand.required);
  }
  for (const Command& subcommand : command.subcommands) declare(app, subcommand, arguments);
  if (!command.subcommands.empty()) app.require_subcommand(command.run != nullptr ? 0 : 1, 1);
}

const Command* find_command(const std::vector<Command>& commands, std::string_view name) {
  const auto found = std::find_if(commands.begin(), commands.end(),
                                  [&](const Command& command) { return command.name == name; });
  return found == commands.end() ? nullptr : &*found;
}

bool asks_for_help(const Strings& words) {
  const auto end = std::find(words.begin(), words.end(), "--");
  return std::any_of(words.begin(), end,
                     [](const std::string& word) { return is_listed(word, "-h --help"); });
}

/// Names the subcommand or the option that the first unknown word comes nearest to.
std::string suggestion(const Command& command, const Strings& words, std::string_view stray) {
  const Command* chosen = words.size() > 1 ? find_command(command.subcommands, words[1]) : nullptr;
  const Command& meant = chosen != nullptr ? *chosen : command;
  Views names;
  for (const Option& option : meant.options) {
    if (stray.starts_with("--")) names.push_back(option.name);
  }
  for (const Command& subcommand : meant.subcommands) {
    if (!stray.starts_with('-')) names.push_back(subcommand.name);
  }
  return names.empty() ? "" : fmt::format(" Did you mean `{}`?", nearest(stray, names));
}

Result<> dispatch(Strings words) {
  if (!words.empty() && words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  const std::vector<Command> commands = all_commands();
  const Command* command = words.empty() ? nullptr : find_command(commands, words.front());
  if (command == nullptr && !words.empty() && !words.front().starts_with('-')) {
    Views names;
    for (const Command& known : commands) names.push_back(known.name);
    return fail("unknown command \"{}\". Did you mean `belay {}`? `belay --help` lists them all",
                words.front(),
                words.front() == "recall" ? "memory search" : nearest(words.front(), names));
  }
  if (command != nullptr && command->parses_itself && !asks_for_help(words)) {
    return command->run({.words = Strings(words.begin() + 1, words.end())});
  }

  CLI::App app("belay keeps a coding agent on topic, within budget, honest and safe.", "belay");
  app.set_version_flag("--version", "belay " BELAY_VERSION);
  app.footer("Example:\n  belay init\n  belay start fix the login crash");
  Arguments arguments;
  for (const Command& known : commands) {
    if (command == nullptr || command == &known) declare(app, known, arguments);
  }
  Strings reversed;
  std::transform(words.rbegin(), words.rend(), std::back_inserter(reversed), shielded);
  try {
    app.parse(words.empty() ? Strings{"--help"} : std::move(reversed));
  } catch (const CLI::Success& help) {
    app.exit(help);
    return {};
  } catch (const CLI::ParseError& error) {
    const Strings strays = app.remaining(true);
    return fail(
        "{}.{} See `belay {}--help`", error.what(),
        command != nullptr && !strays.empty() ? suggestion(*command, words, strays.front()) : "",
        command != nullptr ? words.front() + " " : "");
  }
  if (command == nullptr) return fail("name a command. `belay --help` lists them");
  for (const CLI::App* chosen : app.get_subcommands().front()->get_subcommands()) {
    command = find_command(command->subcommands, chosen->get_name());
  }
  return command->run(arguments);
}

}  // namespace

std::vector<Command> all_commands() {
  return {init_command(),    start_command(),     resume_command(),     loop_command(),
          inbox_command(),   profiles_command(),  rules_command(),      memory_command(),
          model_command(),   recap_command(),     sessions_command(),   status_command(),
          why_command(),     doctor_command(),    audit_command(),      report_command(),
          replay_command(),  config_command(),    allow_command(),      pause_command(),
          unpause_command(), uninstall_command(), completion_command(), manual_command(),
          hook_command(),    mcp_command(),       statusline_command()};
}

std::string_view version() {
  return BELAY_VERSION;
}

int run_command_line(const Strings& words) {
  Result<> result;
  try {
    result = dispatch(words);
  } catch (const std::exception& error) {
    result = fail("internal error: {}", error.what());
  }
  if (result) return 0;
  write_err("belay: " + made_visible(result.error().message) + "\n");
  return 1;
}

}  // namespace belay
