#pragma once

#include "hosts/inventory.hpp"

namespace belay {

/// All lists are separated by spaces.
struct MatcherDialect {
  /// The characters that join names.
  std::string_view separators;
  /// The well-known ones. A host has more.
  std::string_view tools;
  /// Names that are known to match nothing.
  std::string_view false_tools;
};

/// Reports a matcher that no call of this event can match.
void check_matcher(const MatcherDialect& dialect, std::string_view event,
                   const std::string& matcher, const Place& place, Flaws& flaws);

}  // namespace belay
