// Text without what differs between two runs of the same thing.
#pragma once

#include <string>
#include <string_view>

namespace belay::fixes {

std::string without_colours(std::string_view text);

/// The line's words, without folders, places in a file, numbers, versions, times and hashes.
/// With `keeps_packages`, a name such as `@scope/name` is not taken for a path.
std::string steady_words(std::string_view line, bool keeps_packages = false);

}  // namespace belay::fixes
