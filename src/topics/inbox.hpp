// The inbox is a Markdown checklist that people edit too. belay changes only what it is asked to.
#pragma once

#include <string>
#include <vector>

#include "core/config.hpp"
#include "core/project.hpp"
#include "core/verdict.hpp"
#include "util/result.hpp"

namespace belay {

struct InboxItem {
  /// Its place among all items, done ones too, so that finishing one renumbers no other.
  std::size_t number = 0;
  bool done = false;
  std::string text;
};

Result<std::vector<InboxItem>> read_inbox(const std::string& path);

/// Tags the idea with the profile that it fits best, else with the session's, which may be empty.
ParkIdea describe_idea(std::string_view idea, const Config& config, const Project& project,
                       std::string_view session_profile, std::string_view last_edited);

/// Adds one line. Safe when many sessions park at once.
Result<> park_idea(const std::string& path, const ParkIdea& idea);

/// Ticks an item. `link` may be empty.
Result<InboxItem> finish_inbox_item(const std::string& path, std::size_t number,
                                    std::string_view link);

/// The task of a session that works through the inbox.
std::string inbox_task(const std::string& path);

}  // namespace belay
