// Records put into words, for the commands and the MCP tools alike.
#pragma once

#include "memory/store.hpp"

namespace belay::memory {

constexpr std::int64_t k_max_ttl_days = 3650;

std::vector<Record> records_of(std::vector<Hit> hits);

std::string_view origin_name(Origin origin);
/// One line: kind, scope, origin, strength and the like.
std::string describe_standing(const Record& record);
/// All that an approval covers. Neither this nor the next is safe to print as it is.
std::string describe_text(const Record& record);
std::string describe_history(const std::vector<Change>& changes);

// For a model.

/// With its tags, matcher and standing. A longer body is cut, and says where the rest is.
std::string present_in_full(Record record, std::size_t max_body_bytes);
/// In their order, with each run of unapproved ones in one frame.
std::string present_titles(const std::vector<Record>& records);

}  // namespace belay::memory
