// The floor that a match must clear to be shown unasked.
//
// Scores are sums of surprise. Among N records chance alone gives some record log N more of it than
// it gives one, so every floor rises by log N and needs no tuning to the memory's size.
#pragma once

#include "memory/meaning.hpp"
#include "memory/ranking.hpp"

namespace belay::memory {

/// For a command, each line is one; for a path, each line or word. `meaning` is the prompt's, if
/// there is a model.
std::vector<Hit> sure_matches(IndexReader& index, std::string_view text, Cue cue, std::size_t limit,
                              const RecordSource& source, const Meaning* meaning);

}  // namespace belay::memory
