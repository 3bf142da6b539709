// The memory's file as one project sees it: opening, transactions, and what every change involves.
#pragma once

#include <set>

#include "memory/citations.hpp"
#include "memory/index.hpp"
#include "memory/store.hpp"

namespace belay::memory {

/// Marks the rows of the history that hold citations, which are no changes and are not shown.
constexpr std::string_view k_cited = "cited";

class Database {
 public:
  Database(std::string project_id, Store::Caller caller)
      : project(std::move(project_id)), caller_(caller) {}

  /// Runs `work` on one snapshot, or not at all if nothing was ever stored.
  Result<> read(const std::function<void()>& work);
  /// Runs `work` in a transaction, or as part of the one under way. There, work that refuses must
  /// do so before it writes.
  Result<> write(const std::function<Result<>()>& work);

  [[nodiscard]] std::string_view scope_of(const Record& record) const {
    return record.global ? std::string_view() : project;
  }
  /// The record that the slug means in this project; a forgotten one only if there is no other.
  std::optional<Record> find(std::string_view slug);
  /// The same, but a missing or forgotten record is an error.
  Result<Record> require(std::string_view slug);
  /// Whether the slug means the record of the other scope.
  bool is_hidden(const Record& record);

  /// Stores the record, and has the digest looked at before the commit.
  void save(Record& record);
  void save_and_index(Record& record);
  void note_change(const Record& record, std::string_view what, std::string_view actor,
                   std::string_view reason = {});
  /// Moves the record's counts and strength.
  void weigh(Record& record, Evidence evidence, std::string_view reason = {});
  /// Notes how the files and functions that the record cites stand now.
  void note_citations(const Record& record);
  /// Sets `outdated` from the latest such note.
  void check_citations(Record& record);
  void touch_digest(const Record& record) { changed_scopes_.emplace(scope_of(record)); }
  /// Writes a scope's digest if the lock can be had, and returns it; empty after an error.
  std::string restore_digest(std::string_view scope);

  [[nodiscard]] bool is_for_hook() const { return caller_ == Store::Caller::hook; }
  [[nodiscard]] bool is_writing() const { return is_writing_; }

  const std::string project;
  /// The worktree at hand.
  std::string root;
  Sqlite sql;
  IndexWriter index{sql};

 private:
  /// Whether there is a database with tables in it.
  Result<bool> connect();
  Result<> begin_writing();
  Result<> commit();

  Store::Caller caller_;
  bool has_tables_ = false;
  bool is_writing_ = false;
  std::set<std::string> changed_scopes_;
  /// Read at most once in a transaction.
  std::optional<Sources> sources_;
  std::set<std::string> scopes_to_embed_;
};

struct Store::Inside : Database {
  using Database::Database;
};

}  // namespace belay::memory
