#include "memory/index.hpp"

#include <cmath>

#include "memory/terms.hpp"

namespace belay::memory {
namespace {

constexpr const char* k_tables = R"(
DROP TABLE IF EXISTS analyser;
DROP TABLE IF EXISTS scopes;
DROP TABLE IF EXISTS entries;
DROP TABLE IF EXISTS frequencies;
DROP TABLE IF EXISTS postings;
CREATE TABLE analyser(identity);
CREATE TABLE scopes(id INTEGER PRIMARY KEY, name UNIQUE, records, bytes);
CREATE TABLE entries(id INTEGER PRIMARY KEY, scope, posting, terms);
CREATE TABLE frequencies(token PRIMARY KEY, records) WITHOUT ROWID;
CREATE VIRTUAL TABLE postings USING
  fts5(tokens, content='', detail=none, columnsize=0, tokenize="ascii tokenchars '+#'");
)";

/// So many new records leave enough segments behind to slow every search.
constexpr std::size_t k_bulk = 1000;

std::string token(std::int64_t scope, std::string_view term) {
  return std::to_string(scope).append("x").append(term);
}

}  // namespace

Posting Posting::of(std::int64_t id, bool is_recap, std::size_t packed_bytes) {
  const auto size = std::lround(2 * std::log2(static_cast<double>(packed_bytes) / 16));
  return {id << 6 | (is_recap ? 32 : 0) | std::clamp(size, 0L, 31L)};
}

double Posting::bytes() const {
  return static_cast<double>(16 << (key & 31) / 2) * ((key & 1) != 0 ? M_SQRT2 : 1);
}

void IndexWriter::create_tables() {
  discard();
  database_.run_script(k_tables);
  database_.run("INSERT INTO analyser VALUES(?)", terms_identity());
}

bool IndexWriter::is_current() {
  return database_.number("SELECT identity = ? FROM analyser", terms_identity()) != 0;
}

void IndexWriter::add(const Record& record, std::string_view scope) {
  Entry entry{.scope = database_.number("SELECT id FROM scopes WHERE name = ?", scope),
              .terms = packed_terms(record)};
  if (entry.scope == 0) {
    database_.run("INSERT INTO scopes VALUES(NULL, ?, 0, 0)", scope);
    entry.scope = database_.last_id();
  }
  entry.posting = Posting::of(record.id, record.kind == "session", entry.terms.size());
  added_[record.id] = std::move(entry);
}

void IndexWriter::remove(std::int64_t id) {
  added_.erase(id);
  Entry entry;
  if (Rows row = database_.query("SELECT scope, posting, terms FROM entries WHERE id = ?", id);
      row.next()) {
    entry = {row.integer(0), {row.integer(1)}, std::string(row.text(2))};
  } else {
    return;
  }
  database_.run("DELETE FROM entries WHERE id = ?", id);
  const std::string tokens = account_for(entry, -1);
  database_.run("INSERT INTO postings(postings, rowid, tokens) VALUES('delete', ?, ?)",
                entry.posting.key, tokens);
}

std::string IndexWriter::account_for(const Entry& entry, int sign) {
  database_.run("UPDATE scopes SET records = records + ?1, bytes = bytes + ?1 * ?2 WHERE id = ?3",
                sign, entry.terms.size(), entry.scope);
  std::string tokens;
  for (const std::string_view term : terms_in(entry.terms)) {
    const std::string scoped = token(entry.scope, term);
    frequency_changes_[scoped] += sign;
    append_part(tokens, scoped, " ");
  }
  return tokens;
}

void IndexWriter::flush() {
  Strings tokens;
  for (const auto& [id, entry] : added_) {
    database_.run("INSERT INTO entries VALUES(?, ?, ?, ?)", id, entry.scope, entry.posting.key,
                  entry.terms);
    tokens.push_back(account_for(entry, 1));
  }
  for (const auto& [scoped, change] :
       std::map(frequency_changes_.begin(), frequency_changes_.end())) {
    if (change == 0) continue;
    database_.run(
        "INSERT INTO frequencies VALUES(?1, ?2) ON CONFLICT DO UPDATE SET records = records + ?2",
        scoped, change);
    if (change < 0)
      database_.run("DELETE FROM frequencies WHERE token = ? AND records < 1", scoped);
  }
  auto next = tokens.begin();
  for (const auto& [id, entry] : added_) {
    database_.run("INSERT INTO postings(rowid, tokens) VALUES(?, ?)", entry.posting.key, *next++);
  }
  if (added_.size() >= k_bulk) compact();
  discard();
}

void IndexWriter::discard() {
  added_.clear();
  frequency_changes_.clear();
}

void IndexWriter::compact() {
  database_.run("INSERT INTO postings(postings) VALUES('optimize')");
}

IndexReader::IndexReader(Sqlite& database, std::string_view project) : database_(database) {
  for (const std::string_view scope : {project, std::string_view()}) {
    Rows row = database.query("SELECT id, records, bytes FROM scopes WHERE name = ?", scope);
    if (!row.next() || row.integer(1) == 0) continue;
    scopes_.push_back(row.integer(0));
    records_ += row.real(1);
    bytes_ += row.real(2);
  }
}

std::int64_t IndexReader::frequency(std::string_view term) {
  std::int64_t records = 0;
  for (const std::int64_t scope : scopes_) {
    records +=
        database_.number("SELECT records FROM frequencies WHERE token = ?", token(scope, term));
  }
  return records;
}

void IndexReader::admit_only(std::vector<std::int64_t> ids) {
  std::ranges::sort(ids);
  admitted_ = std::move(ids);
}

std::vector<Posting> IndexReader::postings(std::string_view term, std::int64_t limit) {
  std::vector<Posting> found;
  for (const std::int64_t scope : scopes_) {
    Rows rows = database_.query("SELECT rowid FROM postings(?) ORDER BY rowid DESC",
                                '"' + token(scope, term) + '"');
    for (auto left = limit; left > 0 && rows.next(); --left) {
      const Posting posting{rows.integer(0)};
      if (!admitted_ || std::ranges::binary_search(*admitted_, posting.id()))
        found.push_back(posting);
    }
  }
  return found;
}

std::string IndexReader::terms_of(std::int64_t id) {
  Rows row = database_.query("SELECT terms FROM entries WHERE id = ?", id);
  return std::string(row.next() ? row.text(0) : "");
}

}  // namespace belay::memory
