#pragma once

#include <re2/re2.h>

#include "hosts/inventory.hpp"

namespace belay::audit {

struct Line {
  std::int64_t number = 0;
  std::string text;
};

struct Document {
  /// Nothing if there is no such file, or if it cannot be read, which is reported.
  static std::optional<Document> open(const std::string& path, Flaws& flaws);

  [[nodiscard]] Place place_of(const Line& line) const { return {path, line.number}; }

  std::string path;
  /// Without a BOM, and with LF for every line end.
  std::string text;
  /// The lines outside code fences and comments, without the marks of bold text.
  std::vector<Line> prose;
};

/// The first group of each match.
Strings find_all(const std::string& text, const RE2& pattern);

std::string without_code_spans(std::string text);
/// The files that `[text](target)` names, without their anchors.
Strings linked_files(const std::string& line);
/// A word of a sentence without the brackets, quotes and punctuation around it.
std::string_view bare_word(std::string_view word);

}  // namespace belay::audit
