#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace belay::lint {

struct Finding {
  std::string file;
  /// 0 if the tool names no line of the file.
  std::int64_t line = 0;
  std::string message;
  /// A fingerprint of that line's text, which tells equal findings apart wherever they move.
  std::string source;
  /// An edit brought it.
  bool is_introduced = false;
  bool is_untold = false;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("file", file);
    visit("line", line);
    visit("message", message);
    visit("source", source);
    visit("is_introduced", is_introduced);
    visit("is_untold", is_untold);
  }
};

using Findings = std::vector<Finding>;

}  // namespace belay::lint
