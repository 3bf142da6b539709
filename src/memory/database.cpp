#include "memory/database.hpp"

#include "memory/digest_file.hpp"
#include "memory/rows.hpp"
#include "memory/vector_upkeep.hpp"
#include "memory/vectors.hpp"
#include "state/locations.hpp"
#include "state/redact.hpp"
#include "util/files.hpp"

namespace belay::memory {
namespace {

constexpr int k_schema_version = 1;
constexpr Time k_hook_patience = 250;
constexpr Time k_command_patience = 10 * k_second;
/// The first process to open the database reads the whole log, and that is nearly every hook.
constexpr int k_max_log_pages = 48;

/// A commit that is in the log survives the death of any process, so it is not flushed.
constexpr const char* k_writer_settings =
    "PRAGMA synchronous=NORMAL; PRAGMA secure_delete=ON; PRAGMA journal_size_limit=1048576; "
    "PRAGMA temp_store=MEMORY; PRAGMA cache_size=-32768";

}  // namespace

std::string database_file() {
  return data_folder() + "/memory.db";
}

Result<bool> Database::connect() {
  sql.clear_error();
  if (has_tables_) return true;
  if (!sql.is_open()) {
    if (!exists(database_file())) return false;
    const bool is_hook = caller_ == Store::Caller::hook;
    sql.open(database_file(), is_hook ? k_hook_patience : k_command_patience);
    if (is_hook) sql.keep_log_on_close();
  }
  const std::int64_t version = sql.number("PRAGMA user_version");
  if (auto opened = sql.outcome(); !opened) return pass_on(opened);
  if (version > k_schema_version) {
    return fail("{} was written by a later belay. Upgrade this one", database_file());
  }
  has_tables_ = version != 0;
  return has_tables_;
}

Result<> Database::read(const std::function<void()>& work) {
  if (is_writing_) {
    work();
    return sql.outcome();
  }
  const auto connected = connect();
  if (!connected) return pass_on(connected);
  if (!*connected) return {};
  sql.run("BEGIN");
  work();
  sql.roll_back();
  return sql.outcome();
}

Result<> Database::begin_writing() {
  if (!sql.is_open()) {
    // SQLite would create the file readable by all. Its other files take this one's mode.
    if (auto made = create_marker(database_file()); !made) return pass_on(made);
  }
  const auto connected = connect();
  if (!connected) return pass_on(connected);
  if (!sql.is_open()) return fail("{} was removed while in use. Try again", database_file());
  sql.run_script(k_writer_settings);
  // The log needs memory shared by all who use the file.
  if (!*connected && !is_on_network(database_file())) sql.use_log();
  sql.run("BEGIN IMMEDIATE");
  if (!*connected && sql.number("PRAGMA user_version") == 0 && sql.outcome()) {
    remove_tree(digest_folder());
    remove_tree(vectors_folder());
    create_record_tables(sql);
    index.create_tables();
    sql.run(fmt::format("PRAGMA user_version={}", k_schema_version));
    changed_scopes_ = {project, ""};
  }
  return sql.outcome();
}

Result<> Database::commit() {
  index.flush();
  Strings outdated;
  for (const std::string& scope : changed_scopes_) {
    if (digest_text(sql, scope) == read_or_empty(digest_file(scope))) continue;
    if (auto removed = remove_path(digest_file(scope)); !removed) return removed;
    outdated.push_back(scope);
  }
  sql.run("COMMIT");
  if (auto committed = sql.outcome(); !committed) return committed;
  for (const std::string& scope : scopes_to_embed_) mark_vectors_stale(scope);
  for (const std::string& scope : outdated) restore_digest(scope);
  if (sql.pages_in_log() > k_max_log_pages) sql.empty_log(false);
  return {};
}

Result<> Database::write(const std::function<Result<>()>& work) {
  // A refusal that follows from a failed statement would name the wrong cause.
  const auto checked = [&] {
    Result<> done = work();
    return sql.outcome().and_then([&] { return done; });
  };
  if (is_writing_) return checked();
  is_writing_ = true;
  Result<> done = begin_writing().and_then(checked).and_then([&] { return commit(); });
  is_writing_ = false;
  sql.roll_back();
  index.discard();
  changed_scopes_.clear();
  sources_.reset();
  const bool embeds = done && !scopes_to_embed_.empty() && caller_ == Store::Caller::command;
  scopes_to_embed_.clear();
  // The record is stored and found by its words either way, and the next search tries again.
  if (embeds && !refresh_vectors(*this)) sql.clear_error();
  return done;
}

std::string Database::restore_digest(std::string_view scope) {
  const auto connected = connect();
  if (!connected || !*connected) return {};
  const bool is_locked = sql.try_to_lock();
  std::string text = digest_text(sql, scope);
  // If this fails the file stays absent, which is slow but right.
  if (is_locked && sql.outcome()) std::ignore = write_atomically(digest_file(scope), text);
  sql.roll_back();
  return sql.outcome() ? text : "";
}

std::optional<Record> Database::find(std::string_view slug) {
  auto own = load_row(sql, project, slug);
  auto global = load_row(sql, "", slug);
  const auto standing = [](const std::optional<Record>& record) {
    return !record ? 0 : record->forgotten ? 1 : record->trusted ? 3 : 2;
  };
  return standing(global) > standing(own) ? std::move(global) : std::move(own);
}

Result<Record> Database::require(std::string_view slug) {
  auto record = find(slug);
  if (record && !record->forgotten) return std::move(*record);
  return fail("no record here has the slug \"{}\". Search for it, or list the records",
              redacted_excerpt(slug, 200));
}

bool Database::is_hidden(const Record& record) {
  const auto other = load_row(sql, record.global ? project : "", record.slug);
  if (!other || other->forgotten) return false;
  return other->trusted == record.trusted ? record.global : other->trusted;
}

void Database::save(Record& record) {
  save_row(sql, scope_of(record), record);
  touch_digest(record);
}

void Database::save_and_index(Record& record) {
  if (record.id != 0) index.remove(record.id);
  save(record);
  if (!record.forgotten) index.add(record, scope_of(record));
  if (record.kind != "session") scopes_to_embed_.emplace(scope_of(record));
}

void Database::note_change(const Record& record, std::string_view what, std::string_view actor,
                           std::string_view reason) {
  sql.run("INSERT INTO history VALUES(?, ?, ?, ?, ?, ?, ?)", record.id, now(), what,
          redacted_excerpt(actor, 200), redacted_excerpt(reason, 2000), record.title, record.body);
  if (is_listed(what, "added updated approved succeeded")) note_citations(record);
}

}  // namespace belay::memory
