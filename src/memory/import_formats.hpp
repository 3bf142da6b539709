// Each format is read into named fields, and one function makes a record of them.
#pragma once

#include <map>

#include "memory/import.hpp"

namespace belay::memory {

struct Fields {
  std::map<std::string, std::string, std::less<>> values;
  Strings tags;

  /// The first of the space-separated names that has a value.
  [[nodiscard]] std::string first_of(std::string_view names) const;
};

/// Knows belay's, skillmem's and Claude Code's names. Approval is none of them.
Record record_from_fields(const Fields& fields);

/// Of Markdown with LF line ends. Those under `metadata` count as if they stood at the top. The
/// error starts with the line.
Result<Fields> read_front_matter(std::string_view text);

void read_json_lines(std::string_view text, const std::string& file, Source& source);
/// `name` is the file's path within what is imported, and the slug if the text gives none.
void read_markdown(std::string_view text, const std::string& file, std::string_view name,
                   Source& source);
Result<Source> read_skillmem(const std::string& path);

}  // namespace belay::memory
