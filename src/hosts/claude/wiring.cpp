#include "hosts/wiring.hpp"

#include "hosts/claude/claude.hpp"
#include "hosts/claude/own_server.hpp"
#include "hosts/hook_entries.hpp"
#include "util/files.hpp"
#include "util/json_writer.hpp"

namespace belay::claude {
namespace {

constexpr HookSet k_hooks{
    .host = "claude",
    .title = "Claude Code",
    .events =
        "SessionStart UserPromptSubmit PreToolUse PermissionRequest PostToolUse PostToolUseFailure "
        "PostToolBatch Stop StopFailure SubagentStart SubagentStop PreCompact PostCompact "
        "Interrupt SessionEnd",
    .session_end_seconds = 10,
    .interrupt_seconds = 30};

/// The prompt hook answers `/park` itself, so the model reads this only if the hook did not run.
constexpr std::string_view k_park_command = R"(---
description: Park an idea in belay's inbox, with no model turn
argument-hint: IDEA
disable-model-invocation: true
---
belay's hook did not run, so belay did not save this idea: $ARGUMENTS

Do not work on it. Tell the user that it was not saved, that `belay inbox add` saves it from a
terminal, and that `belay status` shows why the hook did not run.
)";

Result<Edited> add_settings(const Content& current, const Installation& wanted) {
  auto file = open_hook_file(current);
  if (!file) return pass_on(file);
  add_hooks(*file, k_hooks, wanted);
  const std::string status_command = to_json(shell_quote(wanted.program) + " statusline");
  if (const JsonView status = file->root()["statusLine"]; !status.exists()) {
    file->set(file->root(), "statusLine",
              JsonWriter().add("type", "command").add_json("command", status_command).text());
  } else if (runs_belay(status, "statusline", wanted) &&
             status["command"].text().ends_with(" statusline")) {
    file->replace(status["command"], status_command);
  }
  if (wanted.compaction_window > 0) {
    file->set(file->root(), k_window_setting, std::to_string(wanted.compaction_window));
  }
  return Edited{file->text()};
}

Result<Edited> remove_settings(const std::string& current, const Installation& installed,
                               const Content& original) {
  auto file = open_hook_file(current);
  if (!file) return pass_on(file);
  const std::string parsed = file->text();
  remove_hooks(*file, installed, original);
  if (const JsonView status = file->root()["statusLine"];
      runs_belay(status, "statusline", installed))
    file->remove(file->root(), status);
  const JsonView window = file->root()[k_window_setting];
  if (installed.compaction_window > 0 && window.integer() == installed.compaction_window) {
    file->remove(file->root(), window);
  }
  return Edited{file->text() == parsed ? current : content_after_removal(*file, original)};
}

Result<Edited> add_park_command(const Content& current, const Installation& /*wanted*/) {
  if (!current || is_our_park_command(*current)) return Edited{std::string(k_park_command)};
  return Edited{current, {"Your own /park command stays. `park: idea` parks an idea as well."}};
}

Result<Edited> remove_park_command(const std::string& current, const Installation& /*installed*/,
                                   const Content& /*original*/) {
  return is_our_park_command(current) ? Edited{} : Edited{current};
}

class ClaudeWiring final : public Wiring {
 public:
  [[nodiscard]] Views events() const override { return split(k_hooks.events); }

  [[nodiscard]] Result<> check(const Project& project) const override {
    const Strings paths = settings_files(project);
    const auto hooks = working_hooks(paths.front(), k_hooks, has_plugin(project));
    if (!hooks) return pass_on(hooks);
    std::string disabled_by;
    for (const std::string& path : paths) {
      const std::string text = read_or_empty(path);
      const JsonView disabled = JsonView(text)["disableAllHooks"];
      if (disabled.exists()) disabled_by = disabled.is_true() ? path : "";
    }
    if (disabled_by.empty()) return {};
    return fail("disableAllHooks in {} keeps belay's hooks from running. Remove it", disabled_by);
  }

  [[nodiscard]] bool has_plugin(const Project& project) const override {
    bool is_on = false;
    for (const std::string& path : settings_files(project)) {
      const std::string text = read_or_empty(path);
      const JsonObject plugins = JsonView(without_bom(text))["enabledPlugins"].object();
      for (const auto& [name, enabled] : plugins.members()) {
        if (name.text().starts_with(k_plugin_prefix)) is_on = enabled.is_true();
      }
    }
    return is_on;
  }

  [[nodiscard]] std::string folder() const override { return home_folder(); }

  [[nodiscard]] std::vector<WiredFile> files() const override {
    return {{"settings", settings_files({}).front(), add_settings, remove_settings},
            {"park", park_command_file(), add_park_command, remove_park_command},
            own_server_file()};
  }

  [[nodiscard]] std::optional<CompactionOffer> compaction_offer(
      const Project& project, std::int64_t top_step) const override {
    const std::int64_t window = window_above(top_step);
    if (window == 0 || configured_window(project) > 0) return std::nullopt;
    return CompactionOffer{
        window,
        fmt::format(
            "Claude Code compacts near {}K tokens, which cuts the brake's steps (up to {}K) "
            "short in sessions that `belay start` did not launch. A window of {}K lets "
            "them fire, but each turn rereads the whole context, so a turn at {}K costs "
            "about {:.1f} times the dearest one now.",
            compaction_point(0, 0) / 1000, top_step / 1000, window / 1000, top_step / 1000,
            static_cast<double>(top_step) / static_cast<double>(compaction_point(0, 0)))};
  }

  [[nodiscard]] ModelTiers models() const override { return {"opus", "sonnet", "haiku"}; }
};

}  // namespace

bool is_our_park_command(std::string_view text) {
  return text == k_park_command;
}

const Wiring& wiring() {
  static const ClaudeWiring instance;
  return instance;
}

}  // namespace belay::claude
