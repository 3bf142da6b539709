#include "hosts/hook_audit.hpp"

namespace belay {
namespace {

constexpr std::string_view k_handler = R"({"type": "command", "command": "..."})";

class TableReader {
 public:
  TableReader(const HookDialect& dialect, const SettingsFile& file, Inventory& inventory)
      : dialect_(dialect), file_(file), inventory_(inventory) {}

  void read() {
    const JsonObject root = file_.json.root().object();
    for (const auto& [key, value] : root.members()) {
      if (!is_in(key.text(), dialect_.events)) continue;
      report(key, fmt::format("{} stands outside \"hooks\", so it never runs", key.text()),
             fmt::format(R"(Write {{"hooks": {{"{}": [...]}}}}.)", key.text()));
    }
    if (root["hooks"].exists() && !root["hooks"].is_object()) {
      report(root["hooks"], "\"hooks\" must be an object with a key for each event",
             fmt::format(R"(Write "hooks": {{"PreToolUse": [{{"hooks": [{}]}}]}}.)", k_handler));
    }
    const JsonObject table = root["hooks"].object();
    for (const auto& [key, groups] : table.members()) {
      const std::string event = key.text();
      check_event(dialect_, event, file_.place_of(key), inventory_.flaws);
      if (groups.exists() && !groups.is_array()) {
        report(key, event + " must be a list of groups",
               fmt::format(R"(Write "{}": [{{"hooks": [{}]}}].)", event, k_handler));
      }
      for (const JsonView group : groups.items()) read_group(event, group);
    }
  }

 private:
  void report(JsonView at, std::string message, std::string fix,
              Severity severity = Severity::error) {
    inventory_.flaws.push_back({file_.place_of(at), severity, std::move(message), std::move(fix)});
  }

  void read_group(const std::string& event, JsonView group) {
    if (const JsonView matcher = group["matcher"]; matcher.is_string()) {
      check_matcher(dialect_.matchers, event, matcher.text(), file_.place_of(matcher),
                    inventory_.flaws);
    } else if (matcher.exists()) {
      report(matcher, "the matcher must be a string", R"(Write "matcher": "Edit|Write".)");
    }
    if (!group["hooks"].is_array()) {
      report(group, fmt::format("this entry of {} has no \"hooks\" list, so it never runs", event),
             fmt::format(R"(Write {{"matcher": "...", "hooks": [{}]}}.)", k_handler));
      // Its command would be the next thing to fail.
      if (group["command"].is_string()) add_command(event, group["command"]);
    }
    for (const JsonView handler : group["hooks"].items()) read_handler(event, handler);
  }

  void add_command(std::string_view event, JsonView command) {
    inventory_.hooks.push_back({file_.place_of(command), command.text(), is_gate_event(event)});
  }

  void read_handler(const std::string& event, JsonView handler) {
    const JsonView type = handler["type"];
    if (!type.is_string() || (type.is("command") && trim(handler["command"].text()).empty())) {
      report(handler, "a hook must be an object with a \"type\" and a \"command\" string",
             fmt::format("Write {}.", k_handler));
      return;
    }
    constexpr std::int64_t k_suspicious_seconds = 5000;
    const JsonView timeout = handler["timeout"];
    if (timeout.is_string()) {
      report(timeout, "the timeout must be a number", "Write the seconds without quotes.");
    } else if (const std::int64_t seconds = timeout.integer().value_or(0);
               seconds >= k_suspicious_seconds && seconds % 1000 == 0) {
      report(timeout, fmt::format("the timeout is in seconds, so this is {} minutes", seconds / 60),
             fmt::format("Write {} if you meant milliseconds.", seconds / 1000), Severity::warning);
    }
    dialect_.take_handler(file_, event, handler, inventory_);
  }

  const HookDialect& dialect_;
  const SettingsFile& file_;
  Inventory& inventory_;
};

}  // namespace

bool is_gate_event(std::string_view event) {
  return is_listed(event, "PreToolUse UserPromptSubmit");
}

void check_event(const HookDialect& dialect, std::string_view event, const Place& place,
                 Flaws& flaws) {
  if (is_in(event, dialect.events)) return;
  const std::string likely = replace_all(event, "ToolCall", "ToolUse");
  flaws.push_back({place, Severity::error,
                   fmt::format("{} has no event {}, so its hooks never run", dialect.title, event),
                   fmt::format("Use an event that it has, such as {}, or remove the entry.",
                               nearest(likely, dialect.events))});
}

void take_hooks(const HookDialect& dialect, const SettingsFile& file, Inventory& inventory) {
  TableReader(dialect, file, inventory).read();
}

}  // namespace belay
