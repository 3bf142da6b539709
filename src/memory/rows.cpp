#include "memory/rows.hpp"

#include <tuple>

namespace belay::memory {
namespace {

// Every process parses this on opening, so it is kept short. The body comes last, so that reading
// another column never walks it.
constexpr const char* k_tables = R"(
CREATE TABLE records(scope, id INTEGER PRIMARY KEY, slug, origin, author, session, profile, branch,
  progress, created, updated, last_used, pinned, successes, failures, strength, trusted, forgotten,
  has_proposal, kind, expires, matcher, action, tags, title, body, UNIQUE(scope, slug));
CREATE INDEX by_kind ON records(scope, forgotten, kind, updated);
CREATE INDEX approved ON records(scope) WHERE trusted;
CREATE TABLE proposals(id INTEGER PRIMARY KEY, kind, expires, matcher, action, tags, title, body);
CREATE TABLE history(record, time, what, actor, reason, title, body);
CREATE INDEX by_record ON history(record);
CREATE TABLE erased_recaps(fingerprint);
)";

constexpr int k_first_text_column = 19;

void read_text(const Rows& row, int column, Record& record) {
  record.kind = row.text(column++);
  record.expires = row.integer(column++);
  record.match = row.text(column++);
  record.action = row.text(column++);
  const Views tags = split(row.text(column++), "\n");
  record.tags.assign(tags.begin(), tags.end());
  record.title = row.text(column++);
  record.body = row.text(column);
}

auto text_of(auto& record) {
  return std::tie(record.kind, record.expires, record.match, record.action, record.tags,
                  record.title, record.body);
}

}  // namespace

void create_record_tables(Sqlite& database) {
  database.run_script(k_tables);
}

std::string select_records(std::string_view condition) {
  return fmt::format("SELECT * FROM records WHERE {}", condition);
}

Record record_from(const Rows& row) {
  Record record;
  int column = 0;
  record.global = row.text(column++).empty();
  record.id = row.integer(column++);
  record.slug = row.text(column++);
  record.origin = static_cast<Origin>(row.integer(column++) & 3);
  for (std::string* text : {&record.author, &record.session, &record.profile, &record.branch}) {
    *text = row.text(column++);
  }
  for (Time* number : {&record.progress, &record.created, &record.updated, &record.last_used}) {
    *number = row.integer(column++);
  }
  record.pinned = row.integer(column++) != 0;
  record.successes = row.integer(column++);
  record.failures = row.integer(column++);
  record.strength = row.real(column++);
  for (bool* flag : {&record.trusted, &record.forgotten, &record.has_proposal}) {
    *flag = row.integer(column++) != 0;
  }
  read_text(row, k_first_text_column, record);
  return record;
}

std::optional<Record> load_row(Sqlite& database, std::string_view scope, std::string_view slug) {
  Rows row = database.query(select_records("scope = ? AND slug = ?"), scope, slug);
  if (!row.next()) return std::nullopt;
  return record_from(row);
}

void save_row(Sqlite& database, std::string_view scope, Record& record) {
  database.run(
      "REPLACE INTO records VALUES(?, nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
      "?, ?, ?, ?, ?, ?, ?, ?, ?)",
      scope, record.id, record.slug, static_cast<int>(record.origin), record.author, record.session,
      record.profile, record.branch, record.progress, record.created, record.updated,
      record.last_used, record.pinned, record.successes, record.failures, record.strength,
      record.trusted, record.forgotten, record.has_proposal, record.kind, record.expires,
      record.match, record.action, join(record.tags, "\n"), record.title, record.body);
  record.id = database.last_id();
}

void take_text(Record& record, const Record& source) {
  text_of(record) = text_of(source);
}

bool has_same_text(const Record& one, const Record& other) {
  return text_of(one) == text_of(other);
}

void save_proposal(Sqlite& database, const Record& proposed) {
  database.run("REPLACE INTO proposals VALUES(?, ?, ?, ?, ?, ?, ?, ?)", proposed.id, proposed.kind,
               proposed.expires, proposed.match, proposed.action, join(proposed.tags, "\n"),
               proposed.title, proposed.body);
}

std::optional<Record> load_proposal(Sqlite& database, const Record& record) {
  if (!record.has_proposal) return std::nullopt;
  Rows row = database.query("SELECT * FROM proposals WHERE id = ?", record.id);
  if (!row.next()) return std::nullopt;
  Record proposed = record;
  read_text(row, 1, proposed);
  proposed.trusted = false;
  return proposed;
}

}  // namespace belay::memory
