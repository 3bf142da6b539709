#include "topics/vocabulary.hpp"

#include <cmath>
#include <limits>

namespace belay {
namespace {

constexpr double k_smoothing = 0.2;
constexpr double k_impossible = -std::numeric_limits<double>::infinity();

/// The log likelihood of a term with that count, over that of one never seen.
double gain(unsigned count) {
  return std::log(1 + count / k_smoothing);
}

double log_sum(const std::vector<double>& scores, std::span<const std::size_t> among) {
  double top = k_impossible;
  for (const std::size_t index : among) top = std::max(top, scores[index]);
  double sum = 0;
  for (const std::size_t index : among) sum += std::exp(scores[index] - top);
  return top + std::log(sum);
}

}  // namespace

bool welcomes(const Profile& current, const Profile& other) {
  return &current == &other || is_in(other.name, current.adjacent);
}

Vocabulary::Vocabulary(const VocabularyTotals& totals, std::span<const TermCount> counts,
                       const std::vector<Profile>& profiles)
    : totals_(totals), counts_(counts) {
  const double smoothed = k_smoothing * static_cast<double>(totals.distinct_terms);
  for (const KnownProfile& known : totals.profiles) {
    profiles_.push_back(find_profile(profiles, known.name));
    unseen_.push_back(std::log(k_smoothing / (static_cast<double>(known.terms) + smoothed)));
  }
}

std::optional<std::size_t> Vocabulary::index_of(const Profile& profile) const {
  const auto found = std::find(profiles_.begin(), profiles_.end(), &profile);
  if (found == profiles_.end()) return std::nullopt;
  return found - profiles_.begin();
}

std::span<const TermCount> Vocabulary::counts_of(TermKey key) const {
  const auto [first, last] =
      std::equal_range(counts_.begin(), counts_.end(), TermCount{key},
                       [](TermCount a, TermCount b) { return a.key < b.key; });
  return {first, last};
}

std::vector<double> Vocabulary::scores(TermBag text) const {
  std::vector<double> sums(profiles_.size());
  double seen = 0;
  for (const TermKey key : text.keys) {
    const auto counts = counts_of(key);
    seen += counts.empty() ? 0 : 1;
    for (const TermCount count : counts) {
      if (count.profile < sums.size()) sums[count.profile] += gain(count.count);
    }
  }
  // The words of one text are far from independent: a plain sum would make every long one certain.
  const double damping = 2 / std::sqrt(static_cast<double>(std::max<std::size_t>(text.size, 1)));
  for (std::size_t i = 0; i < sums.size(); ++i) {
    const double prior = std::log(static_cast<double>(totals_.profiles[i].prompts));
    sums[i] =
        profiles_[i] != nullptr ? prior + damping * (sums[i] + seen * unseen_[i]) : k_impossible;
  }
  return sums;
}

std::vector<double> Vocabulary::probabilities(TermBag text) const {
  std::vector<double> shares = scores(text);
  std::vector<std::size_t> all(shares.size());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = i;
  const double whole = log_sum(shares, all);
  for (double& share : shares) share = share == k_impossible ? 0 : std::exp(share - whole);
  return shares;
}

std::vector<TermKey> Vocabulary::subjects_for(TermBag text, std::size_t profile,
                                              std::span<const std::size_t> others) const {
  const double clear_lead = std::log(2);
  std::vector<std::pair<double, TermKey>> leads;
  for (const TermKey key : text.keys) {
    if (!names_a_subject(key)) continue;
    const auto counts = counts_of(key);
    const auto count_in = [&](std::size_t index) -> unsigned {
      const auto found = std::find_if(counts.begin(), counts.end(),
                                      [&](TermCount count) { return count.profile == index; });
      return found == counts.end() ? 0 : found->count;
    };
    if (count_in(profile) == 0) continue;
    double elsewhere = k_impossible;
    for (const std::size_t other : others)
      elsewhere = std::max(elsewhere, unseen_[other] + gain(count_in(other)));
    const double lead = unseen_[profile] + gain(count_in(profile)) - elsewhere;
    if (lead > clear_lead) leads.emplace_back(-lead, key);
  }
  std::sort(leads.begin(), leads.end());
  std::vector<TermKey> subjects;
  subjects.reserve(leads.size());
  for (const auto& [lead, key] : leads) subjects.push_back(key);
  return subjects;
}

std::optional<Lead> Vocabulary::rival_of(TermBag text, std::size_t current) const {
  std::vector<std::size_t> welcome;
  std::vector<std::size_t> rivals;
  for (std::size_t i = 0; i < profiles_.size(); ++i) {
    if (profiles_[i] != nullptr)
      (welcomes(*profiles_[current], *profiles_[i]) ? welcome : rivals).push_back(i);
  }
  if (rivals.empty()) return std::nullopt;
  std::vector<TermKey> keys(text.keys.begin(), text.keys.end());
  std::erase_if(keys, [&](TermKey key) {
    const auto counts = counts_of(key);
    return std::any_of(counts.begin(), counts.end(), [&](TermCount count) {
      return count.is_welcome && count.profile == current;
    });
  });
  text.keys = keys;
  const std::vector<double> all = scores(text);
  const std::size_t best = *std::max_element(rivals.begin(), rivals.end(),
                                             [&](auto a, auto b) { return all[a] < all[b]; });
  Lead lead{best, log_sum(all, rivals) - log_sum(all, welcome), subjects_for(text, best, welcome)};
  if (lead.subjects.empty()) return std::nullopt;
  return lead;
}

}  // namespace belay
