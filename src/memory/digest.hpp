// What every hook needs to know of the memory, in a small file that the store keeps current, so
// that a hook opens SQLite only when there is something to find.
#pragma once

#include <vector>

#include "core/config.hpp"
#include "core/project.hpp"

namespace belay::memory {

struct Digest {
  /// Whether this project or the global scope has any record other than recaps.
  bool has_records = false;
  bool has_recaps = false;
  /// The approved, unexpired records that carry a matcher. The id is `memory:SLUG`.
  std::vector<CustomRule> rules;
};

Digest read_digest(const Project& project);

}  // namespace belay::memory
