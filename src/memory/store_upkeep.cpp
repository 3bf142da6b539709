// The owner's acts, and rebuilding the index.
#include "memory/database.hpp"
#include "memory/digest_file.hpp"
#include "memory/rows.hpp"
#include "memory/vector_upkeep.hpp"
#include "memory/vectors.hpp"
#include "util/files.hpp"

namespace belay::memory {

Result<> Store::approve(const Record& seen, std::string_view owner) {
  return inside_->write([&]() -> Result<> {
    auto record = inside_->require(seen.slug);
    if (!record) return pass_on(record);
    const auto proposed = load_proposal(inside_->sql, *record);
    const bool takes_proposal = proposed && has_same_text(*proposed, seen);
    if (record->global != seen.global || (!takes_proposal && !has_same_text(*record, seen))) {
      return fail("\"{}\" has changed since it was shown. Run `belay memory review` again",
                  seen.slug);
    }
    if (record->trusted && !takes_proposal) return {};
    if (takes_proposal) {
      take_text(*record, seen);
      record->updated = now();
    }
    record->trusted = true;
    record->has_proposal = false;
    record->last_used = now();
    inside_->save_and_index(*record);
    inside_->note_change(*record, "approved", owner);
    return {};
  });
}

Result<> Store::reject(std::string_view slug, std::string_view owner) {
  return inside_->write([&]() -> Result<> {
    auto record = inside_->require(slug);
    if (!record) return pass_on(record);
    if (!record->has_proposal) return forget(slug, {.is_owner = true, .name = std::string(owner)});
    record->has_proposal = false;
    inside_->save(*record);
    inside_->note_change(*record, "rejected", owner);
    return {};
  });
}

Result<> Store::erase(std::string_view slug) {
  Sqlite& sql = inside_->sql;
  std::string scope;
  auto erased = inside_->write([&]() -> Result<> {
    const auto record = inside_->find(slug);
    if (!record) return pass_on(inside_->require(slug));
    sql.run("DELETE FROM records WHERE id = ?", record->id);
    sql.run("DELETE FROM proposals WHERE id = ?", record->id);
    sql.run("DELETE FROM history WHERE record = ?", record->id);
    if (record->kind == "session" || is_fix(*record)) {
      sql.run("INSERT INTO erased_recaps VALUES(?)", fingerprint(inside_->project + record->slug));
    }
    inside_->index.remove(record->id);
    inside_->index.flush();
    inside_->index.compact();
    scope = inside_->scope_of(*record);
    inside_->touch_digest(*record);
    return {};
  });
  if (erased) erased = remove_vectors(scope);
  if (!erased || sql.in_transaction()) return erased;
  // Moving rows between pages leaves copies in their unused parts, and the log has old pages.
  sql.clear_error();
  sql.run("VACUUM");
  if (sql.outcome() && sql.empty_log(true)) return {};
  return fail(
      "\"{}\" is erased, but {} is busy and may keep traces of it. Run `belay memory reindex`",
      slug, database_file());
}

Result<std::int64_t> Store::reindex() {
  std::int64_t count = 0;
  if (!exists(database_file())) return count;
  const auto done = inside_->write([&]() -> Result<> {
    remove_tree(digest_folder());
    inside_->index.create_tables();
    for (Rows rows = inside_->sql.query(select_records("NOT forgotten")); rows.next(); ++count) {
      inside_->index.add(record_from(rows), rows.text(0));
    }
    return {};
  });
  if (!done) return pass_on(done);
  if (inside_->sql.in_transaction()) return count;
  inside_->sql.empty_log(true);
  remove_tree(vectors_folder());
  return refresh_vectors(*inside_, k_minute).map([&] { return count; });
}

Result<> Store::verify() {
  std::string verdict = "ok";
  auto read = inside_->read([&] {
    if (Rows rows = inside_->sql.query("PRAGMA quick_check(1)"); rows.next())
      verdict = rows.text(0);
  });
  if (read && verdict != "ok") return fail("the database is damaged: {}", one_line(verdict));
  return read;
}

}  // namespace belay::memory
