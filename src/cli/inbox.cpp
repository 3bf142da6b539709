#include "topics/inbox.hpp"

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "hosts/host.hpp"
#include "state/config_loader.hpp"
#include "state/locations.hpp"
#include "state/redact.hpp"
#include "state/session_project.hpp"
#include "state/sessions.hpp"
#include "util/environment.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

struct Inbox {
  Project project;
  Config config;
  std::string path;
};

Result<Inbox> inbox_here() {
  Project project = open_session_project(
      {.session = std::string(session_of_this_shell()), .folder = current_folder()});
  auto config = checked_config(project);
  if (!config) return pass_on(config);
  return inbox_file(*config, project).map([&](const std::string& path) {
    return Inbox{std::move(project), std::move(*config), path};
  });
}

Result<> add(const Arguments& arguments) {
  const std::string idea(trim(join(arguments.words, " ")));
  if (idea.empty()) return fail("name the idea: belay inbox add cache the tokens");
  const auto inbox = inbox_here();
  if (!inbox) return pass_on(inbox);
  const Session session = load_record<Session>(session_file(session_of_this_shell()))
                              .value_or(Session{.purpose = {std::string(env("BELAY_PROFILE"))}});
  const Strings& edited = session.facts.edited;
  return park_idea(inbox->path,
                   describe_idea(idea, inbox->config, inbox->project, session.purpose.profile,
                                 edited.empty() ? "" : edited.back()))
      .map([&] {
        warn_of_redaction(count_secrets(idea));
        print_line("Parked in {}.", relative_to(inbox->path, current_folder()));
      });
}

Result<> list(const Arguments& arguments) {
  auto items = inbox_here().and_then([](const Inbox& inbox) { return read_inbox(inbox.path); });
  if (!items) return pass_on(items);
  if (!arguments.has("--all"))
    std::erase_if(*items, [](const InboxItem& item) { return item.done; });
  std::vector<JsonWriter> rows;
  std::string lines;
  for (const InboxItem& item : *items) {
    rows.emplace_back().add("number", item.number).add("done", item.done).add("text", item.text);
    lines += fmt::format("{:>3}  {}{}\n", item.number, item.done ? "[done] " : "", item.text);
  }
  if (arguments.json()) {
    print_json(rows);
  } else {
    write_out(items->empty() ? "The inbox has no open items.\n" : lines);
  }
  return {};
}

Result<> done(const Arguments& arguments) {
  const auto number = to_integer(arguments.words.front());
  if (!number || *number < 1) return fail("N is an item's number. `belay inbox list` shows them");
  return inbox_here()
      .and_then([&](const Inbox& inbox) {
        return finish_inbox_item(inbox.path, *number, arguments.value("--link"));
      })
      .map([&](const InboxItem& item) {
        warn_of_redaction(count_secrets(arguments.value("--link")));
        print_line("Done: {}", item.text);
      });
}

}  // namespace

Command inbox_command() {
  return {.name = "inbox",
          .summary = "Keep side ideas for later",
          .example = "belay inbox add cache the tokens\nbelay start --profile inbox",
          .run = list,
          .subcommands = {{.name = "add",
                           .summary = "Park an idea",
                           .example = "belay inbox add cache the tokens",
                           .operand = {"IDEA", "The idea, in any number of words", true, true},
                           .run = add},
                          {.name = "list",
                           .summary = "Show the open items",
                           .example = "belay inbox list",
                           .options = {{"--all", "", "Show the done ones too"}, k_json_option},
                           .run = list},
                          {.name = "done",
                           .summary = "Tick an item",
                           .example = "belay inbox done 2 --link https://example.com/pull/7",
                           .options = {{"--link", "URL", "Where it was done"}},
                           .operand = {"N", "The item's number", true},
                           .run = done}}};
}

}  // namespace belay
