#include "topics/checklist.hpp"

#include "util/markdown.hpp"
#include "util/saved_text.hpp"

namespace belay {
namespace {

/// Comes with text from a web page, and from keyboards that need Option for a bracket.
constexpr std::string_view k_no_break_space = "\u00a0";

/// `ascii` is what else may be skipped.
std::string_view after_blanks(std::string_view text, std::string_view ascii = " \t") {
  while (!text.empty() && (is_in(text.front(), ascii) || text.starts_with(k_no_break_space)))
    text.remove_prefix(text.starts_with(k_no_break_space) ? k_no_break_space.size() : 1);
  return text;
}

std::optional<ChecklistItem> item_in(std::string_view line) {
  const std::string_view rest = after_blanks(line, ">-*+0123456789.) \t");
  const std::size_t close = rest.find(']');
  if (rest.size() == line.size() || !rest.starts_with('[') || close == std::string_view::npos)
    return std::nullopt;
  const std::string_view box = rest.substr(1, close - 1);
  const std::string_view text = rest.substr(close + 1);
  const std::string_view mark = trim(after_blanks(box));
  const bool done = is_listed(mark, "x X ✓ ✔");
  // Editors and people write marks such as `~`, `/` and `-` for an item that is in progress.
  const bool is_open = mark.empty() || (mark.size() == 1 && !is_alnum(mark.front()));
  if ((!done && !is_open) || text.starts_with('(') || text.starts_with(':')) return std::nullopt;
  return ChecklistItem{box, done, after_blanks(text)};
}

}  // namespace

std::vector<ChecklistItem> checklist_items(std::string_view markdown) {
  std::vector<ChecklistItem> items;
  const std::vector<ByteRange> literals = find_literal_ranges(markdown);
  auto literal = literals.begin();
  for (const std::string_view line : saved_lines(markdown)) {
    const auto item = item_in(trim(line));
    if (!item) continue;
    const std::size_t offset = item->box.data() - markdown.data();
    while (literal != literals.end() && literal->end <= offset) ++literal;
    if (literal == literals.end() || offset < literal->begin) items.push_back(*item);
  }
  return items;
}

std::string with_item_ticked(std::string_view markdown, const ChecklistItem& item,
                             std::string_view suffix) {
  std::string ticked(markdown);
  ticked.insert(item.text.data() + item.text.size() - markdown.data(), suffix);
  return ticked.replace(item.box.data() - markdown.data(), item.box.size(), "x");
}

}  // namespace belay
