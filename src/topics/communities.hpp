#pragma once

#include <vector>

namespace belay {

/// Symmetric and not negative, with zeros on the diagonal.
using Similarities = std::vector<std::vector<double>>;
using Community = std::vector<std::size_t>;

/// Groups items that are more alike than chance would have them, by Newman's modularity. That finds
/// the number of groups too, up to `most`. An item like no other is left out. Largest first.
std::vector<Community> find_communities(const Similarities& similarities, std::size_t most);

}  // namespace belay
