// What the store knows of whether a record still works. It lives in the history's rows, so it
// needs no table of its own, voids no approval, and goes when the record is erased.
#include "memory/admission.hpp"
#include "memory/database.hpp"
#include "memory/rows.hpp"
#include "util/files.hpp"
#include "util/json_record.hpp"
#include "util/paths.hpp"

namespace belay::memory {
namespace {

constexpr double k_success_gain = 0.2;
constexpr double k_failure_factor = 0.7;

struct CitationNote {
  Time time = 0;
  Citations citations;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("time", time);
    visit("citations", citations);
  }
};

/// A global record has a note for each project, since a path means another file in each.
CitationNote latest_note(Database& database, const Record& record) {
  Rows row = database.sql.query(
      "SELECT reason FROM history WHERE record = ? AND what = ? AND actor = ? AND time >= ? "
      "ORDER BY rowid DESC LIMIT 1",
      record.id, k_cited, database.project, record.global ? record.updated : 0);
  return row.next() ? parse_record<CitationNote>(row.text(0)) : CitationNote();
}

}  // namespace

void Database::weigh(Record& record, Evidence evidence, std::string_view reason) {
  if (evidence == Evidence::success) {
    ++record.successes;
    record.strength = std::min(k_max_strength, record.strength + k_success_gain);
    record.last_used = now();
  } else {
    ++record.failures;
    record.strength = std::max(k_min_strength, record.strength * k_failure_factor);
  }
  save_row(sql, scope_of(record), record);
  note_change(record, evidence == Evidence::success ? "succeeded" : "failed", "belay", reason);
}

void Database::note_citations(const Record& record) {
  // A recap tells of the past, and its files are bound to move on.
  if (record.kind == "session" || root.empty()) return;
  const Citations before = latest_note(*this, record).citations;
  Sources known;
  const Citations citations = find_citations(record, root, [&]() -> const Sources& {
    if (caller_ == Store::Caller::command) {
      if (!sources_) sources_ = read_sources(root);
      return *sources_;
    }
    // A hook searches no tree: it looks where the functions were.
    for (const Citation& cited : before) {
      if (std::ranges::none_of(known,
                               [&](const SourceFile& file) { return file.path == cited.path; }))
        known.push_back({cited.path, read_or_empty(path_from(root, cited.path))});
    }
    return known;
  });
  if (citations.empty() && before.empty()) return;
  sql.run("INSERT INTO history VALUES(?, ?, ?, ?, ?, '', '')", record.id, now(), k_cited, project,
          record_json(CitationNote{now(), citations}));
}

void Database::check_citations(Record& record) {
  const CitationNote note = latest_note(*this, record);
  const std::string changes = describe_changes(note.citations, root);
  if (changes.empty()) return;
  record.outdated = fmt::format("May be out of date. Since it was last known to hold ({}): {}.",
                                format_time(note.time), changes);
}

Result<bool> Store::was_dismissed(std::string_view slug) {
  bool is_dismissed = false;
  const auto done = inside_->read([&] {
    const auto record = load_row(inside_->sql, inside_->project, slug);
    is_dismissed =
        record ? record->forgotten
               : inside_->sql.number("SELECT 1 FROM erased_recaps WHERE fingerprint = ?",
                                     fingerprint(inside_->project + std::string(slug))) != 0;
  });
  return done.map([&] { return is_dismissed; });
}

Result<bool> Store::count_attempt(std::string_view slug, Evidence evidence, std::string_view id) {
  bool is_new = false;
  const auto done = inside_->write([&]() -> Result<> {
    auto record = inside_->require(slug);
    if (!record) return pass_on(record);
    const std::string reason = fmt::format("attempt {}", id);
    is_new = inside_->sql.number("SELECT 1 FROM history WHERE record = ? AND reason = ?",
                                 record->id, reason) == 0;
    if (is_new) inside_->weigh(*record, evidence, reason);
    return {};
  });
  return done.map([&] { return is_new; });
}

}  // namespace belay::memory
