#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace belay {

/// A `- [ ] text` line of a Markdown file. The views point into the file's text.
struct ChecklistItem {
  /// What is between the brackets.
  std::string_view box;
  bool done = false;
  std::string_view text;
};

/// Items in code fences and HTML comments do not count.
std::vector<ChecklistItem> checklist_items(std::string_view markdown);

/// `item` is one of this text's, and `suffix` is added to its line.
std::string with_item_ticked(std::string_view markdown, const ChecklistItem& item,
                             std::string_view suffix = "");

}  // namespace belay
