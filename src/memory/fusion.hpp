// Search by words and by meaning together. Both give evidence, and the two are added.
#pragma once

#include "memory/meaning.hpp"
#include "memory/ranking.hpp"

namespace belay::memory {

std::vector<Hit> best_fused_matches(IndexReader& index, const Meaning& meaning,
                                    std::string_view query, const Filter& filter,
                                    const RecordSource& source);

}  // namespace belay::memory
