#include "hosts/hook_entries.hpp"

#include "util/files.hpp"
#include "util/json_writer.hpp"
#include "util/process.hpp"

namespace belay {
namespace {

/// These are final: a change would revoke Codex's trust. Stop has to outlast a project's checks,
/// and the events after a tool its linters.
int timeout_seconds(const HookSet& set, std::string_view event) {
  if (event == "Stop") return 1800;
  if (event == "SessionEnd") return set.session_end_seconds;
  if (event == "Interrupt") return set.interrupt_seconds;
  return is_listed(event, "PostToolUse PostToolBatch") ? 120 : 30;
}

std::string command_for(const HookSet& set, const Installation& wanted) {
  return fmt::format("{} hook --host {}", shell_quote(wanted.program), set.host);
}

/// Takes the first word off a shell command and returns it without its quotes.
std::string take_word(std::string_view& command) {
  std::string word;
  char quote = 0;
  for (command = trim(command); !command.empty(); command.remove_prefix(1)) {
    const char c = command.front();
    if (quote == 0 && is_space(c)) break;
    if (c == '\\' && quote == 0 && command.size() > 1) {
      command.remove_prefix(1);
      word += command.front();
    } else if (c == quote || (quote == 0 && (c == '\'' || c == '"'))) {
      quote = c == quote ? '\0' : c;
    } else {
      word += c;
    }
  }
  return word;
}

std::optional<std::string> our_program(JsonView handler, std::string_view wanted_verb,
                                       const Installation& installation) {
  const std::string command = handler["command"].text();
  std::string_view rest = command;
  const std::vector<JsonView> arguments = handler["args"].items();
  std::string program = arguments.empty() ? take_word(rest) : command;
  const std::string verb = arguments.empty() ? take_word(rest) : arguments.front().text();
  if (!installation.names(program) || verb != wanted_verb) return std::nullopt;
  return program;
}

Strings argv_of(JsonView handler) {
  Strings argv = {handler["command"].text()};
  for (const JsonView argument : handler["args"].items()) argv.push_back(argument.text());
  return argv.size() > 1 ? argv : Strings{"/bin/sh", "-c", argv[0]};
}

JsonView groups_of(const JsonEditor& file, std::string_view event) {
  return file.root()["hooks"][event];
}

JsonView group_of(const JsonEditor& file, const HookEntry& entry) {
  return groups_of(file, entry.event).items()[entry.group];
}

bool fills_its_group(const JsonEditor& file, const HookEntry& entry) {
  return !entry.handler || group_of(file, entry)["hooks"].items().size() == 1;
}

/// Returns whether something stood behind the entry.
bool remove_entry(JsonEditor& file, const HookEntry& entry) {
  const bool whole_group = fills_its_group(file, entry);
  const JsonView list = whole_group ? groups_of(file, entry.event) : group_of(file, entry)["hooks"];
  const std::size_t index = whole_group ? entry.group : *entry.handler;
  const std::vector<JsonView> items = list.items();
  file.remove(list, items[index]);
  return index + 1 < items.size();
}

/// Adds the entry, or brings `existing` up to date.
void write_entry(JsonEditor& file, const HookSet& set, const Installation& wanted,
                 std::string_view event, const HookEntry* existing) {
  const std::string command = command_for(set, wanted);
  const int timeout = timeout_seconds(set, event);
  const JsonWriter handler =
      JsonWriter().add("type", "command").add("command", command).add("timeout", timeout);
  const std::string group = JsonWriter().add("hooks", std::vector{handler}).text();
  if (existing == nullptr) {
    if (!groups_of(file, event).exists()) file.set(file.root()["hooks"], event, "[]");
    file.append(groups_of(file, event), group);
  } else if (!existing->sees_every_call) {
    file.replace(group_of(file, *existing), group);
  } else {
    const JsonView old = group_of(file, *existing)["hooks"].items()[*existing->handler];
    const bool is_current = old.object().members().size() == 3 && old["type"].is("command") &&
                            old["command"].is(command) && old["timeout"].integer() == timeout;
    if (!is_current) file.replace(old, handler.text());
  }
}

}  // namespace

Result<JsonEditor> open_hook_file(const Content& content) {
  auto file = JsonEditor::parse(content.value_or(""));
  if (!file) return file;
  const JsonView root = file->root();
  if (!root.is_object()) return fail("{}: the file must hold an object", file->position_of(root));
  const JsonView table = root["hooks"];
  if (!table.raw().empty() && !table.is_object()) {
    return fail("{}: \"hooks\" must be an object", file->position_of(table));
  }
  const JsonObject events = table.object();
  for (const auto& [event, groups] : events.members()) {
    if (groups.is_array()) continue;
    return fail("{}: {} must be a list", file->position_of(groups), shorten(event.raw(), 60));
  }
  return file;
}

bool runs_belay(JsonView handler, std::string_view verb, const Installation& installation) {
  return our_program(handler, verb, installation).has_value();
}

std::vector<HookEntry> find_our_hooks(const JsonEditor& file, const Installation& installation) {
  std::vector<HookEntry> entries;
  const JsonObject events = file.root()["hooks"].object();
  for (const auto& [key, list] : events.members()) {
    const std::string event = key.text();
    const bool is_shadowed = events[event].raw().data() != list.raw().data();
    if (is_shadowed) continue;
    const std::vector<JsonView> groups = list.items();
    for (std::size_t g = 0; g < groups.size(); ++g) {
      const std::vector<JsonView> handlers = groups[g]["hooks"].items();
      const auto keep_if_ours = [&](JsonView handler, std::optional<std::size_t> index) {
        const auto program = our_program(handler, "hook", installation);
        const std::string matcher = groups[g]["matcher"].text();
        if (program)
          entries.push_back({event, g, index, *program, argv_of(handler),
                             index && (matcher.empty() || matcher == "*")});
      };
      if (handlers.empty()) keep_if_ours(groups[g], std::nullopt);
      for (std::size_t h = 0; h < handlers.size(); ++h) keep_if_ours(handlers[h], h);
    }
  }
  return entries;
}

bool add_hooks(JsonEditor& file, const HookSet& set, const Installation& wanted) {
  if (!file.root()["hooks"].exists()) file.set(file.root(), "hooks", "{}");
  bool shifted = false;
  for (const std::string_view event : split(set.events)) {
    std::vector<HookEntry> ours = find_our_hooks(file, wanted);
    std::erase_if(ours, [&](const HookEntry& entry) { return entry.event != event; });
    // A matcher that is shared with another hook is not ours to drop, so our entry moves out.
    while (ours.size() > 1 ||
           (!ours.empty() && !ours[0].sees_every_call && !fills_its_group(file, ours[0]))) {
      shifted |= remove_entry(file, ours.back());
      ours.pop_back();
    }
    write_entry(file, set, wanted, event, ours.empty() ? nullptr : ours.data());
  }
  return shifted;
}

bool remove_hooks(JsonEditor& file, const Installation& installed, const Content& original) {
  const JsonView original_table = original ? JsonView(*original)["hooks"] : JsonView();
  std::vector<HookEntry> ours = find_our_hooks(file, installed);
  if (ours.empty()) return false;
  bool shifted = false;
  // From the last, so that the indexes of the rest hold.
  for (; !ours.empty(); ours.pop_back()) {
    const std::string& event = ours.back().event;
    shifted |= remove_entry(file, ours.back());
    if (groups_of(file, event).items().empty() && !original_table[event].exists()) {
      file.remove(file.root()["hooks"], groups_of(file, event));
    }
  }
  const JsonView table = file.root()["hooks"];
  if (table.object().members().empty() && !original_table.exists()) file.remove(file.root(), table);
  return shifted;
}

Content content_after_removal(const JsonEditor& file, const Content& original) {
  if (!original && file.root().object().members().empty()) return std::nullopt;
  return file.text();
}

bool has_own_hooks(const Wiring& wiring) {
  const auto file = read_file(wiring.files().front().path).and_then(open_hook_file);
  return file && !find_our_hooks(*file, {.program = stable_program()}).empty();
}

bool is_set_up(const Wiring& wiring, const Project& project) {
  return has_own_hooks(wiring) || wiring.has_plugin(project);
}

std::vector<HookEntry> plugin_hooks(const Views& events) {
  std::vector<HookEntry> entries;
  for (const std::string_view event : events)
    entries.push_back(
        {std::string(event), 0, 0, "belay", {"belay", "hook", "--plugin"}, true, true});
  return entries;
}

Result<std::vector<HookEntry>> working_hooks(const std::string& path, const HookSet& set,
                                             bool has_plugin) {
  const auto content = read_file(path);
  if (!content) return pass_on(content);
  const auto file = open_hook_file(*content);
  if (!file) return fail("{}, {}. Fix it, then run `belay init`", path, file.error().message);

  std::vector<HookEntry> ours = find_our_hooks(*file, {.program = stable_program()});
  if (ours.empty() && has_plugin) ours = plugin_hooks(split(set.events));
  if (ours.empty()) return fail("belay's hooks are not wired into {}. Run `belay init`", set.title);
  Views missing = split(set.events);
  for (const HookEntry& entry : ours) {
    if (entry.handler) std::erase(missing, entry.event);
    // What the shell has yet to expand cannot be looked up.
    if (entry.program.find_first_of("$~") != std::string::npos) continue;
    if (find_program(entry.program)) continue;
    return fail("{}'s hooks run {}, which is gone. Run `belay init`", set.title, entry.program);
  }
  if (missing.empty()) return ours;
  return fail("belay's hooks are not wired into {} for {}. Run `belay init`", set.title,
              join(missing, ", "));
}

}  // namespace belay
