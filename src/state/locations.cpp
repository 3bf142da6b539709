#include "state/locations.hpp"

#include "util/environment.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

std::string own_folder(std::string_view part, const char* xdg_variable, const char* below_home) {
  if (const auto home = env("BELAY_HOME"); !home.empty()) {
    return fmt::format("{}/{}", path_from(home.starts_with('/') ? "" : current_folder(), home),
                       part);
  }
  // The XDG specification has relative values ignored.
  if (const auto base = env(xdg_variable); base.starts_with('/')) return path_from(base, "belay");
  return path_from(env("HOME"), below_home) + "/belay";
}

/// Only the user's own config can hold an absolute path. A relative one meets the repository's
/// links, which its author chose.
Result<std::string> configured_path(std::string_view key, const std::string& value,
                                    const std::string& root) {
  std::string path = user_path_from(root, value);
  if (value.starts_with('/') || value.starts_with("~/")) return path;
  const std::string real = resolve_links(path);
  if (!is_within(real, root) || is_in(".git", split(lower_ascii(relative_to(real, root)), "/"))) {
    return fail("{} = \"{}\" leads to {}, outside the repository's files. Name a path inside it",
                key, value, real);
  }
  return path;
}

}  // namespace

std::string config_folder() {
  return own_folder("config", "XDG_CONFIG_HOME", ".config");
}

std::string state_folder() {
  return own_folder("state", "XDG_STATE_HOME", ".local/state");
}

std::string data_folder() {
  return own_folder("data", "XDG_DATA_HOME", ".local/share");
}

std::string user_config_file() {
  return config_folder() + "/config.toml";
}

std::string shared_config_file(const Project& project) {
  return project.root + "/.belay.toml";
}

std::string private_config_file(const Project& project) {
  return project.common_dir.empty() ? "" : project.common_dir + "/belay.toml";
}

std::string project_folder(const Project& project) {
  return data_folder() + "/projects/" + project.id;
}

std::string saved_notes_folder(const Project& project) {
  return project_folder(project) + "/notes";
}

Result<std::string> inbox_file(const Config& config, const Project& project) {
  if (config.topic.inbox.empty()) return project_folder(project) + "/INBOX.md";
  return configured_path("topic.inbox", config.topic.inbox, project.main_root);
}

Result<std::string> notes_folder(const Config& config, const Project& project) {
  if (config.brake.notes.empty()) return std::string();
  return configured_path("brake.notes", config.brake.notes, project.root);
}

}  // namespace belay
