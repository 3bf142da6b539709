// A host's command-line flags. One letter means different things on each host, so each has a table.
#pragma once

#include "util/strings.hpp"

namespace belay {

/// Each member is a space-separated list of names with their dashes.
struct FlagTable {
  std::string_view switches;
  std::string_view one_value;
  std::string_view optional_value;
  std::string_view variadic;
};

struct Flag {
  /// With its dashes.
  std::string name;
  Strings values;
  /// Written as `--name=value`, the only form in which a value may look like a flag.
  bool attached = false;

  [[nodiscard]] std::string value() const { return values.empty() ? "" : values.front(); }
  bool operator==(const Flag&) const = default;
};

using Flags = std::vector<Flag>;

/// The last flag with one of the space-separated names, which is the one that hosts obey.
const Flag* find_flag(const Flags& flags, std::string_view names);

/// The words that give a host these flags and then, after a lone `--`, the task if there is one.
Strings host_words(const Flags& flags, const std::string& task);

}  // namespace belay
