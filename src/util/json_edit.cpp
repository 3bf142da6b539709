#include "util/json_edit.hpp"

#include <nlohmann/json.hpp>

#include "util/json_writer.hpp"
#include "util/saved_text.hpp"

namespace belay {
namespace {

std::string position_in(std::string_view text, std::size_t offset) {
  const std::string before = with_line_feeds(text.substr(0, offset));
  return fmt::format("line {}, column {}", std::count(before.begin(), before.end(), '\n') + 1,
                     count_characters(before.substr(before.rfind('\n') + 1)) + 1);
}

bool spans_lines(std::string_view text) {
  return text.find_first_of("\r\n") != std::string_view::npos;
}

/// The library's reason, without its own position and the text it quotes, which may be a secret.
std::string_view reason_of(std::string_view message) {
  const std::size_t dash = message.find(" - ");
  if (dash != std::string_view::npos) message.remove_prefix(dash + 3);
  return message.substr(0, message.find("; last read"));
}

/// An array's items, or an object's members from key to value.
Views elements_of(JsonView container) {
  Views elements;
  for (const JsonView item : container.items()) elements.push_back(item.raw());
  const JsonObject object = container.object();
  for (const auto& [key, value] : object.members()) {
    elements.emplace_back(key.raw().data(), value.raw().data() + value.raw().size());
  }
  return elements;
}

}  // namespace

Result<JsonEditor> JsonEditor::parse(std::string text) {
  if (trim(without_bom(text)).empty()) text += fmt::format("{{}}{}", line_end_of(text));
  if (JsonObject(text).fault() == JsonFault::too_deep) {
    return fail("line 1, column 1: nested more than {} deep", k_max_json_depth);
  }
  // The library takes a NUL for the end of the text.
  if (const std::size_t nul = text.find('\0'); nul != std::string::npos) {
    return fail("{}: a NUL byte, as in UTF-16 where UTF-8 is needed", position_in(text, nul));
  }
  try {
    std::ignore = nlohmann::ordered_json::parse(text);
  } catch (const nlohmann::json::parse_error& error) {
    return fail("{}: not strict JSON ({})", position_in(text, error.byte - 1),
                reason_of(error.what()));
  } catch (const nlohmann::json::out_of_range&) {
    return fail("line 1, column 1: a number in the file is too large");
  }
  return JsonEditor(std::move(text));
}

JsonEditor::JsonEditor(std::string text) : text_(std::move(text)) {
  const Views elements = elements_of(root());
  if (!elements.empty() && !spans_lines(root().raw())) return;
  newline_ = line_end_of(text_);
  if (!elements.empty()) indent_ = line_break_at(elements.back()).substr(newline_.size());
  if (indent_.empty()) indent_ = "  ";
}

JsonView JsonEditor::root() const {
  return JsonView(trim(without_bom(text_)));
}

std::string JsonEditor::position_of(JsonView value) const {
  return position_in(text_, offset_of(value.raw()));
}

void JsonEditor::set(JsonView object, std::string_view key, std::string_view json) {
  if (const JsonView old = object[key]; !old.raw().empty()) return replace(old, json);
  add_element(object, to_json(key) + (newline_.empty() ? ":" : ": "), json);
}

void JsonEditor::append(JsonView array, std::string_view json) {
  add_element(array, "", json);
}

void JsonEditor::replace(JsonView value, std::string_view json) {
  const std::string_view old = value.raw();
  const std::string line_break = spans_lines(old) ? line_break_at(old) : "";
  text_.replace(offset_of(old), old.size(), laid_out(json, line_break));
}

void JsonEditor::remove(JsonView container, JsonView value) {
  const Views elements = elements_of(container);
  const auto found = std::find_if(elements.begin(), elements.end(), [&](std::string_view element) {
    return end_of(element) == end_of(value.raw());
  });
  if (found == elements.end()) return;
  const auto erase = [&](std::size_t from, std::size_t to) { text_.erase(from, to - from); };
  if (elements.size() == 1) {
    erase(offset_of(container.raw()) + 1, end_of(container.raw()) - 1);
  } else if (found == elements.begin()) {
    erase(offset_of(*found), offset_of(*std::next(found)));
  } else {
    erase(end_of(*std::prev(found)), end_of(*found));
  }
}

void JsonEditor::add_element(JsonView container, std::string_view label, std::string_view json) {
  const std::string_view whole = container.raw();
  const Views elements = elements_of(container);
  if (elements.empty()) {
    const std::string outer = line_break_at(whole);
    const std::string inner = outer + indent_;
    text_.replace(offset_of(whole) + 1, whole.size() - 2,
                  fmt::format("{}{}{}{}", inner, label, laid_out(json, inner), outer));
    return;
  }
  const std::string_view last = elements.back();
  const std::size_t gap_start = text_.find_last_not_of(" \t\r\n", offset_of(last) - 1) + 1;
  const std::string gap = text_.substr(gap_start, offset_of(last) - gap_start);
  const std::string line_break = spans_lines(gap) ? line_break_at(last) : "";
  text_.insert(end_of(last), fmt::format(",{}{}{}", line_break.empty() ? gap : line_break, label,
                                         laid_out(json, line_break)));
}

/// What starts a new line that is indented like the one where `part` starts.
std::string JsonEditor::line_break_at(std::string_view part) const {
  if (newline_.empty()) return "";
  const std::size_t start = text_.find_last_of("\r\n", offset_of(part)) + 1;
  return newline_ + text_.substr(start, text_.find_first_not_of(" \t", start) - start);
}

std::string JsonEditor::laid_out(std::string_view json, std::string_view line_break) const {
  if (line_break.empty()) return std::string(json);
  // Strings hold tabs and line ends only as escapes, so these are all layout.
  const std::string with_tabs = nlohmann::ordered_json::parse(json).dump(1, '\t');
  return replace_all(replace_all(with_tabs, "\t", indent_), "\n", line_break);
}

}  // namespace belay
