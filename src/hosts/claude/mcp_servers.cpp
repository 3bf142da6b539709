#include "hosts/claude/mcp_servers.hpp"

#include "hosts/claude/claude.hpp"
#include "hosts/wiring.hpp"
#include "util/files.hpp"
#include "util/json_writer.hpp"

namespace belay::claude {
namespace {

bool lists(JsonView names, std::string_view name) {
  const std::vector<JsonView> items = names.items();
  return std::any_of(items.begin(), items.end(), [&](JsonView item) { return item.is(name); });
}

/// The definitions and approvals that Claude Code would find for one project.
class ServerCatalogue {
 public:
  explicit ServerCatalogue(const SessionSpec& spec)
      : spec_(spec),
        state_text_(read_or_empty(state_file(), k_max_host_file_bytes)),
        shared_text_(read_or_empty(spec.project.root + "/.mcp.json")),
        state_(without_bom(state_text_)) {
    const JsonObject projects = state_["projects"].object();
    for (const std::string& folder : {spec.folder, spec.project.root, spec.project.main_root}) {
      entries_.push_back(projects[folder].object());
    }
  }
  ServerCatalogue(const ServerCatalogue&) = delete;

  /// In Claude Code's order: local, project, user.
  [[nodiscard]] JsonView definition(std::string_view name) const {
    for (const JsonObject& entry : entries_) {
      if (const JsonView local = entry["mcpServers"][name]; local.exists()) return local;
    }
    if (shared(name).exists() && is_approved(name)) return shared(name);
    return state_["mcpServers"][name];
  }

  [[nodiscard]] JsonView shared(std::string_view name) const {
    return JsonObject(without_bom(shared_text_))["mcpServers"][name];
  }

 private:
  /// A server in `--mcp-config` starts unasked, so the question that it skips is settled here.
  [[nodiscard]] bool is_approved(std::string_view name) const {
    bool approved = spec_.repository_allowed;
    bool refused = false;
    const auto consult = [&](const JsonObject& source, bool may_approve) {
      refused |= lists(source["disabledMcpjsonServers"], name);
      approved |= may_approve && (source["enableAllProjectMcpServers"].is_true() ||
                                  lists(source["enabledMcpjsonServers"], name));
    };
    bool trusted = false;
    for (const JsonObject& entry : entries_) {
      consult(entry, true);
      trusted |= entry["hasTrustDialogAccepted"].is_true();
    }
    // A clone can bring settings that approve its own servers.
    const Strings files = settings_files(spec_.project);
    for (const std::string& path : files) {
      const std::string text = read_or_empty(path);
      consult(JsonObject(without_bom(text)),
              path == files.front() || (trusted && path == files.back()));
    }
    return approved && !refused;
  }

  const SessionSpec& spec_;
  std::string state_text_;
  std::string shared_text_;
  JsonObject state_;
  std::vector<JsonObject> entries_;
};

}  // namespace

std::string mcp_config(const SessionSpec& spec, Strings& warnings) {
  const ServerCatalogue catalogue(spec);
  JsonWriter servers;
  for (const std::string& name : *spec.mcp_servers) {
    if (const JsonView definition = catalogue.definition(name); definition.exists()) {
      servers.add(name, definition);
    } else if (name == k_own_mcp_server && wiring().has_plugin(spec.project)) {
      // A strict config keeps a plugin's servers out too.
      servers.add(name, JsonWriter().add("command", stable_program()).add("args", Strings{"mcp"}));
    } else if (catalogue.shared(name).exists()) {
      warnings.push_back(fmt::format(
          "the MCP server \"{}\" in .mcp.json is not approved, so it is left out. Approve it in "
          "Claude Code",
          name));
    } else if (name != k_own_mcp_server) {
      warnings.push_back(
          fmt::format("Claude Code has no MCP server \"{}\". Add it with `claude mcp add`", name));
    }
  }
  return JsonWriter().add("mcpServers", servers).text();
}

Strings missing_mcp_servers(const Project& project, Strings wanted) {
  const SessionSpec spec{.project = project, .folder = project.root};
  const ServerCatalogue catalogue(spec);
  std::erase_if(wanted, [&](const std::string& name) {
    return catalogue.definition(name).exists() || catalogue.shared(name).exists();
  });
  return wanted;
}

Strings own_mcp_command(const Project& project) {
  const SessionSpec spec{.project = project, .folder = project.root};
  const ServerCatalogue catalogue(spec);
  const JsonView server = catalogue.definition(k_own_mcp_server);
  if (!server["command"].exists()) return {};
  Strings argv = {server["command"].text()};
  for (const JsonView argument : server["args"].items()) argv.push_back(argument.text());
  return argv;
}

}  // namespace belay::claude
