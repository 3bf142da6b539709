// The store's side of the digest: one file for each scope.
//
// A file is right or absent. A writer removes it before it commits a change to what it says, and
// it is written only under the database's write lock. A reader that finds none asks the database.
#pragma once

#include <string>
#include <string_view>

#include "memory/sqlite.hpp"

namespace belay::memory {

std::string digest_folder();
std::string digest_file(std::string_view scope);
/// What the file should hold.
std::string digest_text(Sqlite& database, std::string_view scope);

}  // namespace belay::memory
