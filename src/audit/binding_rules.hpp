// The belay rules that findings offer.
#pragma once

#include "audit/checks.hpp"

namespace belay::audit {

/// Whether the inside of a belay `Bash(...)` rule catches this command line.
bool holds_for(std::string_view pattern, const std::string& line);

/// Whether the config already restricts `example`, a command line or a path.
bool is_bound(const Audit& audit, std::string_view tool, const std::string& example);

/// TOML that can be pasted whole.
std::string rule_entry(const Audit& audit, const Place& place, const std::string& match,
                       std::string_view action, std::string_view message);

}  // namespace belay::audit
