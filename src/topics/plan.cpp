#include "topics/plan.hpp"

#include "topics/checklist.hpp"
#include "util/file.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"

namespace belay {

std::string plan_file(const Project& project, const Loop& loop) {
  std::string here = path_from(project.root, loop.plan);
  return exists(here) ? here : path_from(project.main_root, loop.plan);
}

Result<Strings> open_plan_items(const std::string& path) {
  const auto text = read_file(path);
  if (!text) return pass_on(text);
  if (!*text) return fail("there is no plan {}", path);
  const std::vector<ChecklistItem> items = checklist_items(**text);
  if (items.empty())
    return fail("{} has no checklist. It needs UTF-8 lines such as `- [ ] first step`", path);
  Strings open;
  for (const ChecklistItem& item : items) {
    if (!item.done) open.emplace_back(item.text);
  }
  return open;
}

Strings remaining_items(const std::string& path, const Strings& pending) {
  const std::string text = read_or_empty(path);
  std::vector<ChecklistItem> items = checklist_items(text);
  if (items.empty()) return {pending.begin() + 1, pending.end()};
  // From the end, so that of several items with one text the later ones are those still to do.
  std::reverse(items.begin(), items.end());
  Strings unseen = pending;
  const auto take_unseen = [&](const ChecklistItem& item) {
    const auto known = std::find(unseen.begin(), unseen.end(), item.text);
    if (known == unseen.end()) return false;
    unseen.erase(known);
    return true;
  };
  // A ticked item is pending only if no open item accounts for that text.
  for (const ChecklistItem& item : items) {
    if (!item.done) take_unseen(item);
  }
  Strings remaining;
  for (const ChecklistItem& item : items) {
    if (!item.done || take_unseen(item)) remaining.emplace(remaining.begin(), item.text);
  }
  if (const auto passed = std::find(remaining.begin(), remaining.end(), pending.front());
      passed != remaining.end()) {
    remaining.erase(passed);
  }
  return remaining;
}

Result<> tick_plan_item(const std::string& path, std::string_view text) {
  if (!exists(path)) return fail("the plan {} is gone", path);
  const auto file = File::lock(path);
  if (!file) return pass_on(file);
  const auto plan = file->read_all(k_mebibyte);
  if (!plan) return pass_on(plan);
  for (const ChecklistItem& item : checklist_items(*plan)) {
    if (!item.done && item.text == text)
      return write_atomically(path, with_item_ticked(*plan, item));
  }
  return {};
}

}  // namespace belay
