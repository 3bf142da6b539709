#pragma once

#include <optional>
#include <vector>

#include "memory/record.hpp"
#include "util/result.hpp"

namespace belay::memory {

/// Imports back to the same record, but for its approval and origin.
std::string markdown_of(const Record& record);

std::string get_export_path(const Record& record, const std::string& directory);
/// Returns the content at `path`, if any. Fails if `path` is behind a link.
Result<std::optional<std::string>> read_export(const std::string& path);

/// One file for each record. Replaces an earlier export and nothing else, and follows no link
/// below `folder`.
Result<> export_records(const std::vector<Record>& records, const std::string& folder);
/// Writes NAME/SKILL.md, and returns its path.
Result<std::string> export_skill(const Record& record, const std::string& folder);

}  // namespace belay::memory
