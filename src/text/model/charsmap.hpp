#pragma once

#include <string>
#include <string_view>

namespace belay {

/// Normalises by a SentencePiece `precompiled_charsmap`: a double-array trie, then its texts.
std::string apply_charsmap(std::string_view charsmap, std::string_view text);

}  // namespace belay
