// Numbers as people write them. Each is 0 for any other text.
#pragma once

#include <string_view>

#include "util/clock.hpp"

namespace belay {

/// "800k", "1m" or "800000".
std::int64_t parse_count(std::string_view text);
/// "90s", "30m" or "2h".
Time parse_duration(std::string_view text);

}  // namespace belay
