// The files and functions that a record cites, and whether they still are what they were.
#pragma once

#include <functional>
#include <vector>

#include "memory/record.hpp"

namespace belay::memory {

struct Citation {
  /// Relative to the project's top.
  std::string path;
  /// Empty for the file as a whole.
  std::string function;
  /// A fingerprint that ignores white space. Empty if only its presence matters.
  std::string content;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("path", path);
    visit("function", function);
    visit("content", content);
  }
};

using Citations = std::vector<Citation>;

struct SourceFile {
  std::string path;
  std::string text;
};
using Sources = std::vector<SourceFile>;

/// The project's code, up to a bound.
Sources read_sources(const std::string& root);

/// Only what exists now, so that an example or a placeholder can never be missed later.
/// `elsewhere` is asked only for a function that is in none of the cited files.
Citations find_citations(const Record& record, const std::string& root,
                         const std::function<const Sources&()>& elsewhere);

/// "a.py has changed; f() is gone from b.py", or nothing.
std::string describe_changes(const Citations& citations, const std::string& root);

}  // namespace belay::memory
