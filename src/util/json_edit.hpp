// Changes JSON text in place, so that every byte outside the change stays as its owner wrote it.
#pragma once

#include <string>
#include <string_view>

#include "util/json_view.hpp"
#include "util/result.hpp"

namespace belay {

/// Views given to it must point into its own text, and every change ends the life of all of them.
/// New values are given as JSON text and take on the document's indentation and line ends.
class JsonEditor {
 public:
  /// Strict JSON, with or without a BOM. Blank text is an empty object. The error starts with the
  /// line and column.
  static Result<JsonEditor> parse(std::string text);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] JsonView root() const;
  /// "line 3, column 14".
  [[nodiscard]] std::string position_of(JsonView value) const;

  /// Replaces the member's value, or adds the member after the others.
  void set(JsonView object, std::string_view key, std::string_view json);
  void append(JsonView array, std::string_view json);
  void replace(JsonView value, std::string_view json);
  /// Removes an array's item, or the object's member that has this value.
  void remove(JsonView container, JsonView value);

 private:
  explicit JsonEditor(std::string text);

  void add_element(JsonView container, std::string_view label, std::string_view json);
  [[nodiscard]] std::size_t offset_of(std::string_view part) const {
    return part.data() - text_.data();
  }
  [[nodiscard]] std::size_t end_of(std::string_view part) const {
    return offset_of(part) + part.size();
  }
  [[nodiscard]] std::string line_break_at(std::string_view part) const;
  [[nodiscard]] std::string laid_out(std::string_view json, std::string_view line_break) const;

  std::string text_;
  /// Both empty in a document that is written on one line.
  std::string newline_;
  std::string indent_;
};

}  // namespace belay
