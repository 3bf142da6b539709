#include "state/journal.hpp"

#include "state/locations.hpp"
#include "state/redact.hpp"
#include "state/stored_record.hpp"
#include "util/line_scan.hpp"

namespace belay {
namespace {

constexpr std::int64_t k_max_journal_bytes = 2 * k_mebibyte;
constexpr std::size_t k_max_text_bytes = 1000;

std::string journal_file() {
  return state_folder() + "/journal.jsonl";
}

}  // namespace

Result<> append_to_journal(JournalEntry entry) {
  entry.reason = redacted_excerpt(entry.reason, k_max_text_bytes);
  entry.way_out = redacted_excerpt(entry.way_out, k_max_text_bytes);
  entry.session = shorten(entry.session, 100);
  entry.event = shorten(entry.event, 100);
  std::string line = stored_text(entry) + "\n";

  auto file = File::lock(journal_file());
  if (!file) return pass_on(file);
  // A line that was cut off must not take this one with it.
  if (file->size() > 0 && file->read_at(file->size() - 1, 1) != "\n") line.insert(0, "\n");
  if (file->size() < k_max_journal_bytes) return file->append(line);
  const std::string newer =
      file->read_at(file->size() - k_max_journal_bytes / 2, k_max_journal_bytes / 2);
  return write_atomically(journal_file(), newer.substr(newer.find('\n') + 1) + line);
}

std::vector<JournalEntry> latest_journal_entries(std::string_view project, std::size_t limit) {
  std::vector<JournalEntry> entries;
  const auto file = File::open_to_read(journal_file());
  if (!file || !*file || limit == 0) return entries;
  scan_lines_backward(**file, [&](std::string_view line) {
    auto entry = parse_stored<JournalEntry>(line);
    if (entry && (entry->project.empty() || entry->project == project)) {
      entries.push_back(std::move(*entry));
    }
    return entries.size() == limit;
  });
  return entries;
}

}  // namespace belay
