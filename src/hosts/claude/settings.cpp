#include "hosts/claude/claude.hpp"
#include "util/environment.hpp"
#include "util/files.hpp"
#include "util/json_view.hpp"
#include "util/paths.hpp"
#include "util/quantity.hpp"

namespace belay::claude {
namespace {

constexpr std::int64_t k_default_window = 400'000;
constexpr std::int64_t k_largest_window = 1'000'000;
/// Compaction begins this far below the window.
constexpr std::int64_t k_reserve = 33'000;
constexpr std::size_t k_longest_folder_name = 200;

}  // namespace

std::string home_folder() {
  return folder_from_env("CLAUDE_CONFIG_DIR", ".claude");
}

std::string state_file() {
  const std::string_view moved = env("CLAUDE_CONFIG_DIR");
  return std::string(moved.empty() ? env("HOME") : moved) + "/.claude.json";
}

Strings settings_files(const Project& project) {
  return {home_folder() + "/settings.json", project.root + "/.claude/settings.json",
          project.root + "/.claude/settings.local.json"};
}

Strings instruction_files(const Project& project) {
  Strings files = {home_folder() + "/CLAUDE.md", project.root + "/CLAUDE.md",
                   project.root + "/.claude/CLAUDE.md", project.root + "/CLAUDE.local.md"};
  // The first is the user's.
  if (std::none_of(files.begin() + 1, files.end(), exists))
    files.push_back(project.root + "/AGENTS.md");
  for (const std::string& folder : {home_folder(), project.root + "/.claude"}) {
    for (const std::string& path : list_folder(folder + "/rules")) {
      if (path.ends_with(".md")) files.push_back(path);
    }
  }
  return files;
}

std::string memory_folder(const Project& project) {
  std::string name;
  for (const char c : project.main_root) {
    // One dash for each character, not for each byte.
    if ((static_cast<unsigned char>(c) & 0xC0) != 0x80) name += is_alnum(c) ? c : '-';
  }
  const std::string projects = home_folder() + "/projects/";
  if (name.size() > k_longest_folder_name) {
    // The host cuts such a name, and adds a hash of its own.
    const std::string start = projects + name.substr(0, k_longest_folder_name);
    for (const std::string& folder : list_folder(parent_of(start))) {
      if (folder.starts_with(start) && is_folder(folder + "/memory")) return folder + "/memory";
    }
  }
  return projects + name + "/memory";
}

std::string park_command_file() {
  return home_folder() + "/commands/park.md";
}

std::int64_t window_in(JsonView value) {
  return value.is_string() ? parse_count(value.text()) : value.integer().value_or(0);
}

std::int64_t configured_window(const Project& project) {
  std::int64_t variable = parse_count(env(k_window_variable));
  std::int64_t setting = 0;
  for (const std::string& path : settings_files(project)) {
    const std::string text = read_or_empty(path);
    if (!contains(text, k_window_variable) && !contains(text, k_window_setting)) continue;
    const JsonObject settings(text);
    if (const auto window = window_in(settings["env"][k_window_variable])) variable = window;
    if (const auto window = window_in(settings[k_window_setting])) setting = window;
  }
  return variable > 0 ? variable : setting;
}

std::int64_t window_above(std::int64_t step) {
  // The handoff itself needs room after the last step has fired.
  constexpr std::int64_t k_headroom = 150'000;
  if (step < k_default_window - 2 * k_reserve) return 0;
  return std::min(step + k_headroom, k_largest_window);
}

std::int64_t compaction_point(std::int64_t compact_window, std::int64_t model_window) {
  const std::int64_t window = std::min(compact_window > 0 ? compact_window : k_default_window,
                                       model_window > 0 ? model_window : k_largest_window);
  return std::max(window - k_reserve, window / 2);
}

}  // namespace belay::claude
