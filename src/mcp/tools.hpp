// The memory's tools, under the names and parameters that skillmem gave them.
#pragma once

#include <span>

#include "memory/store.hpp"
#include "util/json_writer.hpp"

namespace belay::mcp {

struct Call {
  memory::Store& store;
  /// Already checked against the tool's parameters.
  const JsonObject& arguments;
  memory::Actor actor;
  std::string session;
};

struct Tool {
  std::string_view name;
  std::string_view description;
  /// Both are space-separated.
  std::string_view required;
  std::string_view optional;
  bool read_only = false;
  /// Text and error alike go to the model.
  Result<std::string> (*run)(const Call&) = nullptr;
};

std::span<const Tool> all_tools();
const Tool* find_tool(std::string_view name);

/// For `tools/list`.
std::vector<JsonWriter> definitions();
Result<> check_arguments(const Tool& tool, const JsonObject& arguments);

}  // namespace belay::mcp
