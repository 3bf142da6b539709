// A parameter has one type in all tools, so its name gives both its schema and its check.
#include "mcp/tools.hpp"

namespace belay::mcp {
namespace {

std::string_view type_of(std::string_view name) {
  if (is_listed(name, "limit ttl_days")) return "integer";
  if (is_listed(name, "tags topics")) return "array";
  if (is_listed(name, "include_history check_conflicts auto_reinforce pinned")) return "boolean";
  return "string";
}

Views choices_of(std::string_view name) {
  if (name == "outcome") return split("success partial failure");
  if (name == "evidence")
    return split("self_report test_passed diff_accepted user_confirmed failure");
  return {};
}

Views parameters_of(const Tool& tool) {
  Views names = split(tool.required);
  for (const std::string_view name : split(tool.optional)) names.push_back(name);
  return names;
}

JsonWriter schema_of(std::string_view name) {
  JsonWriter schema;
  schema.add("type", type_of(name));
  if (type_of(name) == "array") schema.add_json("items", R"({"type":"string"})");
  if (const Views choices = choices_of(name); !choices.empty()) schema.add("enum", choices);
  return schema;
}

bool has_type(JsonView value, std::string_view type) {
  if (type == "integer") return value.integer().has_value();
  if (type == "boolean") return value.is_true() || value.raw() == "false";
  if (type == "string") return value.is_string();
  const std::vector<JsonView> items = value.items();
  return value.is_array() &&
         std::all_of(items.begin(), items.end(), [](JsonView item) { return item.is_string(); });
}

}  // namespace

const Tool* find_tool(std::string_view name) {
  for (const Tool& tool : all_tools()) {
    if (tool.name == name) return &tool;
  }
  return nullptr;
}

std::vector<JsonWriter> definitions() {
  std::vector<JsonWriter> tools;
  for (const Tool& tool : all_tools()) {
    JsonWriter properties;
    for (const std::string_view name : parameters_of(tool)) properties.add(name, schema_of(name));
    JsonWriter schema = JsonWriter().add("type", "object").add("properties", properties);
    if (!tool.required.empty()) schema.add("required", split(tool.required));
    // History keeps what a write replaces, so none is destructive. Codex then asks nothing.
    tools.emplace_back()
        .add("name", tool.name)
        .add("description", tool.description)
        .add("inputSchema", schema)
        .add_json("annotations", tool.read_only
                                     ? R"({"readOnlyHint":true,"openWorldHint":false})"
                                     : R"({"destructiveHint":false,"openWorldHint":false})");
  }
  return tools;
}

Result<> check_arguments(const Tool& tool, const JsonObject& arguments) {
  const Views names = parameters_of(tool);
  for (const auto& [key, value] : arguments.members()) {
    const std::string name = key.text();
    if (!is_in(name, names)) return fail("{} takes only {}", tool.name, join(names, ", "));
    if (!value.exists()) continue;
    if (!has_type(value, type_of(name))) return fail("{} must be {}", name, schema_of(name).text());
    if (const Views choices = choices_of(name); !choices.empty() && !is_in(value.text(), choices)) {
      return fail("{} is one of {}", name, join(choices, ", "));
    }
  }
  for (const std::string_view name : split(tool.required)) {
    if (trim(arguments[name].text()).empty()) return fail("{} needs {}", tool.name, name);
  }
  return {};
}

}  // namespace belay::mcp
