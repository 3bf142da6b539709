#include "util/json_writer.hpp"

#include <nlohmann/json.hpp>

namespace belay {

std::string to_json(std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::all_of(text.begin(), text.end(), is_plain)) {
    return std::string("\"").append(text).append("\"");
  }
  using Json = nlohmann::ordered_json;
  return replace_all(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace), "\x7F",
                     "\\u007f");
}

std::string to_json(const JsonWriter& object) {
  return object.text();
}

JsonWriter& JsonWriter::add_json(std::string_view key, std::string_view json) {
  append_part(members_, to_json(key), ",");
  members_.append(":").append(json);
  return *this;
}

std::size_t begin_member(std::string& json, std::string_view key) {
  const std::size_t size = json.size();
  json.append(json.back() == '{' ? "\"" : ",\"").append(key).append("\":");
  return size;
}

std::string indented_json(std::string_view json) {
  return nlohmann::ordered_json::parse(json).dump(2);
}

}  // namespace belay
