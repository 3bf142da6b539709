#pragma once

#include <optional>
#include <string_view>

namespace belay {

/// True for the first caller with this key, false for all later ones. Nothing if no disk would
/// take the mark, so that a repeat cannot be told from a first time.
std::optional<bool> is_first_time(std::string_view key);

}  // namespace belay
