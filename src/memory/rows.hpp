// Records as rows. The scope is a project's id, or empty for the global one.
#pragma once

#include <optional>

#include "memory/record.hpp"
#include "memory/sqlite.hpp"

namespace belay::memory {

void create_record_tables(Sqlite& database);

/// A statement whose rows `record_from` reads, with the scope in column 0.
std::string select_records(std::string_view condition);
Record record_from(const Rows& row);

/// Forgotten ones too.
std::optional<Record> load_row(Sqlite& database, std::string_view scope, std::string_view slug);
/// Gives a new record its id.
void save_row(Sqlite& database, std::string_view scope, Record& record);

/// Gives `record` the parts of `source` that an approval covers.
void take_text(Record& record, const Record& source);
bool has_same_text(const Record& one, const Record& other);

void save_proposal(Sqlite& database, const Record& proposed);
std::optional<Record> load_proposal(Sqlite& database, const Record& record);

}  // namespace belay::memory
