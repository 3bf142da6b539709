// The inverted index. FTS5 holds only which records have a term: its own ranking reads every
// record with a common word, which takes a hundred times a whole hook.
//
// Each term is prefixed by the number of its scope, so one project's records are never another's
// candidates and never move its statistics.
#pragma once

#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "memory/record.hpp"
#include "memory/sqlite.hpp"

namespace belay::memory {

/// A record in a list of postings. It is packed into the row id, and so is known without a lookup.
struct Posting {
  std::int64_t key = 0;

  static Posting of(std::int64_t id, bool is_recap, std::size_t packed_bytes);
  [[nodiscard]] std::int64_t id() const { return key >> 6; }
  [[nodiscard]] bool is_recap() const { return (key & 32) != 0; }
  /// Of its packed terms, roughly.
  [[nodiscard]] double bytes() const;
};

/// Changes are gathered until `flush`, since FTS5 writes a segment for each interrupted run of
/// them.
class IndexWriter {
 public:
  explicit IndexWriter(Sqlite& database) : database_(database) {}

  void create_tables();
  void add(const Record& record, std::string_view scope);
  void remove(std::int64_t id);
  void flush();
  void discard();
  /// Leaves one segment, which is the quickest to read and holds no removed terms.
  void compact();
  [[nodiscard]] bool is_current();

 private:
  struct Entry {
    std::int64_t scope = 0;
    Posting posting;
    std::string terms;
  };

  /// Counts the entry in or out, and returns its terms as FTS5 gets them.
  std::string account_for(const Entry& entry, int sign);

  Sqlite& database_;
  std::map<std::int64_t, Entry> added_;
  std::unordered_map<std::string, std::int64_t> frequency_changes_;
};

/// The index as one project sees it: its own scope and the global one.
class IndexReader {
 public:
  IndexReader(Sqlite& database, std::string_view project);

  [[nodiscard]] double records() const { return records_; }
  [[nodiscard]] double mean_bytes() const { return bytes_ / records_; }
  /// From now on the postings hold only these records.
  void admit_only(std::vector<std::int64_t> ids);
  std::int64_t frequency(std::string_view term);
  /// The newest `limit` of each scope.
  std::vector<Posting> postings(std::string_view term, std::int64_t limit);
  std::string terms_of(std::int64_t id);

 private:
  Sqlite& database_;
  std::vector<std::int64_t> scopes_;
  /// Sorted.
  std::optional<std::vector<std::int64_t>> admitted_;
  double records_ = 0;
  double bytes_ = 0;
};

}  // namespace belay::memory
