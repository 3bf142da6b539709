// Records from elsewhere. They arrive unapproved, and nothing in them is run.
#pragma once

#include "memory/store.hpp"

namespace belay::memory {

struct Incoming {
  Record record;
  /// "file:line".
  std::string place;
  /// The texts that it had before, oldest first, each with the reason why it was replaced.
  std::vector<Change> earlier;
};

struct Source {
  std::vector<Incoming> records;
  /// "file:line: why".
  Strings skipped;
};

/// JSON Lines, Markdown, a skillmem database, or a folder of them. No link in a folder is followed.
Result<Source> read_source(const std::string& path);

/// The Markdown and JSON Lines files at any depth, without hidden ones. Links go to `skipped`.
Strings files_to_import(const std::string& folder, Strings& skipped);
Source read_folder(const std::string& folder);

struct ImportReport {
  std::size_t added = 0;
  std::size_t updated = 0;
  /// Edits of approved records, which wait for review.
  std::size_t proposed = 0;
  std::size_t unchanged = 0;
  Strings skipped;
  /// "file:line: notice", for each imported record in which a secret was redacted.
  Strings redacted;
};

/// Whether the last import in `history` brought the text of `offered`, so that what has happened to
/// the record since, an edit or a rejection, stands.
bool was_offered(const std::vector<Change>& history, const Record& stored, const Record& offered);

Result<ImportReport> import_records(Store& store, Source source);

}  // namespace belay::memory
