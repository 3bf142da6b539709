// Builds JSON text, the counterpart of json_view.hpp.
#pragma once

#include <concepts>
#include <string>
#include <string_view>

#include "util/json_view.hpp"
#include "util/strings.hpp"

namespace belay {

class JsonWriter;

/// Bytes that are not UTF-8 become U+FFFD. The result is also a valid TOML string.
std::string to_json(std::string_view text);
std::string to_json(const JsonWriter& object);

inline std::string to_json(JsonView value) {
  return value.exists() ? std::string(value.raw()) : "null";
}

template <std::integral Number>
std::string to_json(Number number) {
  if constexpr (std::same_as<Number, bool>) return number ? "true" : "false";
  return std::to_string(number);
}

template <typename Item>
std::string to_json(const std::vector<Item>& items) {
  std::string list;
  for (const Item& item : items) append_part(list, to_json(item), ",");
  return "[" + list + "]";
}

/// An object whose members keep their order.
class JsonWriter {
 public:
  template <typename Value>
  JsonWriter& add(std::string_view key, const Value& value) {
    return add_json(key, to_json(value));
  }
  /// Leaves the member out when the text is empty.
  JsonWriter& add_if_any(std::string_view key, std::string_view text) {
    return text.empty() ? *this : add(key, text);
  }
  JsonWriter& add_json(std::string_view key, std::string_view json);

  [[nodiscard]] bool empty() const { return members_.empty(); }
  [[nodiscard]] std::string text() const { return "{" + members_ + "}"; }

 private:
  std::string members_;
};

/// Adds a key that needs no escapes to an open object. Returns the size that the text had before.
std::size_t begin_member(std::string& json, std::string_view key);

/// Valid JSON text, indented for people.
std::string indented_json(std::string_view json);

}  // namespace belay
