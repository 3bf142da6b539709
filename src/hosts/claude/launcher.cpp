#include "hosts/launcher.hpp"

#include "hosts/claude/claude.hpp"
#include "hosts/claude/mcp_servers.hpp"
#include "hosts/headless.hpp"
#include "state/locations.hpp"
#include "util/files.hpp"
#include "util/json_view.hpp"
#include "util/paths.hpp"
#include "util/quantity.hpp"

namespace belay::claude {
namespace {

constexpr FlagTable k_flags{
    .switches =
        "--allow-account-switch --allow-dangerously-skip-permissions --ax-screen-reader --bg "
        "--background --bare --brief --chrome -c --continue --dangerously-skip-permissions "
        "--desktop --disable-slash-commands --exclude-dynamic-system-prompt-sections "
        "--fork-session --forward-subagent-text --ide --include-hook-events "
        "--include-partial-messages --init --no-chrome --no-session-persistence -p --print "
        "--replay-user-messages --restricted --safe-mode --strict-mcp-config --tmux --verbose -v "
        "--version",
    .one_value =
        "--agent --agents --append-system-prompt --append-system-prompt-file --autocompact "
        "--debug-file --environment --fallback-model --input-format --json-schema "
        "--max-budget-usd --max-turns -n --name --output-format --permission-mode "
        "--permission-prompt-tool --permission-prompts --plugin-dir --plugin-url "
        "--remote-control-session-name-prefix --session-id --setting-sources --settings "
        "--system-prompt --system-prompt-file --system-prompt-snapshot",
    .optional_value =
        "--cloud -d --debug --from-pr --prompt-suggestions --remote-control -r --resume "
        "--teleport -w --worktree",
    .variadic =
        "--add-dir --allowedTools --allowed-tools --betas --disallowedTools --disallowed-tools "
        "--file --mcp-config --tools",
};

/// These run even after a `--`.
constexpr std::string_view k_subcommands =
    "accept-program agents attach auth auto-mode doctor gateway import install kill logs mcp "
    "plugin plugins purge respawn rm setup-token stop ultrareview update upgrade";

/// A smaller number is left to the host's own reading of its flag.
constexpr std::int64_t k_smallest_window = 100'000;

/// Keeps text off the command line, which every user of the machine can read.
Result<std::string> save_privately(std::string_view text, std::string_view extension) {
  const std::string folder = state_folder() + "/launch";
  for (const std::string& old : list_folder(folder)) {
    const auto info = file_info(old);
    if (info && now() - info->modified() > 30 * k_day) (void)remove_path(old);
  }
  std::string path = fmt::format("{}/{}.{}", folder, fingerprint(text), extension);
  if (const auto made = make_folders(folder); !made) return pass_on(made);
  if (const auto written = write_atomically(path, text); !written) return pass_on(written);
  return path;
}

/// The host keeps only the last addition to its system prompt, so the user's move into ours.
Result<Flag> merged_briefing(const SessionSpec& spec, Flags& user_flags) {
  constexpr const char* k_text = "--append-system-prompt";
  constexpr const char* k_file = "--append-system-prompt-file";
  std::string text = spec.briefing;
  bool from_file = false;
  for (const Flag& flag : user_flags) {
    if (flag.name == k_text) append_part(text, flag.value(), "\n\n");
    if (flag.name != k_file) continue;
    const auto content = read_file(path_from(spec.folder, flag.value()));
    if (!content) return pass_on(content);
    if (!*content) return fail("{} names {}, which does not exist", k_file, flag.value());
    append_part(text, **content, "\n\n");
    from_file = true;
  }
  std::erase_if(user_flags,
                [&](const Flag& flag) { return flag.name == k_text || flag.name == k_file; });
  if (!from_file) return Flag{k_text, {text}};
  const auto path = save_privately(text, "md");
  if (!path) return pass_on(path);
  return Flag{k_file, {*path}};
}

/// Hooks see only the variable, so it also repeats a window given by flag. 0 leaves it alone.
std::int64_t window_to_export(const SessionSpec& spec) {
  std::string settings_text;
  if (const Flag* flag = find_flag(spec.user_flags, "--settings")) {
    settings_text = flag->value();
    if (!trim(settings_text).starts_with('{')) {
      settings_text = read_or_empty(path_from(spec.folder, settings_text));
    }
  }
  const JsonObject settings(settings_text);
  if (const auto window = window_in(settings["env"][k_window_variable])) return window;
  if (const Flag* flag = find_flag(spec.user_flags, "--autocompact")) {
    return parse_count(flag->value());
  }
  if (const auto window = window_in(settings[k_window_setting])) return window;
  return configured_window(spec.project) > 0 ? 0 : window_above(spec.context_needed);
}

class ClaudeLauncher final : public Launcher {
 public:
  [[nodiscard]] FlagTable flag_table() const override { return k_flags; }

  [[nodiscard]] Flag normalised(const Flag& flag) const override { return flag; }

  [[nodiscard]] bool is_own_model(std::string_view model) const override {
    return is_listed(model.substr(0, model.find_first_of("-[")),
                     "claude fable haiku opus opusplan sonnet");
  }

  [[nodiscard]] Strings own_mcp_command(const Project& project) const override {
    return claude::own_mcp_command(project);
  }

  [[nodiscard]] bool asks_for_worktree(const Flags& flags) const override {
    return find_flag(flags, "-w --worktree") != nullptr;
  }

  [[nodiscard]] bool sets_permissions(const Flags& flags) const override {
    return find_flag(flags, "--permission-mode --dangerously-skip-permissions") != nullptr;
  }

  [[nodiscard]] Result<Launch> prepare(const SessionSpec& spec) const override {
    Launch launch;
    Flags flags;
    Flags user_flags = spec.user_flags;
    if (!spec.model.empty()) flags.push_back({"--model", {spec.model}});
    if (!spec.effort.empty()) flags.push_back({"--effort", {spec.effort}});
    if (spec.read_only && !sets_permissions(user_flags)) {
      flags.push_back({"--permission-mode", {"plan"}});
    }
    if (!spec.new_worktree.empty()) flags.push_back({"--worktree", {spec.new_worktree}});
    // `--add-dir` would open with a trust dialog whose default is to exit.
    if (!spec.outside_file.empty())
      flags.push_back({"--allowedTools", {fmt::format("Read(/{})", spec.outside_file)}});
    if (spec.mcp_servers) {
      const auto path = save_privately(mcp_config(spec, launch.warnings), "json");
      if (!path) return pass_on(path);
      if (find_flag(user_flags, "--strict-mcp-config") == nullptr)
        flags.push_back({"--strict-mcp-config"});
      flags.push_back({"--mcp-config", {*path}});
    }
    if (!spec.briefing.empty()) {
      const auto briefing = merged_briefing(spec, user_flags);
      if (!briefing) return pass_on(briefing);
      flags.push_back(*briefing);
    }
    flags.insert(flags.end(), user_flags.begin(), user_flags.end());

    const std::string task = is_listed(spec.task, k_subcommands) ? spec.task + " " : spec.task;
    launch.process.argv = spec.is_headless ? headless().words(flags, spec.resumed_session, task)
                                           : host_words(flags, task);
    if (const std::int64_t window = window_to_export(spec); window >= k_smallest_window) {
      launch.process.environment.emplace_back(k_window_variable, std::to_string(window));
    }
    return launch;
  }
};

}  // namespace

const Launcher& launcher() {
  static const ClaudeLauncher instance;
  return instance;
}

}  // namespace belay::claude
