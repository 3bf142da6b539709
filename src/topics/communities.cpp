#include "topics/communities.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace belay {
namespace {

/// What each pair has in common beyond what their degrees alone would give them.
Similarities above_chance(Similarities ties) {
  std::vector<double> degrees;
  for (const auto& row : ties) degrees.push_back(std::accumulate(row.begin(), row.end(), 0.0));
  const double whole = std::accumulate(degrees.begin(), degrees.end(), 0.0);
  for (std::size_t i = 0; i < ties.size(); ++i) {
    for (std::size_t j = 0; j < ties.size(); ++j)
      ties[i][j] = i == j || whole == 0 ? 0 : ties[i][j] - degrees[i] * degrees[j] / whole;
  }
  return ties;
}

/// Moves each item to the group that it gains most from, until none moves.
void settle(const Similarities& gains, std::vector<std::size_t>& groups) {
  constexpr int k_most_passes = 30;
  bool has_moved = true;
  for (int pass = 0; pass < k_most_passes && has_moved; ++pass) {
    has_moved = false;
    for (std::size_t item = 0; item < groups.size(); ++item) {
      std::vector<double> pulls(groups.size());
      for (std::size_t other = 0; other < groups.size(); ++other)
        pulls[groups[other]] += gains[item][other];
      const auto best = std::max_element(pulls.begin(), pulls.end());
      if (*best <= std::max(pulls[groups[item]], 0.0)) continue;
      groups[item] = best - pulls.begin();
      has_moved = true;
    }
  }
}

std::vector<Community> members_of(const std::vector<std::size_t>& groups) {
  std::vector<Community> communities(groups.size());
  for (std::size_t item = 0; item < groups.size(); ++item)
    communities[groups[item]].push_back(item);
  std::erase_if(communities, [](const Community& members) { return members.size() < 2; });
  std::stable_sort(communities.begin(), communities.end(),
                   [](const auto& a, const auto& b) { return a.size() > b.size(); });
  return communities;
}

/// Joins the two groups that gain most from it. False if none would.
bool join_best_pair(const Similarities& gains, std::vector<std::size_t>& groups) {
  Similarities between(groups.size(), std::vector<double>(groups.size()));
  for (std::size_t i = 0; i < groups.size(); ++i) {
    for (std::size_t j = 0; j < groups.size(); ++j) between[groups[i]][groups[j]] += gains[i][j];
  }
  std::size_t kept = 0;
  std::size_t joining = 0;
  double best = 0;
  for (std::size_t a = 0; a < groups.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      if (between[a][b] > best) std::tie(kept, joining, best) = std::tuple(a, b, between[a][b]);
    }
  }
  std::replace(groups.begin(), groups.end(), joining, kept);
  return best > 0;
}

}  // namespace

std::vector<Community> find_communities(const Similarities& similarities, std::size_t most) {
  const Similarities gains = above_chance(similarities);
  std::vector<std::size_t> groups(gains.size());
  std::iota(groups.begin(), groups.end(), 0);
  do {
    settle(gains, groups);
  } while (join_best_pair(gains, groups));
  std::vector<Community> communities = members_of(groups);
  communities.resize(std::min(communities.size(), most));
  return communities;
}

}  // namespace belay
