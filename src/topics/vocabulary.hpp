// Naive Bayes over each profile's term counts.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/config.hpp"
#include "topics/term_keys.hpp"

namespace belay {

/// Stored as it lies in memory, sorted by key and then by profile.
struct TermCount {
  TermKey key = 0;
  std::uint16_t profile = 0;
  std::uint16_t count : 15 = 0;
  /// The user has forced it through under this profile, so it no longer speaks against it.
  std::uint16_t is_welcome : 1 = 0;
};

struct KnownProfile {
  std::string name;
  /// Its prompts and examples, and the sum of its term counts.
  std::int64_t prompts = 0;
  std::int64_t terms = 0;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("name", name);
    visit("prompts", prompts);
    visit("terms", terms);
  }
};

struct VocabularyTotals {
  /// Only those with enough history.
  std::vector<KnownProfile> profiles;
  std::int64_t distinct_terms = 0;

  template <typename Visit>
  void fields(Visit&& visit) {
    visit("profiles", profiles);
    visit("distinct_terms", distinct_terms);
  }
};

/// A text as the vocabulary sees it.
struct TermBag {
  std::span<const TermKey> keys;
  std::size_t size = keys.size();
};

struct Lead {
  /// An index into the totals' profiles.
  std::size_t profile = 0;
  /// The logarithm of the odds that the text belongs to a rival and not to a welcome profile.
  double margin = 0;
  /// The subjects that speak for `profile`, the strongest first. Never empty.
  std::vector<TermKey> subjects;
};

class Vocabulary {
 public:
  /// All three must outlive it. A known profile that the config no longer has is left out.
  Vocabulary(const VocabularyTotals& totals, std::span<const TermCount> counts,
             const std::vector<Profile>& profiles);

  [[nodiscard]] std::optional<std::size_t> index_of(const Profile& profile) const;
  [[nodiscard]] const Profile* profile_at(std::size_t index) const { return profiles_[index]; }

  /// By index; they add up to 1.
  [[nodiscard]] std::vector<double> probabilities(TermBag text) const;
  /// The subjects that are clearly more at home in one profile than in any of the others.
  [[nodiscard]] std::vector<TermKey> subjects_for(TermBag text, std::size_t profile,
                                                  std::span<const std::size_t> others) const;
  /// The best of the profiles that `current` does not welcome, if any subject speaks for it.
  [[nodiscard]] std::optional<Lead> rival_of(TermBag text, std::size_t current) const;

 private:
  [[nodiscard]] std::span<const TermCount> counts_of(TermKey key) const;
  [[nodiscard]] std::vector<double> scores(TermBag text) const;

  const VocabularyTotals& totals_;
  std::span<const TermCount> counts_;
  std::vector<const Profile*> profiles_;
  /// For each profile, the log likelihood of a term that it has never had.
  std::vector<double> unseen_;
};

/// Whether a session for `current` takes the other's topics.
bool welcomes(const Profile& current, const Profile& other);

}  // namespace belay
