// What stands where a secret could: how far it reaches, and whether it is one.
#pragma once

#include <string_view>

namespace belay {

/// Without the next command, the next parameter of an address, or the bracket of a call.
std::string_view without_what_follows(std::string_view before, std::string_view value);

/// A placeholder, a path, a piece of code or a word of prose.
bool is_harmless(std::string_view before, std::string_view value);

}  // namespace belay
