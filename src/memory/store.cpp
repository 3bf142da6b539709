// The store's readers.
#include "memory/store.hpp"

#include "memory/database.hpp"
#include "memory/fusion.hpp"
#include "memory/relevance.hpp"
#include "memory/rows.hpp"
#include "memory/scope.hpp"
#include "memory/vector_upkeep.hpp"
#include "state/installed_model.hpp"

namespace belay::memory {
namespace {

bool passes(const Record& record, const Filter& filter) {
  const bool awaits_review = record.trusted ? record.has_proposal : record.kind != "session";
  return (filter.kinds.empty() || is_listed(record.kind, filter.kinds)) &&
         (record.trusted || !filter.only_trusted) &&
         (awaits_review || !filter.only_awaiting_review) &&
         (record.forgotten ? filter.with_forgotten : filter.with_archived || !is_archived(record));
}

std::optional<Record> load_visible(Database& database, std::int64_t id, const Filter& filter) {
  Rows row =
      database.sql.query(select_records("id = ? AND +scope IN (?, '')"), id, database.project);
  if (!row.next()) return std::nullopt;
  Record record = record_from(row);
  if (!passes(record, filter) || (!record.forgotten && database.is_hidden(record))) return {};
  return record;
}

/// Finds the ids, newest first, in an index: a hook must not read every record to list a few.
std::string listing_query(const Filter& filter) {
  std::string kinds;
  for (const std::string_view kind : split(k_kinds)) {
    if (filter.kinds.empty() || is_listed(kind, filter.kinds)) {
      append_part(kinds, fmt::format("'{}'", kind), ",");
    }
  }
  return fmt::format(
      "SELECT id FROM records INDEXED BY {} scope IN (?, '') AND forgotten IN (0, 1) AND kind IN "
      "({}) ORDER BY updated DESC, id DESC",
      filter.only_trusted ? "approved WHERE trusted AND" : "by_kind WHERE", kinds);
}

std::vector<Hit> checked(Database& database, std::vector<Hit> hits) {
  for (Hit& hit : hits) database.check_citations(hit.record);
  return hits;
}

std::vector<std::int64_t> ids_of_kinds(Database& database, std::string_view kinds) {
  std::vector<std::int64_t> ids;
  for (const std::string_view kind : split(kinds)) {
    for (Rows rows =
             database.sql.query("SELECT id FROM records INDEXED BY by_kind WHERE scope IN (?, '') "
                                "AND forgotten IN (0, 1) AND kind = ?",
                                database.project, kind);
         rows.next();) {
      ids.push_back(rows.integer(0));
    }
  }
  return ids;
}

/// What `work` returns, or an empty value if nothing was ever stored.
template <typename Work>
auto read_value(Database& database, const Work& work) -> Result<decltype(work())> {
  decltype(work()) value{};
  if (auto done = database.read([&] { value = work(); }); !done) return pass_on(done);
  return value;
}

}  // namespace

Store::Store(std::unique_ptr<Inside> inside) : inside_(std::move(inside)) {}
Store::Store(Store&& other) noexcept = default;
Store::~Store() = default;

Result<Store> Store::open(const Project& project, Caller caller) {
  if (project.id.empty()) return fail("the memory needs a project. Run this in a project's folder");
  auto inside = std::make_unique<Inside>(scope_of(project), caller);
  inside->root = project.root;
  return Store(std::move(inside));
}

Result<std::optional<Record>> Store::get(std::string_view slug) {
  return read_value(*inside_, [&] {
    auto record = inside_->find(slug);
    if (record && record->forgotten) record.reset();
    if (record) inside_->check_citations(*record);
    return record;
  });
}

Result<std::vector<Record>> Store::list(const Filter& filter) {
  return read_value(*inside_, [&] {
    std::vector<Record> records;
    Rows ids = inside_->sql.query(listing_query(filter), inside_->project);
    while (records.size() < filter.limit && ids.next()) {
      if (auto record = load_visible(*inside_, ids.integer(0), filter)) {
        if (filter.only_awaiting_review) inside_->check_citations(*record);
        records.push_back(std::move(*record));
      }
    }
    return records;
  });
}

Result<std::vector<Hit>> Store::search(std::string_view query, const Filter& filter) {
  // A writer searches only for duplicates, which share their words.
  const auto model =
      inside_->is_writing() || inside_->is_for_hook() ? std::nullopt : installed_model();
  // Records that cannot be embedded now are still found by their words.
  if (model) std::ignore = refresh_vectors(*inside_);
  return read_value(*inside_, [&] {
    inside_->index.flush();
    IndexReader index(inside_->sql, inside_->project);
    if (!filter.kinds.empty()) index.admit_only(ids_of_kinds(*inside_, filter.kinds));
    const auto source = [&](std::int64_t id) { return load_visible(*inside_, id, filter); };
    if (!model) return checked(*inside_, best_matches(index, query, filter, source));
    const Meaning meaning(*model, inside_->project, query);
    return checked(*inside_, best_fused_matches(index, meaning, query, filter, source));
  });
}

Result<std::vector<Hit>> Store::recall(std::string_view text, Cue cue, std::size_t limit) {
  return read_value(*inside_, [&] {
    inside_->index.flush();
    IndexReader index(inside_->sql, inside_->project);
    const auto source = [&](std::int64_t id) { return load_visible(*inside_, id, {}); };
    const auto model = cue == Cue::prompt ? installed_model() : std::nullopt;
    if (!model) return checked(*inside_, sure_matches(index, text, cue, limit, source, nullptr));
    const Meaning meaning(*model, inside_->project, text);
    return checked(*inside_, sure_matches(index, text, cue, limit, source, &meaning));
  });
}

Result<std::vector<Change>> Store::history(std::string_view slug) {
  return read_value(*inside_, [&] {
    std::vector<Change> changes;
    const auto record = inside_->find(slug);
    if (!record) return changes;
    for (Rows rows = inside_->sql.query("SELECT * FROM history WHERE record = ? ORDER BY rowid",
                                        record->id);
         rows.next();) {
      const auto text = [&](int column) { return std::string(rows.text(column)); };
      if (rows.text(2) == k_cited) continue;
      changes.push_back({rows.integer(1), text(2), text(3), text(4), text(5), text(6)});
    }
    return changes;
  });
}

Result<std::optional<Record>> Store::proposal(std::string_view slug) {
  return read_value(*inside_, [&] {
    const auto record = inside_->find(slug);
    return record ? load_proposal(inside_->sql, *record) : std::nullopt;
  });
}

Result<bool> Store::needs_reindex() {
  return read_value(*inside_, [&] { return !inside_->index.is_current(); });
}

}  // namespace belay::memory
