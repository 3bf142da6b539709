#pragma once

#include <string>
#include <string_view>

namespace belay {

/// The stem of a term: by Russian rules for Cyrillic, English ones for Latin letters, and
/// unchanged for anything else.
std::string stem(std::string_view word);

/// Differs between versions of the libraries that split or stem words differently.
std::string analyser_identity();

}  // namespace belay
