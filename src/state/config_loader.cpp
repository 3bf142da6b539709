#include "state/config_loader.hpp"

#include "state/config_cache.hpp"
#include "state/locations.hpp"
#include "state/stored_record.hpp"
#include "util/environment.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay {
namespace {

using FileText = Result<std::optional<std::string>>;

/// All that a config is made from, read once.
struct Sources {
  FileText user;
  Result<RepositoryConfig> current;
  /// As stored: a hook that finds the config in the cache never parses it.
  std::string allowed;
};

Sources read_sources(const Project& project) {
  return {read_file(user_config_file()), read_repository_config(project),
          read_or_empty(approval_file(project), k_max_record_bytes)};
}

std::string last_good_file() {
  return state_folder() + "/last-good-config.toml";
}

/// A typo must not lift a denial, so the last config without errors still restricts.
void add_last_good_restrictions(std::vector<CustomRule>& rules) {
  const std::string text = read_or_empty(last_good_file());
  ConfigLayers last;
  last.add({.path = last_good_file(), .text = text});
  for (CustomRule& rule : last.config.rules.custom) {
    const auto is_same = [&](const CustomRule& read) {
      return read.match == rule.match && read.action == rule.action;
    };
    if (is_listed(rule.action, "deny ask") && std::none_of(rules.begin(), rules.end(), is_same))
      rules.push_back(std::move(rule));
  }
}

ConfigLayers user_layer(const FileText& text) {
  ConfigLayers layers;
  if (!text) layers.errors.push_back(text.error().message);
  if (text && *text) layers.add({.path = user_config_file(), .text = **text});
  if (!layers.errors.empty()) add_last_good_restrictions(layers.config.rules.custom);
  return layers;
}

void add_repository(ConfigLayers& layers, const Project& project, const RepositoryConfig& texts) {
  layers.add({.path = shared_config_file(project), .text = texts.shared, .from_repository = true});
  layers.add(
      {.path = private_config_file(project), .text = texts.kept_private, .from_repository = true});
  layers.config.repository_allowed = true;
}

bool is_in_trusted_folder(const Config& config, const Project& project) {
  return std::any_of(config.allow.begin(), config.allow.end(), [&](const std::string& folder) {
    return (folder.starts_with('/') || folder.starts_with('~')) &&
           is_within(project.main_root, resolve_links(user_path_from("/", folder)));
  });
}

std::string approval_notice(const RepositoryConfig& current,
                            const std::optional<RepositoryConfig>& allowed) {
  const bool shared_differs = current.shared != (allowed ? allowed->shared : "");
  const std::string_view name = shared_differs ? ".belay.toml" : "the private belay.toml";
  if (!allowed) return fmt::format("{} is ignored until you run `belay allow`", name);
  return fmt::format(
      "{} has changed; the last allowed copy stays in force until you run `belay allow`", name);
}

ConfigLayers layers_of(const Sources& sources, const Project& project) {
  ConfigLayers layers = user_layer(sources.user);
  const auto& current = sources.current;
  if (is_in_trusted_folder(layers.config, project)) {
    if (!current) layers.errors.push_back(current.error().message);
    add_repository(layers, project, current.value_or(RepositoryConfig()));
  } else {
    const auto allowed = parse_stored<RepositoryConfig>(sources.allowed);
    if (allowed) add_repository(layers, project, *allowed);
    if (!current) {
      layers.notices.push_back(current.error().message);
    } else if (*current != (allowed ? *allowed : RepositoryConfig())) {
      layers.notices.push_back(approval_notice(*current, allowed));
    }
  }
  layers.finish();
  return layers;
}

}  // namespace

bool is_switched_off() {
  return !env("BELAY_OFF").empty() && env("BELAY_OFF") != "0";
}

ConfigLayers load_config(const Project& project) {
  return layers_of(read_sources(project), project);
}

ConfigLayers load_config_for_hook(const Project& project) {
  const Sources sources = read_sources(project);
  if (!sources.user || !sources.current) return layers_of(sources, project);
  const std::string user = sources.user->value_or("");
  std::string key;
  for (const std::string* text : {&project.main_root, &user, &sources.current->shared,
                                  &sources.current->kept_private, &sources.allowed}) {
    key += fmt::format(" {:x}", std::hash<std::string>()(*text));
  }
  if (auto cached = cached_config(project, key)) return std::move(*cached);
  ConfigLayers layers = layers_of(sources, project);
  if (!layers.errors.empty()) return layers;
  if (read_or_empty(last_good_file()) != user)
    std::ignore = write_atomically(last_good_file(), user);
  cache_config(project, key, layers);
  return layers;
}

ConfigLayers preview_config(const Project& project, const RepositoryConfig& repository) {
  ConfigLayers layers = user_layer(read_file(user_config_file()));
  add_repository(layers, project, repository);
  layers.finish();
  return layers;
}

}  // namespace belay
