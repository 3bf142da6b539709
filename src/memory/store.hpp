// The one memory, seen from one project. Nothing here can reach another project's records, and
// everything written is redacted first. No transaction is held between calls.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/project.hpp"
#include "memory/record.hpp"
#include "util/result.hpp"

namespace belay::memory {

/// Who makes a change. Only the owner can change, hide, unpin or weaken an approved record.
struct Actor {
  bool is_owner = false;
  std::string name;
};

struct Filter {
  /// Space-separated; empty for all.
  std::string kinds;
  std::size_t limit = 50;
  bool only_trusted = false;
  /// Unapproved records other than recaps, and approved ones with an edit waiting.
  bool only_awaiting_review = false;
  bool with_archived = false;
  bool with_forgotten = false;
};

struct Hit {
  Record record;
  double score = 0;
  /// The query's words that it has.
  Strings words;
};

/// What recall is asked about. A command or a path says less than a prompt, and needs more to
/// match.
enum class Cue : std::uint8_t { prompt, command, path };

enum class Evidence : std::uint8_t {
  /// Shown, or an agent's word: moves only recency.
  use,
  /// Seen by belay, or confirmed by the owner.
  success,
  failure,
};

struct Change {
  Time time = 0;
  /// added, updated, proposed, approved, rejected, forgotten, pinned, unpinned and the like.
  std::string what;
  std::string actor;
  std::string reason;
  /// As they stood after the change.
  std::string title;
  std::string body;
};

enum class Updated : std::uint8_t { unchanged, applied, awaits_review };

class Store {
 public:
  /// A hook waits only briefly for a lock, and never migrates or reindexes.
  enum class Caller : std::uint8_t { hook, command };

  /// Creates the database at the first write, and not before.
  static Result<Store> open(const Project& project, Caller caller);
  Store(Store&& other) noexcept;
  ~Store();

  /// Finds archived records too, but no forgotten ones.
  Result<std::optional<Record>> get(std::string_view slug);
  /// Newest first.
  Result<std::vector<Record>> list(const Filter& filter);
  /// Best first. No input is query syntax.
  Result<std::vector<Hit>> search(std::string_view query, const Filter& filter);
  /// Only what really matches, and no recaps. Usually nothing.
  Result<std::vector<Hit>> recall(std::string_view text, Cue cue, std::size_t limit);
  /// Oldest first.
  Result<std::vector<Change>> history(std::string_view slug);

  /// Arrives unapproved. Refuses a slug that is taken and, if asked to, a near-duplicate, naming
  /// it.
  Result<Record> add(Record record, const Actor& actor, bool refuse_duplicates);
  /// Takes the text of `record` (kind, title, body, tags, match, action, expires) for the one of
  /// that slug. A change drops the approval; an agent's change to an approved record waits instead.
  Result<Updated> update(const Record& record, const Actor& actor, std::string_view reason);
  /// Stores a session's recap unless the one there has seen more. Returns whether it did. A
  /// forgotten or erased recap stays so.
  Result<bool> publish_recap(Record record);
  /// Whether a record that belay made under this slug has been forgotten, rejected or erased.
  Result<bool> was_dismissed(std::string_view slug);
  /// Counts a success or a failure, unless one of this id has been counted. Returns whether it did.
  Result<bool> count_attempt(std::string_view slug, Evidence evidence, std::string_view id);
  /// Makes the calls of `work` one transaction, for imports.
  Result<> batch(const std::function<Result<>()>& work);

  /// The record as the waiting edit would leave it.
  Result<std::optional<Record>> proposal(std::string_view slug);
  /// The owner's. Approves exactly the text of `seen`, which is the record or its proposal, and
  /// fails if that has changed since it was read.
  Result<> approve(const Record& seen, std::string_view owner);
  /// The owner's. Drops the waiting edit if there is one, and otherwise forgets the record.
  Result<> reject(std::string_view slug, std::string_view owner);
  Result<> forget(std::string_view slug, const Actor& actor);
  /// The owner's. The text goes from the record, its history, the index and the file.
  Result<> erase(std::string_view slug);
  Result<> pin(std::string_view slug, bool pinned, const Actor& actor);
  Result<> reinforce(const Strings& slugs, Evidence evidence);

  /// Reads the whole file, and fails if it is damaged.
  Result<> verify();
  /// Whether the index was made by another analyser or format, and has to be built again.
  Result<bool> needs_reindex();
  /// For all projects. Returns the number of records.
  Result<std::int64_t> reindex();

 private:
  struct Inside;
  explicit Store(std::unique_ptr<Inside> inside);

  std::unique_ptr<Inside> inside_;
};

std::string database_file();

}  // namespace belay::memory
