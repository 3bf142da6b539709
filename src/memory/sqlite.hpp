// A thin layer over SQLite. The first error sticks: later statements do nothing and find no rows,
// so a caller runs a series of them and asks once, with `outcome`.
#pragma once

#include <concepts>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "util/clock.hpp"
#include "util/result.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace belay::memory {

class Sqlite;

/// One run of a statement. Its text views end with the next step.
class Rows {
 public:
  Rows(Sqlite& database, sqlite3_stmt* statement) : database_(database), statement_(statement) {}
  Rows(Rows&& other) noexcept
      : database_(other.database_), statement_(std::exchange(other.statement_, nullptr)) {}
  ~Rows();

  bool next();
  [[nodiscard]] std::int64_t integer(int column) const;
  [[nodiscard]] double real(int column) const;
  [[nodiscard]] std::string_view text(int column) const;

  void bind(int place, std::string_view value);
  void bind(int place, double value);
  void bind(int place, std::int64_t value);
  void bind(int place, std::integral auto value) { bind(place, static_cast<std::int64_t>(value)); }

 private:
  Sqlite& database_;
  sqlite3_stmt* statement_;
};

class Sqlite {
 public:
  Sqlite() = default;
  Sqlite(const Sqlite&) = delete;
  ~Sqlite();

  /// The file must exist. `patience` bounds each wait for a lock.
  void open(const std::string& path, Time patience);
  [[nodiscard]] bool is_open() const { return handle_ != nullptr; }
  /// Closing then costs no checkpoint, and so no flush.
  void keep_log_on_close();
  /// Turns the write-ahead log on, which lets readers go on while someone writes.
  void use_log();
  /// Moves the log into the file and empties it. False if another process is still using it.
  bool empty_log(bool waits);
  /// As of this connection's last commit.
  [[nodiscard]] int pages_in_log() const { return pages_in_log_; }

  template <typename... Values>
  Rows query(std::string_view sql, const Values&... values) {
    Rows rows(*this, prepared(sql));
    [[maybe_unused]] int place = 0;
    (rows.bind(++place, values), ...);
    return rows;
  }

  template <typename... Values>
  void run(std::string_view sql, const Values&... values) {
    query(sql, values...).next();
  }

  /// The first column of the first row, or 0.
  template <typename... Values>
  std::int64_t number(std::string_view sql, const Values&... values) {
    Rows rows = query(sql, values...);
    return rows.next() ? rows.integer(0) : 0;
  }

  void run_script(const char* sql);
  [[nodiscard]] std::int64_t last_id() const;

  [[nodiscard]] bool in_transaction() const;
  /// Begins a write transaction if nobody else is in one.
  bool try_to_lock();
  /// Works after an error too.
  void roll_back();

  [[nodiscard]] Result<> outcome() const;
  void clear_error() { error_.clear(); }

 private:
  friend class Rows;

  sqlite3_stmt* prepared(std::string_view sql);
  void check(int code);

  sqlite3* handle_ = nullptr;
  std::string path_;
  std::string error_;
  Time patience_ = 0;
  Stopwatch waiting_;
  int pages_in_log_ = 0;
  std::map<std::string, sqlite3_stmt*, std::less<>> statements_;
};

}  // namespace belay::memory
