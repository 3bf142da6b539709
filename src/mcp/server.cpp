#include "mcp/server.hpp"

#include "hosts/host.hpp"
#include "hosts/launcher.hpp"
#include "mcp/tools.hpp"
#include "memory/shared.hpp"
#include "state/config_loader.hpp"
#include "util/files.hpp"
#include "util/json_writer.hpp"
#include "util/terminal.hpp"

namespace belay::mcp {
namespace {

constexpr std::size_t k_max_message_bytes = 64 * k_mebibyte;
/// The newest first.
constexpr std::string_view k_protocols = "2025-11-25 2025-06-18 2025-03-26 2024-11-05";

/// Both hosts put this into every request, so each word is paid for again and again.
constexpr std::string_view k_instructions =
    "Memory across sessions. Save hard-won procedures (mem_learn) and lasting user preferences "
    "(mem_write); never task state, or what code, git history, CLAUDE.md or AGENTS.md say.";

constexpr int k_parse_error = -32700;
constexpr int k_invalid_request = -32600;
constexpr int k_no_such_method = -32601;
constexpr int k_invalid_params = -32602;

std::string reply(std::string_view id, std::string_view key, const JsonWriter& value) {
  return JsonWriter().add("jsonrpc", "2.0").add_json("id", id).add(key, value).text();
}

std::string error_reply(std::string_view id, int code, std::string_view message) {
  return reply(id, "error", JsonWriter().add("code", code).add("message", message));
}

/// As JSON; empty for what cannot be an id.
std::string id_of(const JsonObject& message) {
  const JsonView id = message["id"];
  if (id.is_string()) return to_json(id.text());
  const auto number = id.integer();
  return number ? to_json(*number) : "";
}

std::string fault_reply(JsonFault fault, const std::string& id) {
  return error_reply(id.empty() ? "null" : id, k_parse_error,
                     fault == JsonFault::too_deep
                         ? fmt::format("the message nests deeper than {}", k_max_json_depth)
                         : "the line is not a JSON message");
}

class Server {
 public:
  Server(const Project& project, std::string_view version, bool is_plugin)
      : project_(project), version_(version), is_plugin_(is_plugin) {}

  /// Empty if there is nothing to say.
  std::string answer_line(std::string_view line, bool too_long) {
    if (too_long) {
      const std::string id = id_of(JsonObject(line));
      return error_reply(id.empty() ? "null" : id, k_invalid_request,
                         "the message is larger than 64 MiB");
    }
    if (line.empty()) return "";
    return line.starts_with('[') ? answer_batch(line) : answer(line);
  }

 private:
  std::string answer_batch(std::string_view line) {
    // Only an object can be asked for its faults.
    const std::string wrapped = fmt::format("{{\"batch\":{}}}", line);
    const JsonObject batch(wrapped);
    if (batch.fault() != JsonFault::none) return fault_reply(batch.fault(), "");
    const std::vector<JsonView> messages = batch["batch"].items();
    if (messages.empty()) return error_reply("null", k_invalid_request, "the batch is empty");
    std::string replies;
    for (const JsonView message : messages) append_part(replies, answer(message.raw()), ",");
    return replies.empty() ? "" : "[" + replies + "]";
  }

  std::string answer(std::string_view text) {
    const JsonObject message(text);
    const std::string id = id_of(message);
    if (message.fault() != JsonFault::none) return fault_reply(message.fault(), id);
    const std::string method = message["method"].text();
    const bool is_notification = !method.empty() && message["id"].raw().empty();
    const bool is_response = !message["result"].raw().empty() || message["error"].exists();
    if (is_notification || is_response) return "";
    if (method.empty() || id.empty()) {
      return error_reply(id.empty() ? "null" : id, k_invalid_request,
                         "a request needs a method, and a string or a whole number as its id");
    }
    const JsonObject params = message["params"].object();
    if (method == "initialize") return reply(id, "result", initialize(params));
    if (method == "ping") return reply(id, "result", {});
    if (method == "tools/list") {
      return reply(id, "result",
                   JsonWriter().add("tools", is_on() ? definitions() : std::vector<JsonWriter>()));
    }
    if (method == "tools/call") return call(id, params);
    return error_reply(id, k_no_such_method, "no such method: " + shorten(method, 80));
  }

  [[nodiscard]] bool is_on() const {
    return !is_twin_ && !is_switched_off() && load_config(project_).config.enabled;
  }

  JsonWriter initialize(const JsonObject& params) {
    client_ = shorten(one_line(params["clientInfo"]["name"].text()), 60);
    for (const Host& host : is_plugin_ ? all_hosts() : std::span<const Host>()) {
      if (client_.starts_with(host.name))
        is_twin_ = !host.launcher().own_mcp_command(project_).empty();
    }
    const std::string asked = params["protocolVersion"].text();
    const Views known = split(k_protocols);
    return JsonWriter()
        .add("protocolVersion", is_in(asked, known) ? std::string_view(asked) : known.front())
        .add_json("capabilities", R"({"tools":{}})")
        .add("serverInfo", JsonWriter().add("name", "belay").add("version", version_))
        .add_if_any("instructions", is_on() ? k_instructions : "");
  }

  std::string call(const std::string& id, const JsonObject& params) {
    const std::string name = params["name"].text();
    const Tool* tool = find_tool(name);
    if (tool == nullptr)
      return error_reply(id, k_invalid_params, "no such tool: " + shorten(name, 80));
    const Result<std::string> result = run(*tool, params);
    const JsonWriter content =
        JsonWriter().add("type", "text").add("text", result ? *result : result.error().message);
    return reply(id, "result",
                 JsonWriter().add("content", std::vector{content}).add("isError", !result));
  }

  /// The store is opened for each call, so that an idle server holds nothing.
  Result<std::string> run(const Tool& tool, const JsonObject& params) try {
    if (!is_on()) return fail("belay is switched off here. Go on without its memory");
    const JsonObject arguments = params["arguments"].object();
    if (auto checked = check_arguments(tool, arguments); !checked) return pass_on(checked);
    auto store = memory::open_with_shared(project_, load_config(project_).config);
    if (!store) return pass_on(store);
    return tool.run({.store = *store,
                     .arguments = arguments,
                     .actor = {.name = client_.empty() ? "agent" : client_},
                     .session = session_of(params["_meta"])});
  } catch (const std::exception& error) {
    return fail("internal error: {}", error.what());
  }

  static std::string session_of(JsonView meta) {
    return shorten(meta["sessionId"].exists() ? meta["sessionId"].text()
                                              : std::string(session_of_this_shell()),
                   100);
  }

  const Project& project_;
  std::string_view version_;
  bool is_plugin_;
  bool is_twin_ = false;
  std::string client_;
};

}  // namespace

void serve(const Project& project, std::string_view version, bool is_plugin) {
  Server server(project, version, is_plugin);
  read_input_lines(k_max_message_bytes, [&](const Input& line) {
    const std::string answer = server.answer_line(trim(without_bom(line.text)), line.too_long);
    if (!answer.empty()) write_out(answer + "\n");
  });
}

}  // namespace belay::mcp
