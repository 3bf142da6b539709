// BM25 in which a word also counts for those that mean nearly the same, in any language.
#pragma once

#include "text/word_embedder.hpp"
#include "util/strings.hpp"

namespace belay::memory {

/// A score in nats for each text. How rare a meaning is, is judged among these texts.
/// `foreign` is the share of the query's words that no record has.
std::vector<double> score_near_words(WordEmbedder& embedder, std::string_view query, double foreign,
                                     const Strings& texts);

}  // namespace belay::memory
