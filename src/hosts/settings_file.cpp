#include "hosts/settings_file.hpp"

#include "util/files.hpp"

namespace belay {
namespace {

/// Of a text that starts with "line 3, column 14".
std::int64_t line_in(std::string_view position) {
  return to_integer(split(position, " ,").at(1)).value_or(1);
}

}  // namespace

std::optional<SettingsFile> SettingsFile::open(const std::string& path, Flaws& flaws) {
  const auto text = read_file(path);
  if (!text) {
    flaws.push_back({{path}, Severity::warning, text.error().message, "Make it a readable file."});
  }
  if (!text || !*text) return std::nullopt;
  auto json = JsonEditor::parse(**text);
  if (!json) {
    const std::string& why = json.error().message;
    flaws.push_back({{path, line_in(why)},
                     Severity::error,
                     "the whole file is ignored: " + why.substr(why.find(": ") + 2),
                     "Write strict JSON in UTF-8, with no comments and no trailing commas."});
    return std::nullopt;
  }
  if (json->root().is_object()) return SettingsFile{path, std::move(*json)};
  flaws.push_back({{path},
                   Severity::error,
                   "the whole file is ignored: it is not a JSON object",
                   R"(Write {"hooks": {...}}.)"});
  return std::nullopt;
}

Place SettingsFile::place_of(JsonView value) const {
  return {path, line_in(json.position_of(value))};
}

}  // namespace belay
