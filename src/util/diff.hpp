#pragma once

#include <string>
#include <string_view>

namespace belay {

/// The hunks of a shortest unified diff, with three lines of context. Empty for equal texts.
std::string diff_hunks(std::string_view before, std::string_view after);

}  // namespace belay
