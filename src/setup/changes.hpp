// Changes to the user's files, all worked out before the first is made.
#pragma once

#include <vector>

#include "hosts/wiring.hpp"

namespace belay {

struct FileChange {
  std::string path;
  Content before;
  Content after;
  unsigned mode_if_new = 0600;
};

/// Redacts both versions whole, since a hunk may lack the name that identifies a secret.
std::string unified_diff(const FileChange& change);

/// The folders that writing this file would create.
Strings missing_folders(const std::string& path);

Result<> check_writable(const std::vector<FileChange>& changes);

/// Copies the files that exist to a new private folder and returns it; empty if there are none.
/// Keeps only the five newest copies of each file.
Result<std::string> back_up(const std::vector<FileChange>& changes);

/// Links stay, and lead to the new content or to nothing. Stops at a file that has changed since
/// it was read.
Result<> make_change(const FileChange& change);

}  // namespace belay
