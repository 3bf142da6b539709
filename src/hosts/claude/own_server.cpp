#include "hosts/claude/own_server.hpp"

#include "hosts/claude/claude.hpp"
#include "hosts/hook_entries.hpp"
#include "hosts/launcher.hpp"
#include "util/json_writer.hpp"

namespace belay::claude {
namespace {

constexpr std::string_view k_servers = "mcpServers";

bool is_ours(JsonView server, const Installation& installation) {
  const std::vector<JsonView> arguments = server["args"].items();
  return installation.names(server["command"].text()) && !arguments.empty() &&
         arguments.front().is("mcp");
}

Result<Edited> add_server(const Content& current, const Installation& wanted) {
  auto file = JsonEditor::parse(current.value_or(""));
  if (!file) return pass_on(file);
  for (const JsonView object : {file->root(), file->root()[k_servers]}) {
    if (object.exists() && !object.is_object())
      return fail("{}: this must be an object", file->position_of(object));
  }
  const JsonView server = file->root()[k_servers][k_own_mcp_server];
  if (!server.exists()) {
    if (!file->root()[k_servers].exists()) file->set(file->root(), k_servers, "{}");
    file->set(file->root()[k_servers], k_own_mcp_server,
              JsonWriter()
                  .add("type", "stdio")
                  .add("command", wanted.program)
                  .add("args", Strings{"mcp"})
                  .text());
  } else if (!is_ours(server, wanted)) {
    return Edited{current, {foreign_server_note("Claude Code")}};
  } else if (!server["command"].is(wanted.program)) {
    file->replace(server["command"], to_json(wanted.program));
  }
  return Edited{file->text()};
}

Result<Edited> remove_server(const std::string& current, const Installation& installed,
                             const Content& original) {
  auto file = JsonEditor::parse(current);
  if (!file) return pass_on(file);
  const JsonView server = file->root()[k_servers][k_own_mcp_server];
  if (!is_ours(server, installed)) return Edited{current};
  file->remove(file->root()[k_servers], server);
  const JsonView servers = file->root()[k_servers];
  if (servers.object().members().empty() &&
      !(original && JsonView(*original)[k_servers].exists())) {
    file->remove(file->root(), servers);
  }
  return Edited{content_after_removal(*file, original)};
}

}  // namespace

WiredFile own_server_file() {
  return {"state", state_file(), add_server, remove_server};
}

}  // namespace belay::claude
