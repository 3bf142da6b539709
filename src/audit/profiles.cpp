// belay's own config, and what its profiles name.
#include "audit/checks.hpp"
#include "hosts/launcher.hpp"
#include "hosts/protocol.hpp"
#include "state/locations.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay::audit {
namespace {

Place place_of(const Audit& audit, const Profile& profile, std::string_view key) {
  const std::string origin =
      audit.layers.origin_of(fmt::format("profiles.{}.{}", profile.name, key));
  const std::size_t colon = origin.rfind(':');
  return {origin.substr(0, colon), to_integer(origin.substr(colon + 1)).value_or(1)};
}

bool has_skill(const Inventory& inventory, const std::string& name) {
  const auto holds = [](const Strings& folders, const std::string& file) {
    return std::any_of(folders.begin(), folders.end(),
                       [&](const std::string& folder) { return exists(folder + "/" + file); });
  };
  // PLUGIN:NAME is not in these folders.
  return contains(name, ":") || holds(inventory.skill_folders, name + "/SKILL.md") ||
         holds(inventory.command_folders, name + ".md");
}

void check_read_first(Audit& audit, const Profile& profile) {
  // It may also be a phrase, or an address.
  if (profile.read_first.empty() || profile.read_first.find_first_of(" *:#") != std::string::npos)
    return;
  const std::string path = user_path_from(audit.project.root, profile.read_first);
  if (exists(path)) return;
  const Place place = place_of(audit, profile, "read_first");
  const bool is_certain = place.file != user_config_file() && audit.is_projects(path) &&
                          !audit.files.is_generated(profile.read_first);
  audit.report(place, is_certain ? Severity::error : Severity::warning,
               fmt::format("the profile {} reads {} first, which does not exist", profile.name,
                           profile.read_first),
               "Correct the path, which starts at the project's top, or remove read_first.");
}

}  // namespace

void check_config(Audit& audit) {
  static const RE2 located(R"((?s)(.+?):(\d+)(?::\d+)?: (.*))");
  for (const std::string& error : audit.layers.errors) {
    Place place{shared_config_file(audit.project)};
    std::string message = error;
    RE2::FullMatch(error, located, &place.file, &place.line, &message);
    audit.report(place, Severity::error, message, "Correct it; `belay config` shows the result.");
  }
  for (const Profile& profile : audit.layers.config.profiles) check_read_first(audit, profile);
}

// A skill or a server may come from a plugin, or from a set-up that CI lacks: neither is an error.
void check_profiles(Audit& audit, const Host& host, const Inventory& inventory) {
  for (const Profile& profile : audit.layers.config.profiles) {
    if (host.name != (profile.host.empty() ? default_host().name : profile.host)) continue;
    if (!profile.skill.empty() && !has_skill(inventory, profile.skill)) {
      audit.report(place_of(audit, profile, "skill"), Severity::warning,
                   fmt::format("the profile {} names the skill {}, which {} does not have here",
                               profile.name, profile.skill, host.title),
                   fmt::format("Correct the name, or create {}/{}/SKILL.md.",
                               relative_to(inventory.skill_folders.back(), audit.project.root),
                               profile.skill));
    }
    if (!profile.mcp) continue;
    for (const std::string& name :
         host.protocol().missing_mcp_servers(audit.project, *profile.mcp)) {
      if (name == k_own_mcp_server) continue;
      audit.report(
          place_of(audit, profile, "mcp"), Severity::warning,
          fmt::format("the profile {} names the MCP server {}, which {} does not have here",
                      profile.name, name, host.title),
          fmt::format("Correct the name, or add it with `{} mcp add`.", host.name));
    }
  }
}

}  // namespace belay::audit
