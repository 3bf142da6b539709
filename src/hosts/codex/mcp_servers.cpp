#include "hosts/codex/mcp_servers.hpp"

#include "hosts/codex/codex.hpp"
#include "util/files.hpp"
#include "util/json_view.hpp"
#include "util/toml.hpp"

namespace belay::codex {
namespace {

Strings configured_servers(const SessionSpec& spec) {
  Strings names;
  // Only Codex knows which of its config layers count in this folder.
  const auto listing = run({.argv = {spec.program, "mcp", "list", "--json"}, .folder = spec.folder},
                           {.with_errors = false});
  if (listing && listing->succeeded() && JsonView(trim(listing->output)).is_array()) {
    for (const JsonView server : JsonView(trim(listing->output)).items()) {
      names.push_back(server["name"].text());
    }
    return names;
  }
  return servers_in(config_file());
}

}  // namespace

Strings servers_in(const std::string& config_path) {
  Strings names;
  const toml::parse_result config = parse_toml(read_or_empty(config_path));
  if (const toml::table* servers = config["mcp_servers"].as_table()) {
    for (const auto& server : *servers) names.emplace_back(server.first.str());
  }
  return names;
}

Strings unwanted_mcp_servers(const SessionSpec& spec, Strings& warnings) {
  Strings servers = configured_servers(spec);
  for (const std::string& name : *spec.mcp_servers) {
    if (std::erase(servers, name) == 0 && name != k_own_mcp_server) {
      warnings.push_back(
          fmt::format("Codex has no MCP server \"{}\". Add it with `codex mcp add`", name));
    }
  }
  return servers;
}

Strings own_mcp_command() {
  const toml::parse_result config = parse_toml(read_or_empty(config_file()));
  const auto server = config["mcp_servers"][k_own_mcp_server];
  if (!server["command"].is_string() || !server["enabled"].value_or(true)) return {};
  Strings argv = {server["command"].value_or(std::string())};
  if (const toml::array* arguments = server["args"].as_array()) {
    for (const toml::node& argument : *arguments) argv.push_back(argument.value_or(std::string()));
  }
  return argv;
}

}  // namespace belay::codex
