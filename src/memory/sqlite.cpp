#include "memory/sqlite.hpp"

#include <sqlite3.h>

namespace belay::memory {
namespace {

std::string_view next_step(int code) {
  switch (code) {
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
      return "Another process is writing to it: try again";
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
      return "Run `belay memory reindex`; if that fails too, move the file aside";
    default:
      return "Check the file's permissions and the free space on its disk";
  }
}

}  // namespace

Rows::~Rows() {
  sqlite3_reset(statement_);
}

bool Rows::next() {
  if (statement_ == nullptr || !database_.error_.empty()) return false;
  const int code = sqlite3_step(statement_);
  database_.check(code);
  return code == SQLITE_ROW;
}

std::int64_t Rows::integer(int column) const {
  return sqlite3_column_int64(statement_, column);
}

double Rows::real(int column) const {
  return sqlite3_column_double(statement_, column);
}

std::string_view Rows::text(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
  return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

void Rows::bind(int place, std::string_view value) {
  if (statement_ == nullptr) return;
  database_.check(sqlite3_bind_text64(statement_, place, value.empty() ? "" : value.data(),
                                      value.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Rows::bind(int place, double value) {
  if (statement_ != nullptr) database_.check(sqlite3_bind_double(statement_, place, value));
}

void Rows::bind(int place, std::int64_t value) {
  if (statement_ != nullptr) database_.check(sqlite3_bind_int64(statement_, place, value));
}

Sqlite::~Sqlite() {
  for (const auto& [sql, statement] : statements_) sqlite3_finalize(statement);
  sqlite3_close(handle_);
}

void Sqlite::open(const std::string& path, Time patience) {
  path_ = path;
  patience_ = patience;
  check(sqlite3_open_v2(path.c_str(), &handle_, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX,
                        nullptr));
  if (!error_.empty()) {
    sqlite3_close(std::exchange(handle_, nullptr));
    return;
  }
  // SQLite's own handler backs off to 100 ms, which starves the writer that has waited longest.
  const auto wait = [](void* self, int attempt) {
    auto& database = *static_cast<Sqlite*>(self);
    if (attempt == 0) database.waiting_ = {};
    if (database.waiting_.milliseconds() >= database.patience_) return 0;
    sleep_for(1 + attempt % 4);
    return 1;
  };
  sqlite3_busy_handler(handle_, wait, this);
  const auto count_pages = [](void* self, sqlite3*, const char*, int pages) {
    static_cast<Sqlite*>(self)->pages_in_log_ = pages;
    return SQLITE_OK;
  };
  sqlite3_wal_hook(handle_, count_pages, this);
}

void Sqlite::keep_log_on_close() {
  if (is_open()) sqlite3_db_config(handle_, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
}

void Sqlite::use_log() {
  // Of two processes that switch at once, one is refused without the busy handler being asked.
  for (const Stopwatch waited; error_.empty(); sleep_for(1)) {
    const int code = sqlite3_exec(handle_, "PRAGMA journal_mode=WAL", nullptr, nullptr, nullptr);
    if (code != SQLITE_BUSY || waited.milliseconds() >= patience_) return check(code);
  }
}

bool Sqlite::empty_log(bool waits) {
  const Time patience = std::exchange(patience_, waits ? patience_ : 0);
  const int code =
      sqlite3_wal_checkpoint_v2(handle_, nullptr, SQLITE_CHECKPOINT_TRUNCATE, nullptr, nullptr);
  patience_ = patience;
  return code == SQLITE_OK;
}

void Sqlite::run_script(const char* sql) {
  if (error_.empty()) check(sqlite3_exec(handle_, sql, nullptr, nullptr, nullptr));
}

std::int64_t Sqlite::last_id() const {
  return sqlite3_last_insert_rowid(handle_);
}

bool Sqlite::in_transaction() const {
  return is_open() && sqlite3_get_autocommit(handle_) == 0;
}

bool Sqlite::try_to_lock() {
  const Time patience = std::exchange(patience_, 0);
  const int code = sqlite3_exec(handle_, "BEGIN IMMEDIATE", nullptr, nullptr, nullptr);
  patience_ = patience;
  return code == SQLITE_OK;
}

void Sqlite::roll_back() {
  if (in_transaction()) sqlite3_exec(handle_, "ROLLBACK", nullptr, nullptr, nullptr);
}

Result<> Sqlite::outcome() const {
  if (error_.empty()) return {};
  return fail("{}", error_);
}

sqlite3_stmt* Sqlite::prepared(std::string_view sql) {
  if (!error_.empty()) return nullptr;
  if (const auto known = statements_.find(sql); known != statements_.end()) return known->second;
  sqlite3_stmt* statement = nullptr;
  check(sqlite3_prepare_v2(handle_, sql.data(), static_cast<int>(sql.size()), &statement, nullptr));
  if (statement != nullptr) statements_.emplace(sql, statement);
  return statement;
}

void Sqlite::check(int code) {
  if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE || !error_.empty()) return;
  error_ = fmt::format("cannot use the memory in {}: {}. {}", path_, sqlite3_errmsg(handle_),
                       next_step(code));
}

}  // namespace belay::memory
