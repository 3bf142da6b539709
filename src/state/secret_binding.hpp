// Parses the syntax that binds a value to a name, in configuration formats, code and commands.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace belay {

enum class BindingSyntax : std::uint8_t {
  /// `name=value`, `<name>value</name>`, `name: x` followed by `value: y`
  literal,
  /// `name = value`, `name: value`, `| name | value |`: an unquoted value may be code or prose.
  spaced,
  /// `--name value`, `ENV NAME value`, `name "value"`
  argument,
  /// `set("name", "value")`, `name("value")`, `name || "value"`: the value may be another name.
  call,
};

struct Binding {
  BindingSyntax syntax = BindingSyntax::literal;
  std::string_view value;
  bool is_quoted = false;
  /// The rest of the line, with a bounded size.
  std::string_view suffix;
};

/// Returns the value bound to `name`, which is a substring of `text`.
std::optional<Binding> parse_binding(std::string_view text, std::string_view name);

/// Reads the quoted or unquoted value at the start of `text`.
Binding parse_value(std::string_view text, BindingSyntax syntax);

/// A value is read up to this size. A caller that needs the remainder extends it.
inline constexpr std::size_t k_max_value_bytes = 256;

}  // namespace belay
