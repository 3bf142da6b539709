#include "hosts/summariser.hpp"

#include "hosts/codex/codex.hpp"
#include "util/files.hpp"
#include "util/json_writer.hpp"
#include "util/toml.hpp"

namespace belay::codex {
namespace {

constexpr std::string_view k_features_off =
    "hooks shell_tool goals apps plugins view_image sleep_tool image_generation";
constexpr std::string_view k_settings =
    "approval_policy=never agents.enabled=false web_search=disabled "
    "tools.experimental_request_user_input.enabled=false project_doc_max_bytes=0 "
    "skills.include_instructions=false include_permissions_instructions=false "
    "include_environment_context=false";

/// The last tools are part of a model's description, and go only with a catalogue that lacks them.
Result<std::string> catalogue_without_tools(const SummaryCall& call) {
  auto listing = ask_host(call, {"debug", "models"});
  if (!listing) return listing;
  std::vector<JsonWriter> models;
  for (const JsonView model : JsonObject(*listing)["models"].items()) {
    JsonWriter& caged = models.emplace_back();
    const JsonObject described = model.object();
    for (const auto& [key, value] : described.members()) {
      if (is_listed(key.text(), "tool_mode apply_patch_tool_type multi_agent_version")) continue;
      caged.add_json(key.text(), key.is("experimental_supported_tools") ? "[]" : value.raw());
    }
  }
  if (models.empty()) return fail("`codex debug models` lists no model, so Codex cannot be caged");
  return JsonWriter().add("models", models).text();
}

std::string toml_of(const toml::node& value) {
  if (value.is_string()) return to_json(value.as_string()->get());
  if (value.is_boolean()) return to_json(value.as_boolean()->get());
  if (!value.is_array()) return fmt::format("{}", value.value_or(0.0));
  Strings items;
  for (const toml::node& item : *value.as_array()) items.push_back(toml_of(item));
  return "[" + join(items, ",") + "]";
}

/// Ignoring the user's config would also send the text to another provider than the one they chose.
Result<Strings> provider_settings() {
  const toml::parse_result config = parse_toml(read_or_empty(config_file()));
  Strings settings;
  for (const char* key : {"model_provider", "openai_base_url", "cli_auth_credentials_store"}) {
    if (const auto value = config[key].value<std::string>())
      settings.push_back(fmt::format("{}={}", key, to_json(*value)));
  }
  const std::string name = config["model_provider"].value_or(std::string());
  const toml::table* provider = config["model_providers"][name].as_table();
  if (provider == nullptr) return settings;
  for (const auto& [key, value] : *provider) {
    if (key == "experimental_bearer_token" || value.is_table()) {
      return fail(
          "the provider setting `{}` may hold a secret, which belay will not put on a command line",
          key.str());
    }
    settings.push_back(fmt::format("model_providers.{}.{}={}", name, key.str(), toml_of(value)));
  }
  return settings;
}

class CodexSummariser final : public Summariser {
 public:
  [[nodiscard]] Result<Process> caged(const SummaryCall& call) const override {
    const std::string instructions = call.folder + "/instructions.md";
    const std::string catalogue = call.folder + "/models.json";
    auto settings =
        require_flags(call, {"exec", "--help"},
                      "--ephemeral --ignore-user-config --ignore-rules --disable")
            .and_then([&] { return catalogue_without_tools(call); })
            .and_then([&](const std::string& text) { return write_atomically(catalogue, text); })
            .and_then([&] { return write_atomically(instructions, call.instructions); })
            .and_then(provider_settings);
    if (!settings) return pass_on(settings);
    for (const std::string_view setting : split(k_settings)) settings->emplace_back(setting);
    settings->push_back("model_instructions_file=" + to_json(instructions));
    if (call.cage == Cage::closed) settings->push_back("model_catalog_json=" + to_json(catalogue));

    Strings argv = {call.program,
                    "exec",
                    "--ephemeral",
                    "--skip-git-repo-check",
                    "--ignore-user-config",
                    "--ignore-rules",
                    "-s",
                    "read-only",
                    "-m",
                    call.model};
    for (const std::string_view feature : split(k_features_off)) {
      if (call.cage == Cage::closed || feature != "shell_tool")
        argv.insert(argv.end(), {"--disable", std::string(feature)});
    }
    for (const std::string& setting : *settings) argv.insert(argv.end(), {"-c", setting});
    argv.emplace_back("-");
    return Process{argv, call.folder};
  }

  [[nodiscard]] Result<std::string> answer_in(std::string_view output) const override {
    return std::string(output);
  }
};

}  // namespace

const Summariser& summariser() {
  static const CodexSummariser instance;
  return instance;
}

}  // namespace belay::codex
