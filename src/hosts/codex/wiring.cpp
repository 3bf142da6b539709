#include "hosts/wiring.hpp"

#include <sha2.h>

#include <array>

#include "hosts/codex/codex.hpp"
#include "hosts/codex/own_server.hpp"
#include "hosts/hook_entries.hpp"
#include "util/files.hpp"
#include "util/json_writer.hpp"
#include "util/paths.hpp"
#include "util/toml.hpp"

namespace belay::codex {
namespace {

constexpr HookSet k_hooks{
    .host = "codex",
    .title = "Codex",
    .events =
        "SessionStart UserPromptSubmit PreToolUse PermissionRequest PostToolUse Stop "
        "SubagentStart SubagentStop PreCompact PostCompact Interrupt SessionEnd",
    // Codex allows these two no more, and warns at every start if they ask for it.
    .session_end_seconds = 3,
    .interrupt_seconds = 3};

constexpr const char* k_review_note =
    "Codex runs new or changed hooks only after your review: start `codex` and trust them, or use "
    "/hooks. Until then `codex exec` skips them without a word.";
constexpr const char* k_shift_note =
    "Some of your other Codex hooks have moved up in their list, so Codex needs them reviewed "
    "again: use /hooks.";

std::string hooks_file() {
  return home_folder() + "/hooks.json";
}

/// Codex drops the whole file over either of these, and our hooks with it.
Result<> check_readable_by_codex(const JsonEditor& file) {
  const JsonObject root = file.root().object();
  for (const auto& [key, value] : root.members()) {
    if (key.is("hooks") || key.is("description")) continue;
    return fail("{}: Codex ignores a hooks file that has the key {}", file.position_of(key),
                shorten(key.raw(), 60));
  }
  const JsonObject events = root["hooks"].object();
  for (const auto& [event, groups] : events.members()) {
    for (const JsonView group : groups.items()) {
      for (const JsonView handler : group["hooks"].items()) {
        if (!handler["type"].is("http")) continue;
        return fail("{}: Codex ignores a hooks file that has an http hook",
                    file.position_of(handler));
      }
    }
  }
  return {};
}

Result<Edited> add_hooks_file(const Content& current, const Installation& wanted) {
  auto file = open_hook_file(current);
  if (!file) return pass_on(file);
  if (auto readable = check_readable_by_codex(*file); !readable) return pass_on(readable);
  const bool shifted = add_hooks(*file, k_hooks, wanted);
  Edited edited{std::string(without_bom(file->text()))};
  if (edited.content != file->text()) {
    edited.notes.emplace_back("hooks.json loses its byte order mark, which Codex cannot read.");
  }
  if (edited.content != current) edited.notes.emplace_back(k_review_note);
  if (shifted) edited.notes.emplace_back(k_shift_note);
  return edited;
}

Result<Edited> remove_hooks_file(const std::string& current, const Installation& installed,
                                 const Content& original) {
  auto file = open_hook_file(current);
  if (!file) return pass_on(file);
  if (find_our_hooks(*file, installed).empty()) return Edited{current};
  const bool shifted = remove_hooks(*file, installed, original);
  return Edited{content_after_removal(*file, original),
                shifted ? Strings{k_shift_note} : Strings{}};
}

std::string snake_case(std::string_view name) {
  std::string words;
  for (const char c : name) {
    if (c >= 'A' && c <= 'Z' && !words.empty()) words += '_';
    words += c;
  }
  return lower_ascii(words);
}

Result<> check_feature(const Project& project) {
  for (const std::string& path : {project.root + "/.codex/config.toml", config_file()}) {
    const toml::parse_result config = parse_toml(read_or_empty(path));
    const auto enabled = config["features"]["hooks"].value<bool>();
    if (!enabled) continue;
    if (*enabled) break;
    return fail("features.hooks = false in {} keeps belay's hooks from running. Remove it", path);
  }
  return {};
}

/// Empty unless it is switched on.
std::string plugin_id() {
  const toml::parse_result config = parse_toml(read_or_empty(config_file()));
  const toml::table* plugins = config["plugins"].as_table();
  if (plugins == nullptr || !config["features"]["plugins"].value_or(true)) return "";
  for (const auto& [id, plugin] : *plugins) {
    if (id.str().starts_with(k_plugin_prefix) && (*plugins)[id]["enabled"].value_or(true))
      return std::string(id.str());
  }
  return "";
}

/// Returns the hash that Codex records when `entry` is trusted: the SHA-256 of its canonical JSON.
/// Returns nothing for an entry in another form than `belay init` writes.
std::optional<std::string> compute_trust_hash(const JsonEditor& file, const HookEntry& entry) {
  if (entry.from_plugin || !entry.handler) return std::nullopt;
  const std::vector<JsonView> groups = file.root()["hooks"][entry.event].items();
  if (entry.group >= groups.size() || groups[entry.group]["matcher"].exists()) return std::nullopt;
  const std::vector<JsonView> handlers = groups[entry.group]["hooks"].items();
  if (*entry.handler >= handlers.size()) return std::nullopt;
  const JsonObject handler = handlers[*entry.handler].object();
  const auto timeout = handler["timeout"].integer();
  const bool is_clamped =
      is_listed(entry.event, "SessionEnd Interrupt") && timeout > k_hooks.session_end_seconds;
  if (handler.members().size() != 3 || !timeout || is_clamped) return std::nullopt;
  const std::string json = fmt::format(
      R"({{"event_name":"{}","hooks":[{{"async":false,"command":{},"timeout":{},"type":"command"}}]}})",
      snake_case(entry.event), to_json(handler["command"].text()), *timeout);
  std::array<char, SHA256_DIGEST_STRING_LENGTH> digest{};
  SHA256Data(reinterpret_cast<const std::uint8_t*>(json.data()), json.size(), digest.data());
  return fmt::format("sha256:{}", digest.data());
}

Result<> check_trust(const std::vector<HookEntry>& entries) {
  const toml::parse_result config = parse_toml(read_or_empty(config_file()));
  if (!config) {
    return fail("{}, line {}: {}. Codex needs it fixed", config_file(),
                config.error().source().begin.line, config.error().description());
  }
  const auto records = config["hooks"]["state"];
  const auto file = open_hook_file(read_or_empty(hooks_file(), k_max_host_file_bytes));
  const std::string folder = entries.front().from_plugin
                                 ? plugin_id() + ":hooks"
                                 : path_from(current_folder(), home_folder());
  for (const HookEntry& entry : entries) {
    const std::string key = fmt::format("/hooks.json:{}:{}:{}", snake_case(entry.event),
                                        entry.group, entry.handler.value_or(0));
    // Codex follows the links in CODEX_HOME, but not those in its default folder.
    const auto record =
        records[folder + key] ? records[folder + key] : records[resolve_links(folder) + key];
    if (!record["trusted_hash"]) {
      return fail(
          "Codex skips belay's hooks until you review them. Trust them when it starts, or "
          "in /hooks");
    }
    const auto hash = file ? compute_trust_hash(*file, entry) : std::nullopt;
    if (hash && record["trusted_hash"].value<std::string>() != hash) {
      return fail(
          "Codex skips belay's {} hook until you review it again, because it has changed. Trust it "
          "when Codex starts, or in /hooks",
          entry.event);
    }
    if (!record["enabled"].value_or(true)) {
      return fail("belay's {} hook is switched off in Codex. Switch it on in /hooks", entry.event);
    }
  }
  return {};
}

class CodexWiring final : public Wiring {
 public:
  [[nodiscard]] Views events() const override { return split(k_hooks.events); }

  [[nodiscard]] Result<> check(const Project& project) const override {
    return check_wired(project, true);
  }

  [[nodiscard]] bool has_plugin(const Project&) const override { return !plugin_id().empty(); }

  [[nodiscard]] std::string folder() const override { return home_folder(); }

  [[nodiscard]] std::vector<WiredFile> files() const override {
    return {{"hooks", hooks_file(), add_hooks_file, remove_hooks_file}, own_server_file()};
  }

  [[nodiscard]] ModelTiers models() const override {
    return {"gpt-6.3-astra", "gpt-6.2-sol", "gpt-6-luna"};
  }
};

}  // namespace

Result<> check_wired(const Project& project, bool needs_trust) {
  const auto entries = working_hooks(hooks_file(), k_hooks, !plugin_id().empty());
  if (!entries) return pass_on(entries);
  if (auto enabled = check_feature(project); !enabled) return enabled;
  return needs_trust ? check_trust(*entries) : Result<>();
}

const Wiring& wiring() {
  static const CodexWiring instance;
  return instance;
}

}  // namespace belay::codex
