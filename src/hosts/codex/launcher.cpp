#include "hosts/launcher.hpp"

#include "hosts/codex/codex.hpp"
#include "hosts/codex/mcp_servers.hpp"
#include "hosts/headless.hpp"
#include "util/files.hpp"
#include "util/json_writer.hpp"
#include "util/toml.hpp"

namespace belay::codex {
namespace {

constexpr FlagTable k_flags{
    .switches =
        "--approve-for-me --cloud --dangerously-bypass-approvals-and-sandbox "
        "--dangerously-bypass-hook-trust --no-alt-screen --no-daemon --oss --search "
        "--strict-config -V --version --worktree --yolo "
        "--ephemeral --ignore-rules --ignore-user-config --skip-git-repo-check --trust "
        "--no-read-memories --no-subagents --read-memories --subagents",
    .one_value =
        "-a --ask-for-approval --add-dir -c --config -C --cd --disable --enable --env "
        "--local-provider -m -p --remote --remote-auth-token-env -s --sandbox "
        "--color --cyber-access-program -o --output-last-message --output-schema --thread-source "
        "--approvals-reviewer --reasoning-summary --service-tier --verbosity --web-search",
    .variadic = "-i --image",
};

/// In the table all the same, so that their values stay out of the task.
constexpr std::string_view k_exec_only_flags =
    "--color --cyber-access-program --ephemeral --ignore-rules --ignore-user-config -o "
    "--output-last-message --output-schema --skip-git-repo-check --thread-source --trust "
    "--approvals-reviewer --no-read-memories --no-subagents --read-memories --reasoning-summary "
    "--service-tier --subagents --verbosity --web-search";

constexpr std::string_view k_effort_setting = "model_reasoning_effort";
constexpr std::string_view k_instructions_setting = "developer_instructions";

/// The value that a `-c KEY=VALUE` gives this key. Codex takes what is not TOML as a plain string.
std::optional<std::string> setting_in(const Flag& flag, std::string_view key) {
  const std::string text = flag.value();
  const std::size_t equals = text.find('=');
  if (!is_listed(flag.name, "-c --config") || equals == std::string::npos ||
      trim(text.substr(0, equals)) != key) {
    return std::nullopt;
  }
  const std::string value(trim(text.substr(equals + 1)));
  const toml::parse_result parsed = parse_toml("value = " + value);
  if (const auto* number = parsed["value"].as_integer()) return std::to_string(number->get());
  return parsed["value"].value_or(value);
}

std::optional<std::string> last_setting(const Flags& flags, std::string_view key) {
  std::optional<std::string> last;
  for (const Flag& flag : flags) {
    if (auto value = setting_in(flag, key)) last = std::move(value);
  }
  return last;
}

Flag setting(std::string_view key, std::string_view toml_value) {
  return {"-c", {fmt::format("{}={}", key, toml_value)}};
}

/// What Codex would have used, had the briefing not replaced it.
std::string user_instructions(const Flags& flags) {
  if (const auto given = last_setting(flags, k_instructions_setting)) return *given;
  Strings files = {config_file()};
  if (const Flag* layer = find_flag(flags, "-p")) {
    files.insert(files.begin(), fmt::format("{}/{}.config.toml", home_folder(), layer->value()));
  }
  for (const std::string& path : files) {
    const toml::parse_result config = parse_toml(read_or_empty(path));
    if (const auto text = config[k_instructions_setting].value<std::string>()) return *text;
  }
  return {};
}

class CodexLauncher final : public Launcher {
 public:
  [[nodiscard]] FlagTable flag_table() const override { return k_flags; }

  [[nodiscard]] Flag normalised(const Flag& flag) const override {
    if (flag.name == "-m") return {"--model", flag.values};
    if (const auto model = setting_in(flag, "model")) return {"--model", {*model}};
    if (const auto effort = setting_in(flag, k_effort_setting)) return {"--effort", {*effort}};
    return flag;
  }

  [[nodiscard]] bool is_own_model(std::string_view model) const override {
    return is_listed(model.substr(0, model.find('-')), "codex gpt o1 o3 o4");
  }

  [[nodiscard]] Strings own_mcp_command(const Project&) const override {
    return codex::own_mcp_command();
  }

  [[nodiscard]] bool asks_for_worktree(const Flags& flags) const override {
    return find_flag(flags, "--worktree") != nullptr;
  }

  [[nodiscard]] bool sets_permissions(const Flags& flags) const override {
    return chooses_sandbox(flags);
  }

  [[nodiscard]] Result<Launch> prepare(const SessionSpec& spec) const override {
    Launch launch;
    Flags flags;
    Flags user_flags = spec.user_flags;
    if (const Flag* flag = find_flag(user_flags, k_exec_only_flags);
        flag != nullptr && !spec.is_headless) {
      launch.warnings.push_back(
          fmt::format("{} belongs to `codex exec`, and this is an interactive session. Drop it if "
                      "Codex refuses to start",
                      flag->name));
    }
    // Under the shared daemon, hooks would see the environment of whichever launch came first.
    if (find_flag(user_flags, "--no-daemon") == nullptr) flags.push_back({"--no-daemon"});
    if (!spec.model.empty()) flags.push_back({"-m", {spec.model}});
    if (!spec.effort.empty()) {
      const bool is_bare = std::all_of(spec.effort.begin(), spec.effort.end(), is_letter);
      flags.push_back(setting(k_effort_setting, is_bare ? spec.effort : to_json(spec.effort)));
    }
    if (spec.read_only && !chooses_sandbox(user_flags)) flags.push_back({"-s", {"read-only"}});
    if (!spec.new_worktree.empty()) flags.push_back({"--worktree"});
    if (spec.mcp_servers) {
      for (const std::string& name : unwanted_mcp_servers(spec, launch.warnings)) {
        flags.push_back(setting("mcp_servers." + name + ".enabled", "false"));
      }
    }
    if (!spec.briefing.empty()) {
      std::string text = spec.briefing;
      append_part(text, user_instructions(user_flags), "\n\n");
      flags.push_back(setting(k_instructions_setting, to_json(text)));
      std::erase_if(user_flags, [](const Flag& flag) {
        return setting_in(flag, k_instructions_setting).has_value();
      });
    }
    flags.insert(flags.end(), user_flags.begin(), user_flags.end());

    const Flag* sandbox = find_flag(flags, "-s --sandbox");
    if (sandbox != nullptr && sandbox->value() == "read-only" &&
        find_flag(flags, "--add-dir") != nullptr) {
      return fail(
          "Codex cannot add a writable folder to a read-only session. Drop --add-dir, or pass "
          "`-s workspace-write`");
    }
    launch.process.argv = spec.is_headless
                              ? headless().words(flags, spec.resumed_session, spec.task)
                              : host_words(flags, spec.task);
    launch.process.environment.emplace_back(k_limit_variable,
                                            last_setting(flags, k_limit_setting).value_or(""));
    return launch;
  }
};

}  // namespace

bool chooses_sandbox(const Flags& flags) {
  return last_setting(flags, "sandbox_mode") ||
         find_flag(flags,
                   "-s --sandbox --approve-for-me --yolo "
                   "--dangerously-bypass-approvals-and-sandbox") != nullptr;
}

const Launcher& launcher() {
  static const CodexLauncher instance;
  return instance;
}

}  // namespace belay::codex
