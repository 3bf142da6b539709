#pragma once

#include "audit/markdown.hpp"
#include "memory/import_formats.hpp"

namespace belay::audit {

/// Reports front matter that is absent or broken, and then gives nothing. Reports a missing `name`
/// or `description` too. `kind` completes "this ...".
std::optional<memory::Fields> checked_front_matter(const Document& document, std::string_view kind,
                                                   Flaws& flaws);

/// The first line that sets this key, at any depth; else the first of the file.
Place place_of_key(const Document& document, std::string_view key);

}  // namespace belay::audit
