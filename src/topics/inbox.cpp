#include "topics/inbox.hpp"

#include "state/locations.hpp"
#include "state/redact.hpp"
#include "topics/checklist.hpp"
#include "topics/scoring.hpp"
#include "util/file.hpp"
#include "util/files.hpp"
#include "util/paths.hpp"
#include "util/saved_text.hpp"

namespace belay {
namespace {

constexpr std::size_t k_max_inbox_bytes = 16 * k_mebibyte;
constexpr std::size_t k_max_idea_bytes = 10'000;

Result<> require_utf8(const std::string& path, std::string_view start) {
  if (start.find('\0') == std::string_view::npos) return {};
  return fail("{} is not UTF-8 text (UTF-16, perhaps). Save it as UTF-8", path);
}

Result<File> lock_inbox(const std::string& path) {
  auto file = File::lock(path, is_within(path, data_folder()) ? 0600 : 0666);
  if (!file) return file;
  if (auto text = require_utf8(path, file->read_at(0, 256)); !text) return pass_on(text);
  return file;
}

}  // namespace

Result<std::vector<InboxItem>> read_inbox(const std::string& path) {
  auto file = read_file(path, k_max_inbox_bytes);
  if (!file) return pass_on(file);
  const std::string text = std::move(*file).value_or("");
  if (auto readable = require_utf8(path, text); !readable) return pass_on(readable);
  std::vector<InboxItem> items;
  for (const ChecklistItem& item : checklist_items(text)) {
    items.push_back({items.size() + 1, item.done, std::string(item.text)});
  }
  return items;
}

ParkIdea describe_idea(std::string_view idea, const Config& config, const Project& project,
                       std::string_view session_profile, std::string_view last_edited) {
  ParkIdea parked{.idea = std::string(idea), .tag = std::string(session_profile)};
  const std::vector<Match> matches = TopicScorer(config.profiles, project, idea).ranking();
  if (!matches.empty() && matches[0].score > (matches.size() > 1 ? matches[1].score : 0)) {
    parked.tag = matches[0].profile->name;
  }
  if (!session_profile.empty() && parked.tag != session_profile) {
    parked.where = fmt::format("from [{}]", session_profile);
  }
  if (parked.tag.empty()) parked.tag = "general";
  if (const std::string branch = current_branch(project); !branch.empty()) {
    append_part(parked.where, "branch " + branch, ", ");
  }
  if (!last_edited.empty()) {
    append_part(parked.where, "last edit " + relative_to(last_edited, project.root), ", ");
  }
  return parked;
}

Result<> park_idea(const std::string& path, const ParkIdea& idea) {
  if (idea.idea.size() > k_max_idea_bytes) {
    return fail("an idea can have {} bytes at most, and this has {}", k_max_idea_bytes,
                idea.idea.size());
  }
  std::string line =
      fmt::format("- [ ] {} [{}] {}", format_time(now()), idea.tag, redact(idea.idea));
  if (!idea.where.empty()) line += " (" + idea.where + ")";

  auto file = lock_inbox(path);
  if (!file) return pass_on(file);
  const std::string newline(line_end_of(file->read_at(0, 4096)));
  std::string lead;
  if (file->size() == 0) {
    lead = "# Inbox\n\n";
  } else if (!contains("\r\n", file->read_at(file->size() - 1, 1))) {
    lead = newline;
  }
  return file->append(lead + one_line(line) + newline);
}

Result<InboxItem> finish_inbox_item(const std::string& path, std::size_t number,
                                    std::string_view link) {
  if (!exists(path)) return fail("the inbox is empty");
  const auto file = lock_inbox(path);
  if (!file) return pass_on(file);
  const auto text = file->read_all(k_max_inbox_bytes);
  if (!text) return pass_on(text);
  const std::vector<ChecklistItem> items = checklist_items(*text);
  if (number < 1 || number > items.size()) {
    return fail("the inbox has no item {}. `belay inbox list` shows the numbers", number);
  }
  const ChecklistItem& item = items[number - 1];
  if (item.done)
    return fail("item {} is already done. `belay inbox list` shows the open ones", number);

  const std::string suffix = link.empty() ? "" : " → " + one_line(redact(link));
  InboxItem finished{number, true, std::string(item.text) + suffix};
  return write_atomically(path, with_item_ticked(*text, item, suffix)).map([&] {
    return finished;
  });
}

std::string inbox_task(const std::string& path) {
  return fmt::format(
      "Work through the open items of the inbox ({}) from the top, one at a time. "
      "`belay inbox list` shows them with their numbers. Ask me before you start on an unclear "
      "one. When one is finished, run `belay inbox done N --link URL`, with its commit, pull "
      "request or issue as the link.",
      path);
}

}  // namespace belay
