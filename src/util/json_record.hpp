// Stores plain structs as JSON. A struct lists its members once:
//
//   template <typename Visit> void fields(Visit&& visit) { visit("name", name); ... }
//
// Members at their zero value are not written and unknown ones are not read, so a record stays
// small and a new member needs no migration. Hence every default must be the zero value.
#pragma once

#include <type_traits>

#include "util/json_view.hpp"
#include "util/json_writer.hpp"

namespace belay {

template <typename T>
concept Record = requires(T& record) { record.fields([](std::string_view, auto&) {}); };

template <typename T>
bool is_plainly_zero(const T& value) {
  if constexpr (Record<T>) {
    return false;
  } else if constexpr (std::is_scalar_v<T>) {
    return value == T{};
  } else {
    return value.empty();
  }
}

template <typename T>
void append_record(std::string& json, const T& value) {
  if constexpr (Record<T>) {
    json += '{';
    // `fields` serves reading too, so it cannot be const. Nothing is changed here.
    const_cast<T&>(value).fields([&](std::string_view key, const auto& member) {
      if (is_plainly_zero(member)) return;
      const std::size_t start = begin_member(json, key);
      append_record(json, member);
      if (json.ends_with(":{}")) json.resize(start);
    });
    json += '}';
  } else if constexpr (std::is_enum_v<T>) {
    json += to_json(static_cast<int>(value));
  } else if constexpr (std::is_integral_v<T> || std::same_as<T, std::string>) {
    json += to_json(value);
  } else {
    json += '[';
    for (const auto& item : value) {
      if (json.back() != '[') json += ',';
      append_record(json, item);
    }
    json += ']';
  }
}

template <typename T>
std::string record_json(const T& value) {
  std::string json;
  append_record(json, value);
  return json;
}

template <Record T>
void read_record(const JsonObject& object, T& record);

template <typename T>
void read_record(JsonView json, T& value) {
  if constexpr (Record<T>) {
    read_record(json.object(), value);
  } else if constexpr (std::same_as<T, bool>) {
    value = json.is_true();
  } else if constexpr (std::is_enum_v<T> || std::is_integral_v<T>) {
    value = static_cast<T>(json.integer().value_or(0));
  } else if constexpr (std::same_as<T, std::string>) {
    value = json.text();
  } else {
    for (const JsonView item : json.items()) read_record(item, value.emplace_back());
  }
}

template <Record T>
void read_record(const JsonObject& object, T& record) {
  record.fields([&](std::string_view key, auto& member) {
    if (const JsonView json = object[key]; json.exists()) read_record(json, member);
  });
}

/// What cannot be read stays at its default.
template <Record T>
T parse_record(std::string_view json) {
  T record;
  read_record(JsonObject(json), record);
  return record;
}

}  // namespace belay
