#pragma once

#include <string>
#include <string_view>

namespace belay {

/// What the writer says in their own words: the text without pasted blocks, code, quoted lines,
/// logs and addresses. Of more than `max_bytes`, the start and the end are kept.
std::string own_words(std::string_view text, std::size_t max_bytes);

}  // namespace belay
