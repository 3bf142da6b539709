// Names made from free text.
#pragma once

#include "util/strings.hpp"

namespace belay::memory {

/// Its first words in lower case, joined by dashes. Never empty.
std::string slug_of_title(std::string_view title);
/// The name itself if the store takes it; otherwise one made from it, and from no other name.
std::string slug_of_name(std::string_view name);
/// Lower-case ASCII and dashes, 64 at most, as a skill's name and any file system allow.
std::string portable_name(std::string_view slug);

/// From a list separated by commas.
Strings split_tags(std::string_view list);

}  // namespace belay::memory
